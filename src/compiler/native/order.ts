/** Orders the nodes so that the busiest ways need no jump. That also moves a loop's test to its foot. */
import { type Node, type Procedure, trafficIn } from "./machine.ts";

const JUMP_CYCLES = 3;
/** A branch that is taken, beyond one that is not. */
const TAKEN_CYCLES = 2;
/** What a jump's two bytes weigh, in cycles for each call. */
const SIZE_WEIGHT = 12;

/** A return takes no more room than a jump to it. */
export const onlyReturns = ({ ops }: Node): boolean => ops[0]?.name === "return";

/** The procedure must be tidy. */
export function orderNodes(procedure: Procedure): Node[] {
  const traffic = trafficIn(procedure);
  const cost = (node: Node | undefined, follower: Node | undefined): number => {
    if (!node || node.next.length === 0) return 0;
    const [first = 0, second = 0] = node.next.map((_, way) => traffic.along(node, way));
    const way = node.next.indexOf(follower as Node);
    if (way >= 0) return TAKEN_CYCLES * (way === 0 ? second : first);
    if (node.next.length === 1) return SIZE_WEIGHT + (node.next.some(onlyReturns) ? 0 : JUMP_CYCLES * first);
    return SIZE_WEIGHT + TAKEN_CYCLES * Math.max(first, second) + JUMP_CYCLES * Math.min(first, second);
  };
  let order = procedure.nodes;
  const link = (from: number, to: number): number => cost(order[from], order[to]);
  /** What is saved if the nodes from `a` and those from `b` to before `c` change places. */
  const gain = (a: number, b: number, c: number): number =>
    link(a - 1, a) + link(b - 1, b) + link(c - 1, c) - link(a - 1, b) - link(c - 1, a) - link(b - 1, c);
  for (;;) {
    let best = { saving: 1e-6, cuts: [] as number[] };
    for (const [at, node] of order.entries()) {
      for (const to of node.next.map((next) => order.indexOf(next))) {
        // Each exchange puts a node just before one that it leads to.
        for (let third = 1; third <= order.length && to !== at + 1; third++) {
          const cuts = [at + 1, to, third].sort((x, y) => x - y) as [number, number, number];
          const saving = new Set(cuts).size === 3 ? gain(...cuts) : 0;
          if (saving > best.saving) best = { saving, cuts };
        }
      }
    }
    const [a, b, c] = best.cuts;
    if (a === undefined) return order;
    order = [...order.slice(0, a), ...order.slice(b, c), ...order.slice(a, b), ...order.slice(c)];
  }
}
