import { spellExpression, spellStatement } from "../basic/spelling.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type FlowNode, isTerminal, linksOf, nodesFrom, replaceNodes } from "./flow.ts";

export type Share = (origin: number, others: readonly number[]) => number;

export function textOf(node: FlowNode, target: Firmware): string {
  if (node.kind === "step") return spellStatement(node.statement, target).join("");
  if (node.kind === "leave") return `${spellStatement(node.statement, target).join("")}\n`;
  return node.kind === "branch" ? `IF${spellExpression(node.condition, target).join("")}` : node.kind;
}

/**
 * `IFA?1:B=2:RTN` and `?3:B=2:RTN` share one `B=2:RTN`. Nodes are one if they read the same and lead to nodes that
 * are one, loops included. The line packer copies a shared tail again wherever that is shorter than a GOTO.
 */
export function mergeTails(entry: FlowNode, target: Firmware, share?: Share): FlowNode {
  const nodes = nodesFrom(entry);
  const indexes = new Map(nodes.map((node, index) => [node, index]));
  const links = nodes.map((node) => linksOf(node).map((link) => indexes.get(link) as number));
  let firstAlike = firstWithSameKey(nodes.map((node) => textOf(node, target)));
  for (let settled = false; !settled; ) {
    const before = firstAlike;
    firstAlike = firstWithSameKey(links.map((onward, index) => `${before[index]} ${onward.map((at) => before[at])}`));
    settled = firstAlike.every((first, index) => first === before[index]);
  }
  for (const [index, node] of nodes.entries()) {
    const kept = nodes[firstAlike[index] as number] as FlowNode;
    if (share && kept !== node && !isTerminal(node)) Object.assign(kept, { origin: share(kept.origin, [node.origin]) });
  }
  // Each RETURN or END stays its own node, so that each can become a line to fall into.
  return replaceNodes(entry, (node) =>
    isTerminal(node) ? node : (nodes[firstAlike[indexes.get(node) as number] as number] as FlowNode),
  );
}

function firstWithSameKey(keys: readonly string[]): number[] {
  const first = new Map<string, number>();
  return keys.map((key, index) => {
    if (!first.has(key)) first.set(key, index);
    return first.get(key) as number;
  });
}
