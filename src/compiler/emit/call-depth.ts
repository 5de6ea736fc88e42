import { closure } from "../../basic/graph.ts";
import { bodyOf, type Call, type FlowNode } from "../../layout/flow.ts";

export interface CallDepth {
  /** The most GOSUBs open at once, leaving out those by which a subroutine comes back to itself. */
  readonly depth: number;
  /** The calls that reach that depth, outermost first. */
  readonly chain: readonly Call[];
  readonly recursiveCall: Call | undefined;
}

/** Measured on the final graph, where a tail call is a jump and costs nothing. */
export function measureCallDepth(entry: FlowNode): CallDepth {
  const callsOf = new Map<FlowNode, Call[]>();
  const calleesOf = (start: FlowNode): FlowNode[] => {
    if (!callsOf.has(start)) {
      callsOf.set(
        start,
        [...bodyOf(start)].filter((node) => node.kind === "call"),
      );
    }
    return (callsOf.get(start) as Call[]).map(({ callee }) => callee);
  };
  const reach = new Map([...closure([entry], calleesOf)].map((start) => [start, closure([start], calleesOf)]));

  const chains = new Map<FlowNode, Call[]>();
  let recursiveCall: Call | undefined;
  for (let changed = true; changed; ) {
    changed = false;
    for (const [start, calls] of callsOf) {
      for (const call of calls) {
        const comesBack = reach.get(call.callee)?.has(start);
        if (comesBack) recursiveCall ??= call;
        const chain = [...(comesBack ? [] : [call]), ...(chains.get(call.callee) ?? [])];
        if (chain.length <= (chains.get(start)?.length ?? 0)) continue;
        chains.set(start, chain);
        changed = true;
      }
    }
  }
  const chain = chains.get(entry) ?? [];
  return { depth: chain.length, chain, recursiveCall };
}
