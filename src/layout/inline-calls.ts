import {
  bodyOf,
  type Call,
  countArrivals,
  type FlowNode,
  loopsOpenedBy,
  MOST_LOOPS,
  nodesFrom,
  relink,
  replaceNodes,
  stepsFrom,
} from "./flow.ts";
import { skipJumps } from "./shorten-jumps.ts";

/** A subroutine with one GOSUB, as when merged tails have left only one, takes that GOSUB's place. */
export function inlineLoneCalls(start: FlowNode): FlowNode {
  for (let entry = start; ; ) {
    const nodes = nodesFrom(entry);
    const arrivals = countArrivals(nodes);
    const call = nodes.find(
      (node): node is Call => node.kind === "call" && ownsCallee(node, arrivals) && closesOwnLoops(node.callee),
    );
    if (!call) return entry;
    const resume = (node: FlowNode): FlowNode => (node.kind === "return" ? call.next : node);
    for (const node of bodyOf(call.callee))
      relink(node, (link) => (node.kind === "call" && link === node.callee ? link : resume(link)));
    const jump: FlowNode = { kind: "jump", next: resume(call.callee), origin: call.origin };
    if (jump.next === call) jump.next = jump;
    entry = skipJumps(replaceNodes(entry, (node) => (node === call ? jump : node)));
  }
}

/** Whether this call is the only way into any part of its subroutine, apart from a shared RETURN or END. */
function ownsCallee(call: Call, arrivals: ReadonlyMap<FlowNode, number>): boolean {
  const body = bodyOf(call.callee);
  const own = new Map([[call.callee, 1]]);
  for (const next of [...body].flatMap(stepsFrom)) own.set(next, (own.get(next) ?? 0) + 1);
  return (
    !body.has(call) && [...body].every((node) => stepsFrom(node).length === 0 || own.get(node) === arrivals.get(node))
  );
}

/**
 * Whether a subroutine and those that it calls close just the FORs that they open. Otherwise a NEXT leads into or out
 * of it unseen, and its RETURN may answer another call.
 */
function closesOwnLoops(callee: FlowNode): boolean {
  const seen = new Map<FlowNode, Set<number>>();
  const pending: [node: FlowNode, open: number][] = [[callee, 0]];
  for (const [node, open] of pending) {
    if (open < 0 || open > MOST_LOOPS || (node.kind === "return" && open > 0)) return false;
    const depths = seen.get(node) ?? new Set();
    if (depths.has(open)) continue;
    seen.set(node, depths.add(open));
    if (node.kind === "call") pending.push([node.callee, 0]);
    for (const next of stepsFrom(node)) pending.push([next, open + loopsOpenedBy(node)]);
  }
  return true;
}
