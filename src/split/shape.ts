/** What the splitter must know of a program: its subroutines, their FOR loops, and how often each statement runs. */
import { closure, loopHeadsAmong, type Neighbours, predecessorsAmong, reversePostorder } from "../basic/graph.ts";
import type { For } from "../basic/syntax.ts";
import {
  bodyOf,
  type Call,
  type FlowNode,
  isTerminal,
  loopsOpenedBy,
  MOST_LOOPS,
  relink,
  type Step,
  stepsFrom,
} from "../layout/flow.ts";

export interface Loop {
  readonly opening: Step & { readonly statement: For };
  /** The NEXTs that close it. */
  readonly closings: readonly FlowNode[];
  /** All that may run while its frame is needed, the FOR and the NEXTs included. */
  readonly nodes: ReadonlySet<FlowNode>;
}

export interface Routine {
  readonly entry: FlowNode;
  /** No two routines share one. The arms of an IF and the body of a loop each stand together. */
  readonly nodes: readonly FlowNode[];
  readonly loops: readonly Loop[];
  readonly calls: readonly Call[];
  /** Each with how often it is taken for one call, at a guess. A NEXT leads back to its loop's body too. */
  readonly ways: readonly { readonly from: FlowNode; readonly to: FlowNode; readonly heat: number }[];
  /** The routines that may run before it returns. It is among them only if it is recursive. */
  readonly reach: Set<Routine>;
  /** How often it is called, at a guess. */
  heat: number;
}

export interface Shape {
  readonly main: Routine;
  /** The main program comes first. */
  readonly routines: readonly Routine[];
  calleeOf(call: Call): Routine;
}

/** A loop is taken to go round so many times. */
const ROUNDS = 5;
const HOTTEST = ROUNDS ** 5;

/** It works on a copy of the graph, which must have no jumps but endless ones. */
export function shapeOf(start: FlowNode): Shape {
  const main = routineAt(start);
  const routines = [main];
  const callees = new Map<FlowNode, Routine>();
  const byEntry = new Map<FlowNode, Routine>();
  for (const { calls } of routines) {
    for (const call of calls) {
      const callee = callees.get(call.callee) ?? routineAt(call.callee);
      if (!callees.has(call.callee)) routines.push(callee);
      callees.set(call.callee, callee);
      byEntry.set(callee.entry, callee);
      call.callee = callee.entry;
    }
  }
  const calleeOf = (call: Call): Routine => byEntry.get(call.callee) as Routine;
  for (const { calls, reach } of routines) {
    for (const call of calls) reach.add(calleeOf(call));
    for (const callee of reach) for (const call of callee.calls) reach.add(calleeOf(call));
  }

  main.heat = 1;
  // A caller reaches more than its callee does, unless they call each other.
  for (const routine of routines.toSorted((a, b) => new Set([b, ...b.reach]).size - new Set([a, ...a.reach]).size)) {
    if (routine.reach.has(routine)) routine.heat = ROUNDS * Math.max(1, routine.heat);
    for (const { from, heat } of routine.ways) {
      const callee = from.kind === "call" ? calleeOf(from) : routine;
      if (callee !== routine) callee.heat = Math.min(HOTTEST, callee.heat + routine.heat * heat);
    }
  }
  return { main, routines, calleeOf };
}

function routineAt(start: FlowNode): Routine {
  const copies = new Map([...bodyOf(start)].map((node): [FlowNode, FlowNode] => [node, { ...node }]));
  for (const copy of copies.values()) {
    const callee = copy.kind === "call" ? copy.callee : undefined;
    relink(copy, (link) => copies.get(link) ?? link);
    if (copy.kind === "call") copy.callee = callee as FlowNode;
  }
  const entry = copies.get(start) as FlowNode;
  const all = [...copies.values()];
  const loops = all.flatMap((node) => (loopsOpenedBy(node) > 0 ? loopOf(node as Loop["opening"]) : []));
  const bodies = new Map(
    loops.flatMap(({ opening, closings }) => closings.map((next) => [next, opening.next] as const)),
  );
  const onward = (node: FlowNode): FlowNode[] => [bodies.get(node) ?? [], stepsFrom(node)].flat();

  const depths = loopDepths(reversePostorder(entry, onward), onward);
  const depthOf = (node: FlowNode): number => depths.get(node) ?? 0;
  const nodes = reversePostorder(entry, (node) => onward(node).sort((a, b) => depthOf(b) - depthOf(a)));

  // Either side of an IF is as likely, but a test that ends a loop takes nothing from the rounds.
  const chances = new Map([[entry, 1]]);
  const ways = nodes.flatMap((from) => {
    const links = onward(from);
    const chance = Math.min(1, chances.get(from) ?? 1) / (new Set(links.map(depthOf)).size > 1 ? 1 : links.length);
    return links.map((to) => {
      chances.set(to, (chances.get(to) ?? 0) + chance);
      return { from, to, heat: Math.min(HOTTEST, chance * ROUNDS ** Math.min(depthOf(from), depthOf(to))) };
    });
  });
  const calls = nodes.filter((node) => node.kind === "call");
  return { entry, nodes, loops, calls, ways, reach: new Set(), heat: 0 };
}

/** Those of `among` that lead to one of `ends` without leaving it, and the ends. */
function leadingTo(ends: Iterable<FlowNode>, among: Iterable<FlowNode>, onward: Neighbours<FlowNode>): Set<FlowNode> {
  return closure(ends, predecessorsAmong(among, onward));
}

function loopDepths(order: readonly FlowNode[], onward: Neighbours<FlowNode>): Map<FlowNode, number> {
  const depths = new Map<FlowNode, number>();
  for (const head of loopHeadsAmong(order, onward)) {
    for (const node of leadingTo([head], order.slice(order.indexOf(head)), onward))
      depths.set(node, (depths.get(node) ?? 0) + 1);
  }
  return depths;
}

function loopOf(opening: Loop["opening"]): Loop {
  const closings = new Set<FlowNode>();
  const seen = new Map<FlowNode, Set<number>>();
  const pending: [node: FlowNode, inner: number][] = [[opening.next, 0]];
  for (const [node, inner] of pending) {
    const open = inner + loopsOpenedBy(node);
    if (open < 0) closings.add(node);
    if (open < 0 || open > MOST_LOOPS || node === opening || isTerminal(node) || seen.get(node)?.has(inner)) continue;
    seen.set(node, (seen.get(node) ?? new Set<number>()).add(inner));
    for (const next of stepsFrom(node)) pending.push([next, open]);
  }
  return { opening, closings: [...closings], nodes: leadingTo(closings, seen.keys(), stepsFrom).add(opening) };
}
