/** Orders the nodes so that the busiest ways need no jump. That also moves a loop's test to its foot. */
import { type Node, type Procedure, trafficIn } from "./machine.ts";

const JUMP_CYCLES = 3;
/** A branch that is taken, beyond one that is not. */
const TAKEN_CYCLES = 2;
/** What a jump's two bytes weigh, in cycles for each call. */
const SIZE_WEIGHT = 12;

/** A return takes no more room than a jump to it. */
export const onlyReturns = ({ ops }: Node): boolean => ops[0]?.name === "return";

/** What a node's exit costs when each of its successors follows it, and last when neither does. */
function exitCosts(node: Node, traffic: ReturnType<typeof trafficIn>): number[] {
  const [first = 0, second = 0] = node.next.map((_, way) => traffic.along(node, way));
  if (node.next.length === 0) return [0];
  if (node.next.length === 1) return [0, SIZE_WEIGHT + (node.next.some(onlyReturns) ? 0 : JUMP_CYCLES * first)];
  const apart = SIZE_WEIGHT + TAKEN_CYCLES * Math.max(first, second) + JUMP_CYCLES * Math.min(first, second);
  return [TAKEN_CYCLES * second, TAKEN_CYCLES * first, apart];
}

/** The procedure must be tidy. */
export function orderNodes(procedure: Procedure): Node[] {
  const traffic = trafficIn(procedure);
  let order = procedure.nodes.map((node) => ({ node, costs: exitCosts(node, traffic) }));
  const link = (from: number, to: number): number => {
    const { node, costs } = order[from] as (typeof order)[number];
    const follower = order[to]?.node;
    return costs[
      follower === node.next[0] ? 0 : follower && follower === node.next[1] ? 1 : node.next.length
    ] as number;
  };
  for (;;) {
    const links = order.map((_, at) => link(at, at + 1));
    const now = (cut: number): number => links[cut - 1] as number;
    let best = { saving: 1e-6, a: 0, b: 0, c: 0 };
    for (const [at, { node }] of order.entries()) {
      for (const next of node.next) {
        // The nodes from `a` and those from `b` to before `c` change places, which may put this one before its successor.
        const to = order.findIndex((it) => it.node === next);
        for (let third = 1; third <= order.length && to !== at + 1; third++) {
          if (third === at + 1 || third === to) continue;
          const [a, c] = [Math.min(at + 1, to, third), Math.max(at + 1, to, third)];
          const b = at + 1 + to + third - a - c;
          const saving = now(a) + now(b) + now(c) - link(a - 1, b) - link(c - 1, a) - link(b - 1, c);
          if (saving > best.saving) best = { saving, a, b, c };
        }
      }
    }
    const { a, b, c } = best;
    if (a === 0) return order.map(({ node }) => node);
    order = [...order.slice(0, a), ...order.slice(b, c), ...order.slice(a, b), ...order.slice(c)];
  }
}
