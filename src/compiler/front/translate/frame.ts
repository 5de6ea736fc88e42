/** The state of a translation, and of one function in it. */
import { sourceMessages } from "../../../diagnostics/catalogue/typescript-source.ts";
import { type Diagnostic, type Place, programFailure } from "../../../diagnostics/diagnostic.ts";
import type { Message } from "../../../diagnostics/message.ts";
import type { Firmware } from "../../../firmware/firmware.ts";
import type {
  TreeBinaryOperator,
  TreeExpression,
  TreeFunction,
  TreeLabel,
  TreePool,
  TreeStatement,
  TreeVariable,
} from "../../tree.ts";
import type { Expression, Local, Statement } from "../core.ts";
import type { Analysis } from "../infer/analysis.ts";
import type { Site } from "../infer/heap.ts";
import type { Instance } from "../infer/instance.ts";
import type { Type } from "../infer/types.ts";
import { LIMITS } from "../limits.ts";
import { binary, isLeaf, isPlain, ONE, read, unary, ZERO } from "./build.ts";
import type { Storage } from "./storage.ts";
import { mapSlots, type Reference, scalarIn, slotsOf, type Value } from "./values.ts";

/** The parts of the translation that call each other, gathered so that their files need not. */
export interface Rules {
  value(frame: Frame, node: Expression): Value;
  condition(frame: Frame, node: Expression): TreeExpression;
  statements(frame: Frame, statements: readonly Statement[]): void;
  /** `args` start with `this`. A writer is given the buffer to write to, or none for the screen. */
  call(frame: Frame, instance: Instance, args: readonly Value[], buffer?: Reference): Value;
  /** A new buffer of this shape that holds the strings, one after another. */
  toBuffer(frame: Frame, strings: readonly Value[], shape: Reference): Reference;
}

/** For a debug build, which marks each statement, and each turn of a loop. */
export interface Stepper {
  before(frame: Frame, statement: Statement): void;
  repeat(frame: Frame, step: readonly Statement[]): void;
}

export interface Translation {
  readonly stepper?: Stepper;
  readonly analysis: Analysis;
  readonly target: Firmware;
  readonly rules: Rules;
  readonly storage: Storage;
  /** Each copy of a function, and for a writer, one for each pool that it writes to. */
  readonly functions: Map<Instance, Map<object | undefined, TreeFunction>>;
  /** The copies that are part of machine code. Undefined if there is to be none. */
  readonly nativeFunctions: Translation["functions"] | undefined;
  readonly pending: (() => void)[];
  readonly results: Map<Instance, Value>;
  readonly captured: Map<Instance, Map<Local, Value>>;
  /** The variables that are set once each time round, and so need not be copied to be kept. */
  readonly steady: Set<TreeVariable>;
  /** Variables declared with no value, to be checked once all is translated. */
  readonly startEmpty: {
    readonly tree: TreeFunction;
    readonly variable: TreeVariable;
    readonly name: string;
    readonly place: Place;
  }[];
  readonly refusals: Map<string, { readonly place: Place; message(): Message }>;
  readonly warnings: Map<string, Diagnostic>;
  work: number;
}

/** Thrown to give up on one statement. */
export class Refused {
  readonly place: Place;
  readonly message: Message;

  constructor(place: Place, message: Message) {
    this.place = place;
    this.message = message;
  }
}

/** Thrown where a value is needed that never comes, so that the rest of the statement cannot run. */
export const UNREACHABLE = Symbol("unreachable");

type Unplaced<Each> = Each extends unknown ? Omit<Each, "place"> : never;

export interface Captured<Result> {
  readonly statements: TreeStatement[];
  /** Undefined if the statements never finish, or were refused. */
  readonly result: Result | undefined;
}

export class Frame {
  readonly translation: Translation;
  readonly instance: Instance;
  readonly tree: TreeFunction;
  readonly locals = new Map<Local, Value>();
  /** The number that each part of an array is to have, once its owner has said. */
  readonly destinations = new Map<Site, TreeExpression>();
  /** What `put` writes to. Undefined for the screen. */
  buffer: Reference | undefined;
  out: TreeStatement[] = [];
  place: Place;
  /** Whether it has returned with no jump, so that nothing more may be emitted. */
  hasLeft = false;
  /** Ends the function with a value. */
  leave: (value: Value | undefined) => void = () => this.emit({ kind: "exit" });

  constructor(translation: Translation, instance: Instance, tree: TreeFunction, place: Place) {
    this.translation = translation;
    this.instance = instance;
    this.tree = tree;
    this.place = place;
  }

  get isWide(): boolean {
    return this.instance.definition.traits.has("wide");
  }

  /** Without a message, a cast has hidden a type error. */
  refuse(message: Message = sourceMessages["unsupported-here"]()): never {
    throw new Refused(this.place, message);
  }

  warn(message: Message, severity: "warning" | "note" = "warning"): void {
    const { place } = this;
    this.translation.warnings.set([message.id, place.file, place.line, place.column].join(), {
      severity,
      message,
      place,
    });
  }

  spend(work = 1): void {
    this.translation.work += work;
    if (this.translation.work > LIMITS.translation) throw programFailure(sourceMessages["too-intricate"](), this.place);
  }

  value(node: Expression): Value {
    return this.translation.rules.value(this, node);
  }

  /** An expression of which only counts whether it is 0. */
  condition(node: Expression): TreeExpression {
    return this.translation.rules.condition(this, node);
  }

  statements(statements: readonly Statement[]): void {
    this.translation.rules.statements(this, statements);
  }

  shapeOf(type: Type): Value {
    return this.translation.storage.shapeOf(type);
  }

  binary(operator: TreeBinaryOperator, left: TreeExpression, right: TreeExpression): TreeExpression {
    return binary(operator, left, right, this.place);
  }

  emit(statement: Unplaced<TreeStatement>): void {
    this.spend();
    this.out.push({ ...statement, place: this.place });
  }

  /** Runs an expression for what it does. */
  discard(value: Value): void {
    const tree = scalarIn(value);
    if (tree && !isLeaf(tree)) this.emit({ kind: "evaluate", value: tree });
  }

  /** Gathers what `work` emits. A refusal in it is noted, so that one run can report several. */
  capture<Result>(work: () => Result): Captured<Result> {
    const [outer, { place }] = [this.out, this];
    const statements: TreeStatement[] = [];
    this.out = statements;
    const result = this.attempt(work);
    this.out = outer;
    this.place = place;
    return { statements, result };
  }

  attempt<Result>(work: () => Result): Result | undefined {
    const { out } = this;
    try {
      return work();
    } catch (thrown) {
      if (thrown instanceof Refused) {
        const { place, message } = thrown;
        this.translation.refusals.set([message.id, place.file, place.line].join(), { place, message: () => message });
      } else if (thrown !== UNREACHABLE) throw thrown;
      this.out = out;
      this.emit({ kind: "exit" });
      return undefined;
    }
  }

  branch(condition: TreeExpression, whenTrue: () => void, whenFalse: () => void = () => {}): void {
    if (condition.kind === "constant") (condition.value ? whenTrue : whenFalse)();
    else
      this.emit({
        kind: "if",
        condition,
        whenTrue: this.capture(whenTrue).statements,
        whenFalse: this.capture(whenFalse).statements,
      });
  }

  /** A loop that runs `body` while a counter from 0 is less than `count`, which must be plain. */
  loop(counter: TreeVariable, count: TreeExpression, body: readonly TreeStatement[]): void {
    const [label, { place }]: [TreeLabel, Frame] = [{ name: "loop" }, this];
    const isDone = unary("!", this.binary("<", read(counter), count));
    const test: TreeStatement = {
      kind: "if",
      condition: isDone,
      whenTrue: [{ kind: "break", label, place }],
      whenFalse: [],
      place,
    };
    const step: TreeStatement = {
      kind: "assign",
      variable: counter,
      value: this.binary("+", read(counter), ONE),
      place,
    };
    this.emit({ kind: "assign", variable: counter, value: ZERO });
    this.emit({ kind: "loop", label, body: [test, ...body], step: [step] });
  }

  repeat(count: TreeExpression, body: (index: TreeExpression) => void): void {
    const counter = this.temporary("(index)");
    this.loop(counter, count, this.capture(() => body(read(counter))).statements);
  }

  /** A `shared` variable is not the call's own, so that other functions can use it. */
  variable(name: string, pointsTo?: TreePool, isShared = false): TreeVariable {
    this.spend();
    return { name, pointsTo, owner: isShared || this.tree.isMain ? undefined : this.tree };
  }

  temporary(name = "(temporary)", pointsTo?: TreePool): TreeVariable {
    const variable = this.variable(name, pointsTo);
    this.translation.steady.add(variable);
    return variable;
  }

  isSteady(tree: TreeExpression): boolean {
    return tree.kind === "variable" ? this.translation.steady.has(tree.variable) : isLeaf(tree);
  }

  /** Evaluates now, and gives what can be read later and more than once. */
  keep(tree: TreeExpression, pointsTo?: TreePool): TreeExpression {
    if (this.isSteady(tree)) return tree;
    const variable = this.temporary(undefined, pointsTo);
    this.emit({ kind: "assign", variable, value: tree });
    return read(variable);
  }

  hold(value: Value): Value {
    return mapSlots(value, (slot, pointsTo) => this.keep(slot, pointsTo));
  }

  /** What can be read more than once, until the next statement. */
  plain(value: Value): Value {
    return slotsOf(value).every(isPlain) ? value : this.hold(value);
  }

  /** Gives each variable of a value the matching number of another of its shape, all at once. */
  assign(variables: Value, value: Value): void {
    const destinations = slotsOf(variables);
    for (const [at, slot] of slotsOf(destinations.length > 1 ? this.hold(value) : value).entries()) {
      const destination = destinations[at];
      if (destination?.kind === "variable") this.emit({ kind: "assign", variable: destination.variable, value: slot });
    }
  }

  /** Whether statements only set temporaries, and so change nothing that was evaluated before them. */
  areInert(statements: readonly TreeStatement[]): boolean {
    return statements.every(
      (it) => it.kind === "assign" && this.translation.steady.has(it.variable) && isPlain(it.value),
    );
  }

  /**
   * Evaluates operands from left to right, and keeps any that a later one could change. They come back plain, unless
   * `mayAct` promises that each will be evaluated once, in order.
   */
  inOrder(operands: readonly (() => Value)[], mayAct = false): Value[] {
    const { out } = this;
    const evaluated = operands.map((operand) => {
      const value = mayAct ? operand() : this.plain(operand());
      return { value, end: out.length };
    });
    let [isDisturbed, later] = [false, out.length];
    for (const operand of evaluated.toReversed()) {
      const { value, end } = operand;
      const between = out.slice(end, later);
      isDisturbed ||= !this.areInert(between);
      later = end;
      if (!isDisturbed && (end === out.length || slotsOf(value).every(isPlain))) continue;
      const held = this.capture(() => this.hold(value));
      out.splice(end, 0, ...held.statements);
      isDisturbed ||= !this.areInert(held.statements);
      operand.value = held.result as Value;
    }
    return evaluated.map(({ value }) => value);
  }

  values(nodes: readonly Expression[], mayAct = false): Value[] {
    return this.inOrder(
      nodes.map((node) => () => this.value(node)),
      mayAct,
    );
  }
}
