/** Gives each part a flow graph of its own, with an LRUN wherever the program goes on in another. */
import type { Expression } from "../basic/syntax.ts";
import { type Call, type FlowNode, isTerminal, type Jump, relink } from "../layout/flow.ts";
import { openedNext } from "./open-loops.ts";
import type { SplitOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import type { Loop, Routine, Shape } from "./shape.ts";
import { assignment, command, inTurn, number, operation, plus } from "./statements.ts";

/** A statement at which a part is entered. */
interface Entrance {
  readonly part: number;
  /** Its place among the part's doors. */
  readonly door: number;
}

/** Stand-ins for line numbers have two digits, as most lines' numbers do. */
const FIRST_STAND_IN = 10;

export class Crossings {
  /** For each part, the statements at which it is entered. */
  readonly doors: FlowNode[][];
  /** Lines are numbered last. Until then these literals stand in, each with the way to its value. */
  readonly standIns = new Map<Expression, (lineOf: (entrance: Entrance) => number) => number>();
  readonly start: Entrance;
  readonly #shape: Shape;
  readonly #plan: Plan;
  readonly #options: SplitOptions;
  readonly #copies: Map<FlowNode, Jump>[];
  readonly #pending: (() => void)[] = [];
  readonly #routineOf = new Map<FlowNode, Routine>();
  readonly #loopOf = new Map<FlowNode, Loop>();
  readonly #literals = new Map<string, Expression>();

  constructor(shape: Shape, plan: Plan, options: SplitOptions) {
    this.#shape = shape;
    this.#plan = plan;
    this.#options = options;
    this.doors = Array.from({ length: plan.count }, () => []);
    this.#copies = this.doors.map(() => new Map());
    for (const routine of plan.far) for (const node of routine.nodes) this.#routineOf.set(node, routine);
    for (const loop of plan.opened) for (const node of [loop.opening, ...loop.closings]) this.#loopOf.set(node, loop);
    this.start = this.#entrance(shape.main.entry, 0);
    for (const copy of this.#pending) copy();
  }

  #partOf(node: FlowNode, from: number): number {
    return this.#plan.partOf.get(node) ?? from;
  }

  #slotOf(part: number): number {
    return this.#options.slots[part] as number;
  }

  /** Where a part goes to run this node. */
  #within(part: number, node: FlowNode): FlowNode {
    const copies = this.#copies[part] as Map<FlowNode, Jump>;
    const known = copies.get(node);
    if (known) return known;
    const jump: Jump = { kind: "jump", next: node, origin: node.origin };
    copies.set(node, jump);
    this.#pending.push(() => {
      jump.next = this.#copy(part, node);
    });
    return jump;
  }

  #entrance(node: FlowNode, from: number): Entrance {
    const part = this.#partOf(node, from);
    const [doors, inside] = [this.doors[part] as FlowNode[], this.#within(part, node)];
    if (!doors.includes(inside)) doors.push(inside);
    return { part, door: doors.indexOf(inside) };
  }

  /** The entrance's line number, times `scale`, plus `offset`. */
  #standIn(entrance: Entrance, scale = 1, offset = 0): Expression {
    const key = [entrance.part, entrance.door, scale, offset].join();
    const literal = this.#literals.get(key) ?? number(FIRST_STAND_IN + this.#literals.size);
    this.#literals.set(key, literal);
    this.standIns.set(literal, (lineOf) => lineOf(entrance) * scale + offset);
    return literal;
  }

  #copy(part: number, node: FlowNode): FlowNode {
    const { origin } = node;
    const onward = (link: FlowNode): FlowNode => this.#within(part, link);
    if (this.#partOf(node, part) !== part) {
      const entrance = this.#entrance(node, part);
      return inTurn(origin, [command("LRUN", this.#slotOf(entrance.part), this.#standIn(entrance))]);
    }
    // The last line of a part belongs to the roll call, so nothing may run off the end.
    if (node.kind === "end") return inTurn(origin, [command("END")]);
    const far = this.#routineOf.get(node);
    if (node.kind === "return" && far) return this.#farReturn(part, far, origin);
    if (node.kind === "call" && this.#plan.far.has(this.#shape.calleeOf(node))) return this.#farCall(part, node);
    const loop = this.#loopOf.get(node);
    if (loop && node.kind === "step") {
      const { statement, next: body } = loop.opening;
      if (node === loop.opening) return inTurn(origin, [assignment(statement.counter, statement.start)], onward(body));
      return openedNext(statement, this.#options.hasSteadyLoops ?? false, onward(body), onward(node.next), origin);
    }
    const copy = { ...node };
    if (!isTerminal(copy)) relink(copy, onward);
    return copy;
  }

  /** The slots that a far routine may return to. A link is a line number times their span, plus the slot's place in it. */
  #returnSlots(routine: Routine): { first: number; span: number } {
    const calls = this.#shape.routines.flatMap(({ calls }) => calls.filter(({ callee }) => callee === routine.entry));
    const slots = calls.map((call) => this.#slotOf(this.#partOf(call.next, this.#partOf(call, 0))));
    return { first: Math.min(...slots), span: Math.max(...slots) - Math.min(...slots) + 1 };
  }

  #farCall(part: number, call: Call): FlowNode {
    const callee = this.#shape.calleeOf(call);
    const { first, span } = this.#returnSlots(callee);
    const back = this.#entrance(call.next, part);
    const link = this.#standIn(back, span, this.#slotOf(back.part) - first);
    return this.#plan.links.call(callee, link, this.#within(part, call.callee), call.origin);
  }

  #farReturn(part: number, routine: Routine, origin: number): FlowNode {
    const { first, span } = this.#returnSlots(routine);
    const leave = (link: Expression): FlowNode => {
      if (span === 1)
        return inTurn(origin, [first === this.#slotOf(part) ? command("GOTO", link) : command("LRUN", first, link)]);
      return inTurn(origin, [command("LRUN", plus(operation(link, "%", span), first), operation(link, "/", span))]);
    };
    return this.#plan.links.return(routine, leave, origin);
  }
}
