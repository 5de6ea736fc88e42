import { bodyOf, type Call, countArrivals, type FlowNode, nodesFrom, relink, replaceNodes, stepsFrom } from "./flow.ts";
import { skipJumps } from "./shorten-jumps.ts";

/** A subroutine with one GOSUB, as when merged tails have left only one, takes that GOSUB's place. */
export function inlineLoneCalls(start: FlowNode): FlowNode {
  for (let entry = start; ; ) {
    const nodes = nodesFrom(entry);
    const arrivals = countArrivals(nodes);
    const call = nodes.find((node): node is Call => node.kind === "call" && ownsCallee(node, arrivals));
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
