import { controlOf } from "../basic/dictionary.ts";
import { lineCost } from "../basic/program.ts";
import { spellWord } from "../basic/spelling.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type Call, countArrivals, type FlowNode, nodesFrom, replaceNodes, type Step } from "./flow.ts";
import { type Share, textOf } from "./merge-tails.ts";

type Run = (Step | Call)[];

const LONGEST_RUN = 12;
const MOST_SUBROUTINES = 16;
/** A saving smaller than this can vanish in padding and two-digit line numbers, and a call costs time. */
const LEAST_GAIN = 3;

/**
 * Statements that stand in several places become one subroutine. It calls nothing itself, so the program needs at
 * most one more level of GOSUB. Statements that end in a call become another way into that subroutine.
 */
export function outlineRepeats(start: FlowNode, target: Firmware, share?: Share): FlowNode {
  const outlined = new Set<FlowNode>();
  let entry = start;
  for (let made = 0; made < MOST_SUBROUTINES; made++) {
    const runs = bestRepeat(nodesFrom(entry), outlined, target);
    if (!runs) break;
    const model = runs[0] as Run;
    const copies: Step[] = [];
    const shared = ({ origin }: FlowNode): number =>
      share?.(
        origin,
        runs.flat().map((node) => node.origin),
      ) ?? origin;
    let callee: FlowNode = { kind: "return", origin: shared(model[0] as Step) };
    for (const node of model.toReversed()) {
      callee = node.kind === "call" ? node.callee : { ...node, next: callee, origin: shared(node) };
      if (node.kind === "step") copies.push(callee as Step);
    }
    const calls = new Map<FlowNode, FlowNode>();
    const replace = (node: FlowNode): FlowNode => calls.get(node) ?? node;
    for (const run of runs) {
      const first = run[0] as Step;
      calls.set(first, { kind: "call", callee, next: (run.at(-1) as Step).next, origin: first.origin });
    }
    for (const node of [...calls.values(), ...copies]) if ("next" in node) node.next = replace(node.next);
    for (const copy of copies) outlined.add(copy);
    entry = replaceNodes(entry, replace);
  }
  return entry;
}

/** The board keeps a FOR's place in the text, and whatever turns the flow belongs where it stands. */
function canMove(node: FlowNode): node is Step | Call {
  if (node.kind !== "step") return node.kind === "call";
  const { statement } = node;
  return statement.kind === "command" ? !controlOf(statement.word) : statement.kind !== "for";
}

function bestRepeat(nodes: FlowNode[], outlined: ReadonlySet<FlowNode>, target: Firmware): Run[] | undefined {
  const arrivals = countArrivals(nodes);
  const texts = new Map(
    nodes.map((node) => [node, node.kind === "call" ? `\n${nodes.indexOf(node.callee)}` : textOf(node, target)]),
  );
  const runsByText = new Map<string, Run[]>();
  for (const first of nodes) {
    let text = "";
    let run: Run = [];
    for (let node = first; canMove(node) && !outlined.has(node) && run.at(-1)?.kind !== "call"; node = node.next) {
      if (run.length === LONGEST_RUN || (run.length > 0 && arrivals.get(node) !== 1)) break;
      text += `${texts.get(node)}:`;
      run = [...run, node];
      const earlier = runsByText.get(text) ?? [];
      if (!earlier.some((other) => other.includes(first as Step) || run.includes(other[0] as Step))) earlier.push(run);
      runsByText.set(text, earlier);
    }
  }
  const callBytes = `${spellWord("GOSUB", target)}10:`.length;
  const returnBytes = spellWord("RETURN", target).length;
  let best: { gain: number; runs?: Run[] } = { gain: LEAST_GAIN - 1 };
  for (const [text, runs] of runsByText) {
    const beforeCall = text.indexOf("\n");
    const gain =
      beforeCall < 0
        ? runs.length * (text.length - callBytes) - lineCost(text.length + returnBytes)
        : runs.length * beforeCall - lineCost(beforeCall);
    if (gain > best.gain) best = { gain, runs };
  }
  return best.runs;
}
