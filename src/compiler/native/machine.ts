/** The machine's intermediate form: Thumb instructions with three operands, on as many registers as they like. */
import type { Mask } from "../../algebra/expression.ts";
import { closure, loopBody, predecessorsAmong, reversePostorder } from "../../basic/graph.ts";

/** 0 to 7 are r0 to r7. Those from `FIRST_VIRTUAL` wait to be given one. */
export type Register = number;
export const FIRST_VIRTUAL = 16;
/** The registers that a call may change. Results come back in them. */
export const PASSING: readonly Register[] = [0, 1, 2, 3];

/**
 * Most are named as the instruction is. The others are `const`, `address` (of memory as PEEK numbers it), `table`,
 * `mov`, `based` (which makes such an address a real one), `isZero` and `call`.
 */
export interface Op {
  readonly name: string;
  readonly to: readonly Register[];
  readonly from: readonly Register[];
  /** In place of a last register. */
  readonly number?: number;
  /** What is called, a table, or the variable whose letter gives a load or store its offset. For `cmp`, a kind. */
  readonly symbol?: string;
  /** The memory that it touches. A load that must happen every time also writes. */
  readonly reads?: Mask;
  readonly writes?: Mask;
}

/** The last op is `jump`, `return`, `stop`, or a comparison, which goes to `next[0]` if its condition holds. */
export interface Node {
  ops: Op[];
  next: Node[];
  condition?: string;
}

export interface Procedure {
  readonly label: string;
  /** The entry comes first, and nothing jumps to it. */
  nodes: Node[];
  registers: number;
}

export const JUMP: Op = { name: "jump", to: [], from: [] };
export const move = (to: Register, from: Register): Op => ({ name: "mov", to: [to], from: [from] });
export const isVirtual = (register: Register): boolean => register >= FIRST_VIRTUAL;
export const opsOf = ({ nodes }: Procedure): Op[] => nodes.flatMap(({ ops }) => ops);
/** Whether it may be made again wherever it is wanted. */
export const isFixed = ({ name }: Op): boolean => name === "const" || name === "address" || name === "table";
/** Whether its result is all that it gives. */
export const isPure = ({ name, to, writes }: Op): boolean => to.length === 1 && name !== "call" && !writes;
export const COMMUTING = new Set(["adds", "muls", "ands", "orrs", "eors"]);

export function renamed(op: Op, reading: (register: Register) => Register, setting = reading): Op {
  const { name, number, symbol, reads, writes } = op;
  const from = op.from.map((register) => reading(register));
  // Naming every field gives all ops one shape, which makes the passes several times faster.
  return { name, to: op.to.map((register) => setting(register)), from, number, symbol, reads, writes };
}

export function copyOf(procedure: Procedure): Procedure {
  const copies = new Map(procedure.nodes.map((node) => [node, { ...node, ops: [...node.ops] }]));
  for (const copy of copies.values()) copy.next = copy.next.map((node) => copies.get(node) as Node);
  return { ...procedure, nodes: [...copies.values()] };
}

/** Skips the nodes that only jump, drops those that nothing reaches, joins chains, and leaves the rest in reverse postorder. */
export function tidy(procedure: Procedure): void {
  const onward = (node: Node): Node[] => (node.ops[0]?.name === "jump" ? node.next : []);
  const skipJumps = (node: Node): Node[] => {
    node.next = node.next.map((next) => [...closure([next], onward)].at(-1) as Node);
    if (node.next.length > 1 && node.next[0] === node.next[1]) {
      node.ops.splice(-1, 1, JUMP);
      node.next.pop();
    }
    return node.next;
  };
  const order = reversePostorder(procedure.nodes[0] as Node, skipJumps);
  procedure.nodes = order;
  const before = predecessorsIn(procedure);
  const absorbed = new Set<Node>();
  for (const node of order) {
    for (
      let [next] = node.next;
      next && !absorbed.has(node) && node.next.length === 1 && before(next).length === 1;
      [next] = node.next
    ) {
      Object.assign(node, next, { ops: [...node.ops.slice(0, -1), ...next.ops], condition: next.condition });
      absorbed.add(next);
    }
  }
  procedure.nodes = order.filter((node) => !absorbed.has(node));
}

export const predecessorsIn = ({ nodes }: Procedure): ((node: Node) => Node[]) =>
  predecessorsAmong(nodes, ({ next }) => next);

/** The nodes of each loop by its head, outer loops first. The procedure must be tidy. */
export function loopsIn(procedure: Procedure): Map<Node, Set<Node>> {
  const before = predecessorsIn(procedure);
  const loops = new Map<Node, Set<Node>>();
  const passed = new Set<Node>();
  for (const head of procedure.nodes) {
    const latches = before(head).filter((node) => !passed.has(node));
    if (latches.length > 0) loops.set(head, loopBody(head, latches, before));
    passed.add(head);
  }
  return loops;
}

const PASSES_OF_A_LOOP = 8;

/** A guess at how often each way out of each node is taken in one call. The procedure must be tidy. */
export function trafficIn(procedure: Procedure): {
  through(node: Node): number;
  along(node: Node, way: number): number;
} {
  const loops = loopsIn(procedure);
  const counts = new Map<Node, number>([[procedure.nodes[0] as Node, 1]]);
  const ways = new Map<Node, number[]>();
  for (const node of procedure.nodes) {
    const count = (counts.get(node) ?? 0) * (loops.has(node) ? PASSES_OF_A_LOOP : 1);
    const around = [...loops.values()].filter((body) => body.has(node));
    const odds = node.next.map((next, way) => {
      if (next.ops.at(-1)?.name === "stop" || (way === 1 && node.ops.at(-1)?.symbol === "guard")) return 0.01;
      if (around.some((body) => !body.has(next))) return 1 / (PASSES_OF_A_LOOP - 1);
      return node.condition === (way === 0 ? "eq" : "ne") && node.next.length > 1 ? 0.6 : 1;
    });
    const total = odds.reduce((sum, each) => sum + each, 0);
    const shares = odds.map((each) => (count * each) / total);
    counts.set(node, count);
    ways.set(node, shares);
    for (const [way, next] of node.next.entries())
      if (!ways.has(next)) counts.set(next, (counts.get(next) ?? 0) + (shares[way] as number));
  }
  return { through: (node) => counts.get(node) ?? 0, along: (node, way) => ways.get(node)?.[way] ?? 0 };
}

/** Shows each op, last first, with the registers that are live after it. Gives those live where each node starts. */
export function walkLive(
  procedure: Procedure,
  visitor?: (op: Op, live: ReadonlySet<Register>, node: Node) => void,
): Map<Node, Set<Register>> {
  const { nodes } = procedure;
  const atStart = new Map(nodes.map((node) => [node, new Set<Register>()]));
  const liveAfter = (node: Node): Set<Register> => {
    const live = new Set<Register>();
    for (const next of node.next) for (const register of atStart.get(next) as Set<Register>) live.add(register);
    return live;
  };
  const sweep = (node: Node, show?: typeof visitor): Set<Register> => {
    const live = liveAfter(node);
    for (let at = node.ops.length - 1; at >= 0; at--) {
      const op = node.ops[at] as Op;
      show?.(op, live, node);
      for (const register of op.to) live.delete(register);
      for (const register of op.from) live.add(register);
    }
    return live;
  };
  const before = predecessorsIn(procedure);
  // A set is walked in the order of its additions, those made on the way included.
  const stale = new Set(nodes.toReversed());
  for (const node of stale) {
    stale.delete(node);
    const live = sweep(node);
    if (live.size > (atStart.get(node) as Set<Register>).size) for (const earlier of before(node)) stale.add(earlier);
    atStart.set(node, live);
  }
  if (visitor) for (const node of nodes) sweep(node, visitor);
  return atStart;
}

/** Sets of registers that have been found to be one. The lowest stands for them all. */
export class Unions {
  readonly #parents = new Map<Register, Register>();

  readonly find = (register: Register): Register => {
    const parent = this.#parents.get(register);
    return parent === undefined ? register : this.find(parent);
  };

  join(first: Register, second: Register): void {
    const [a, b] = [this.find(first), this.find(second)];
    if (a !== b) this.#parents.set(Math.max(a, b), Math.min(a, b));
  }
}
