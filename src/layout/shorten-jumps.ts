import { type FlowNode, nodesFrom, replaceNodes } from "./flow.ts";

/** Follows jumps to their end. Only a jump that loops for ever remains. */
export function skipJumps(entry: FlowNode): FlowNode {
  return replaceNodes(entry, (start) => {
    const passed = new Set<FlowNode>();
    let node = start;
    while (node.kind === "jump" && !passed.has(node)) {
      passed.add(node);
      node = node.next;
    }
    if (node.kind === "jump") node.next = node;
    return node;
  });
}

/** `GSB5:RTN` becomes `GOTO5`, which may then fall through. */
export function jumpForTailCalls(entry: FlowNode): FlowNode {
  const jumps = new Map<FlowNode, FlowNode>();
  for (const node of nodesFrom(entry)) {
    if (node.kind === "call" && node.next.kind === "return") {
      jumps.set(node, { kind: "jump", next: node.callee, origin: node.origin });
    }
  }
  const replace = (node: FlowNode): FlowNode => jumps.get(node) ?? node;
  for (const jump of jumps.values()) if (jump.kind === "jump") jump.next = replace(jump.next);
  return jumps.size === 0 ? entry : skipJumps(replaceNodes(entry, replace));
}
