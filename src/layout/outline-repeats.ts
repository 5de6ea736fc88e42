import { controlOf } from "../basic/dictionary.ts";
import { lineCost } from "../basic/program.ts";
import { spellWord } from "../basic/spelling.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { countArrivals, type FlowNode, nodesFrom, replaceNodes, type Step } from "./flow.ts";
import { textOf } from "./merge-tails.ts";

const LONGEST_RUN = 12;
const MOST_SUBROUTINES = 16;
/** A saving smaller than this can vanish in padding and two-digit line numbers, and a call costs time. */
const LEAST_GAIN = 3;

/**
 * Statements that stand in several places become one subroutine. It calls nothing itself, so the program needs at
 * most one more level of GOSUB.
 */
export function outlineRepeats(start: FlowNode, target: Firmware): FlowNode {
  const outlined = new Set<FlowNode>();
  let entry = start;
  for (let made = 0; made < MOST_SUBROUTINES; made++) {
    const runs = bestRepeat(nodesFrom(entry), outlined, target);
    if (!runs) break;
    const model = runs[0] as Step[];
    let callee: FlowNode = { kind: "return", origin: (model[0] as Step).origin };
    for (const step of model.toReversed()) {
      callee = { ...step, next: callee };
      outlined.add(callee);
    }
    const calls = new Map<FlowNode, FlowNode>();
    const replace = (node: FlowNode): FlowNode => calls.get(node) ?? node;
    for (const run of runs) {
      const first = run[0] as Step;
      calls.set(first, { kind: "call", callee, next: (run.at(-1) as Step).next, origin: first.origin });
    }
    for (const call of calls.values()) if (call.kind === "call") call.next = replace(call.next);
    entry = replaceNodes(entry, replace);
  }
  return entry;
}

/** The board keeps a FOR's place in the text, and whatever turns the flow belongs where it stands. */
function canMove({ statement }: Step): boolean {
  return statement.kind === "command" ? !controlOf(statement.word) : statement.kind !== "for";
}

function bestRepeat(nodes: FlowNode[], outlined: ReadonlySet<FlowNode>, target: Firmware): Step[][] | undefined {
  const arrivals = countArrivals(nodes);
  const texts = new Map(nodes.map((node) => [node, textOf(node, target)]));
  const runsByText = new Map<string, Step[][]>();
  for (const first of nodes) {
    let text = "";
    let run: Step[] = [];
    for (let node = first; node.kind === "step" && canMove(node) && !outlined.has(node); node = node.next) {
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
  let best: { gain: number; runs?: Step[][] } = { gain: LEAST_GAIN - 1 };
  for (const [text, runs] of runsByText) {
    const gain = runs.length * (text.length - callBytes) - lineCost(text.length + returnBytes);
    if (gain > best.gain) best = { gain, runs };
  }
  return best.runs;
}
