/** What every kind of control flow graph needs. */

export type Neighbours<Node> = (node: Node) => readonly Node[];

/** The starts, and all that `neighbours` leads to from them. */
export function closure<Node>(starts: Iterable<Node>, neighbours: (node: Node) => Iterable<Node>): Set<Node> {
  const found = new Set(starts);
  for (const node of found) for (const neighbour of neighbours(node)) found.add(neighbour);
  return found;
}

/** What can be reached, each before its successors except around loops. */
export function reversePostorder<Node>(entry: Node, successorsOf: Neighbours<Node>): Node[] {
  const order: Node[] = [];
  const seen = new Set([entry]);
  const path = [{ node: entry, left: [...successorsOf(entry)] }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.left.pop();
    if (!next) order.push((path.pop() as typeof top).node);
    else if (!seen.has(next)) {
      seen.add(next);
      path.push({ node: next, left: [...successorsOf(next)] });
    }
  }
  return order.reverse();
}

/** Those of `nodes` that lead to a node. One that does so in two ways is listed twice. */
export function predecessorsAmong<Node>(nodes: Iterable<Node>, successorsOf: Neighbours<Node>): (node: Node) => Node[] {
  const before = new Map<Node, Node[]>();
  for (const node of nodes) {
    for (const next of successorsOf(node)) {
      if (before.has(next)) before.get(next)?.push(node);
      else before.set(next, [node]);
    }
  }
  return (node) => before.get(node) ?? [];
}

/** The nodes that some way leads back to. They must come in reverse postorder. */
export function loopHeadsAmong<Node>(nodes: Iterable<Node>, successorsOf: Neighbours<Node>): Set<Node> {
  const [seen, heads] = [new Set<Node>(), new Set<Node>()];
  for (const node of nodes) {
    seen.add(node);
    for (const next of successorsOf(node)) if (seen.has(next)) heads.add(next);
  }
  return heads;
}

/** The head, and the nodes that lead back to it from a latch without passing it. */
export function loopBody<Node>(head: Node, latches: readonly Node[], predecessorsOf: Neighbours<Node>): Set<Node> {
  return closure([head, ...latches], (node) => (node === head ? [] : predecessorsOf(node)));
}
