import { closure } from "../../../basic/graph.ts";
import type { Place } from "../../../diagnostics/diagnostic.ts";
import type { CoreFunction, Expression, Local, Statement } from "../core.ts";
import { Holder, type Progress } from "./heap.ts";
import { type Atom, settled, type Type, truthOfAtom } from "./types.ts";

export interface Caller {
  readonly instance: Instance;
  readonly node: Expression;
  readonly isInLoop: boolean;
}

/** One copy of a function, with what the analysis knows of each part of it. */
export class Instance {
  readonly id: string;
  readonly definition: CoreFunction;
  /** The copy of the function in which it was written. */
  readonly home: Instance | undefined;
  /** Its own place, or for the prelude that of the user's first call. */
  readonly place: Place;
  readonly result: Holder;
  readonly callers: Caller[] = [];
  readonly types = new Map<Expression, Type>();
  readonly reached = new Set<Statement>();
  /** The locals whose declarations have been passed. */
  readonly declared = new Set<Local>();
  /** What it changes, through its callees too. */
  readonly writes = new Set<"memory" | "heap">();
  /** The round in which it was last walked with the arguments that it has now. */
  round = 0;
  isActive = false;
  readonly #locals = new Map<Local, Holder>();
  readonly #notes = new Map<Expression, Map<string, Atom | Instance | boolean>>();
  readonly #progress: Progress;

  constructor(progress: Progress, id: string, definition: CoreFunction, home: Instance | undefined, place: Place) {
    this.#progress = progress;
    this.id = id;
    this.definition = definition;
    this.home = home;
    this.place = definition.place ?? place;
    const { traits } = definition;
    this.result = new Holder(progress, { isWide: traits.has("wide"), varies: !traits.has("keepsConstants") });
  }

  /** This copy, or the one around it, of a function. */
  enclosing(definition: CoreFunction | undefined): Instance {
    return this.definition === definition || !this.home ? this : this.home.enclosing(definition);
  }

  holder(local: Local): Holder {
    const owner = this.enclosing(local.owner);
    const { traits } = local.owner;
    const varies =
      local.role === "variable" || local.isAssigned || (local.role === "parameter" && !traits.has("keepsConstants"));
    const holder =
      owner.#locals.get(local) ?? new Holder(this.#progress, { name: local.name, isWide: traits.has("wide"), varies });
    owner.#locals.set(local, holder);
    return holder;
  }

  typeOf(node: Expression): Type {
    return this.types.get(node) ?? [];
  }

  /** Undefined unless the condition is always the one or always the other. */
  truthOf(condition: Expression): boolean | undefined {
    const truths = new Set(settled(this.typeOf(condition)).map(truthOfAtom));
    return truths.size === 1 ? [...truths][0] : undefined;
  }

  /** What a node makes or calls, which stays the same from round to round. */
  note<Note extends Atom | Instance | boolean>(node: Expression, topic: string, make: () => Note): Note {
    const notes = this.#notes.get(node) ?? new Map();
    this.#notes.set(node, notes);
    if (!notes.has(topic)) notes.set(topic, make());
    return notes.get(topic);
  }

  noted<Note extends Atom | Instance | boolean>(node: Expression, topic: string): Note | undefined {
    return this.#notes.get(node)?.get(topic) as Note | undefined;
  }

  /** The expression that makes a node's value, past what only prepares it or is sure to choose it. */
  maker(node: Expression): Expression {
    if (node.kind === "sequence") return this.maker(node.value);
    const truth = node.kind === "conditional" ? this.truthOf(node.condition) : undefined;
    return node.kind === "conditional" && truth !== undefined
      ? this.maker(truth ? node.whenTrue : node.whenFalse)
      : node;
  }

  get runsOnce(): boolean {
    const [caller, another] = this.callers;
    // The first caller came before this copy was made, so following first callers ends.
    return (
      !caller || (!another && !caller.isInLoop && !this.definition.traits.has("writer") && caller.instance.runsOnce)
    );
  }

  get isRecursive(): boolean {
    const callersOf = ({ callers }: Instance): Instance[] => callers.map(({ instance }) => instance);
    return closure(callersOf(this), callersOf).has(this);
  }
}
