/** The state of the analysis, and of the walk through one copy of a function. */
import { sourceMessages } from "../../../diagnostics/catalogue/typescript-source.ts";
import { type Place, programFailure } from "../../../diagnostics/diagnostic.ts";
import type { Message } from "../../../diagnostics/message.ts";
import type { Firmware } from "../../../firmware/firmware.ts";
import type { Choices } from "../../choices.ts";
import {
  accept,
  type CoreFunction,
  type CoreProgram,
  type Expression,
  type PreludeFile,
  type Statement,
  type Visitor,
} from "../core.ts";
import { LIMITS } from "../limits.ts";
import type { Progress } from "./heap.ts";
import { Instance } from "./instance.ts";
import { type Closure, type Constant, LACKING, narrowed, type Text, type Type, UNDEFINED } from "./types.ts";

/** The assumptions that have proved false, each by its node and the user's call that led there. */
export type Withdrawn = Map<Expression, Set<Place>>;

export interface Rules {
  readonly expressions: Visitor<Walk, Type>;
  /** Tells whether control can pass on from the last. */
  statements(walk: Walk, statements: readonly Statement[]): boolean;
  builtin(walk: Walk, node: Expression, name: string, args: readonly Type[]): Type;
}

export interface Setting {
  readonly program: CoreProgram;
  readonly target: Firmware;
  readonly choices: Choices;
  readonly checked: boolean;
  readonly rules: Rules;
  readonly withdrawn: Withdrawn;
  /** The fields that a spread overwrites only if its object has them. */
  readonly overlaid: Set<string>;
  readonly progress: Progress;
}

export class Analysis {
  readonly setting: Setting;
  readonly main: Instance;
  /** The copies of each closure, with what they were first called with. */
  readonly copies = new Map<string, { readonly instance: Instance; readonly keys: readonly string[] }[]>();
  /** The calls in progress, outermost first. */
  readonly walks: Walk[] = [];
  /** Strings that read memory or an array when written, and are still to be written. */
  readonly unwritten: Text[] = [];
  /** Closures that outlive the call that is given them, with where that happens. */
  readonly stored = new Map<string, { readonly closure: Closure; readonly place: Place }>();
  readonly madeInLoops = new Set<string>();
  readonly refusals = new Map<Place, Message>();
  /** The writers that spell a number of 16 bits, and one of 32. */
  readonly spellers = new Map<string, Instance>();
  round = 0;
  hasAssumedWrongly = false;
  readonly #ids = new Map<object, number>();
  #count = 0;

  constructor(setting: Setting) {
    this.setting = setting;
    const { main } = setting.program;
    this.main = new Instance(setting.progress, this.newId(), main, undefined, main.place as Place);
  }

  lacking(field: string): Constant {
    return this.setting.overlaid.has(field) ? LACKING : UNDEFINED;
  }

  newId(): string {
    return String(this.#count++);
  }

  idOf(thing: object): number {
    if (!this.#ids.has(thing)) this.#ids.set(thing, this.#ids.size);
    return this.#ids.get(thing) as number;
  }

  closure(definition: CoreFunction, user: Instance): Closure {
    const home = user.enclosing(definition.parent);
    return { kind: "function", id: `f${this.idOf(definition)}:${home.id}`, definition, home };
  }

  prelude(file: PreludeFile, name: string, isWide = false): Closure | undefined {
    const definition = this.setting.program.prelude(file, name, isWide);
    return definition && this.closure(definition, this.main);
  }
}

export class Walk {
  readonly analysis: Analysis;
  readonly instance: Instance;
  readonly progress: Progress;
  /** The labels that a jump has been seen to name. */
  readonly jumps = { break: new Set<object>(), continue: new Set<object>() };
  place: Place;
  loops = 0;

  constructor(analysis: Analysis, instance: Instance) {
    this.analysis = analysis;
    this.instance = instance;
    this.progress = analysis.setting.progress;
    this.place = instance.place;
  }

  type(node: Expression): Type {
    const outer = this.place;
    this.place = node.place ?? outer;
    if (++this.progress.work > LIMITS.analysis) throw programFailure(sourceMessages["too-intricate"](), this.place);
    const found = accept(this.analysis.setting.rules.expressions, this, node);
    const type = this.instance.definition.traits.has("wide") ? found : narrowed(found);
    this.instance.types.set(node, type);
    this.progress.place = this.place = outer;
    return type;
  }

  statements(statements: readonly Statement[]): boolean {
    return this.analysis.setting.rules.statements(this, statements);
  }

  /**
   * For a question whose answer may turn from yes to no as types grow. What followed from the yes would stay behind
   * and cost bytes, so the analysis then starts again with the answer no.
   */
  assume(node: Expression, holds: boolean): boolean {
    const { analysis, instance } = this;
    const { withdrawn } = analysis.setting;
    if (withdrawn.get(node)?.has(instance.place)) return false;
    if (instance.note(node, "assumed", () => holds) && !holds) {
      withdrawn.set(node, (withdrawn.get(node) ?? new Set<Place>()).add(instance.place));
      analysis.hasAssumedWrongly = true;
    }
    return holds && instance.noted(node, "assumed") === true;
  }
}
