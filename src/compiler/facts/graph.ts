import type { Block, Routine } from "../ir/instruction.ts";

/** Reachable blocks, each before its successors except around loops. */
export function reversePostorder(entry: Block): Block[] {
  const order: Block[] = [];
  const seen = new Set([entry]);
  const path = [{ block: entry, left: entry.exit.successors.length }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.left > 0 ? top.block.exit.successors[--top.left] : undefined;
    if (!next) order.push((path.pop() as typeof top).block);
    else if (!seen.has(next)) {
      seen.add(next);
      path.push({ block: next, left: next.exit.successors.length });
    }
  }
  return order.reverse();
}

/** A block that leads to another by both its successors is listed twice. */
export function predecessorsIn({ blocks }: Routine): (block: Block) => Block[] {
  const predecessors = new Map<Block, Block[]>(blocks.map((block) => [block, []]));
  for (const block of blocks) for (const successor of block.exit.successors) predecessors.get(successor)?.push(block);
  return (block) => predecessors.get(block) ?? [];
}

/** The starts, and all that `neighbours` leads to from them. */
export function closure<Node>(starts: Iterable<Node>, neighbours: (node: Node) => Iterable<Node>): Set<Node> {
  const found = new Set(starts);
  for (const node of found) for (const neighbour of neighbours(node)) found.add(neighbour);
  return found;
}

export function calleesIn(blocks: Iterable<Block>): Routine[] {
  const callees: Routine[] = [];
  for (const { instructions } of blocks) {
    for (const instruction of instructions) if (instruction.kind === "call") callees.push(instruction.callee);
  }
  return callees;
}

/** The head, and the blocks that lead back to it from the latch without passing it. */
export function loopBody(head: Block, latch: Block, predecessorsOf: (block: Block) => Block[]): Set<Block> {
  return closure([head, latch], (block) => (block === head ? [] : predecessorsOf(block)));
}

/** How many loops are around each block. Blocks must be in reverse postorder. */
export function loopDepths(routine: Routine): Map<Block, number> {
  const predecessorsOf = predecessorsIn(routine);
  const depths = new Map<Block, number>();
  for (const head of loopHeads(routine.blocks)) {
    for (const block of loopBody(head, predecessorsOf(head).at(-1) as Block, predecessorsOf))
      depths.set(block, (depths.get(block) ?? 0) + 1);
  }
  return depths;
}

/** Every routine that may run while these blocks do. */
export function calledFrom(blocks: Iterable<Block>): Set<Routine> {
  return closure(calleesIn(blocks), (routine) => calleesIn(routine.blocks));
}

/** The blocks that some way leads back to. The blocks must be in reverse postorder. */
export function loopHeads(blocks: readonly Block[]): Set<Block> {
  const seen = new Set<Block>();
  const heads = new Set<Block>();
  for (const block of blocks) {
    seen.add(block);
    for (const successor of block.exit.successors) if (seen.has(successor)) heads.add(successor);
  }
  return heads;
}
