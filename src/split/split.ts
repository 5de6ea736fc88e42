/** Cuts a program that is too large for the board into parts for its slots. docs/architecture.md has the design. */

import { MOST_PARTS } from "../basic/parts.ts";
import { printLine } from "../basic/printer.ts";
import { bytesAsLines } from "../basic/program.ts";
import { spellStatement } from "../basic/spelling.ts";
import { splitMessages } from "../diagnostics/catalogue/split.ts";
import type { Message } from "../diagnostics/message.ts";
import { countArrivals, type FlowNode, nodesFrom } from "../layout/flow.ts";
import { inlineLoneCalls } from "../layout/inline-calls.ts";
import { textOf } from "../layout/merge-tails.ts";
import { skipJumps } from "../layout/shorten-jumps.ts";
import { canOpen } from "./open-loops.ts";
import type { SplitOptions } from "./options.ts";
import { choosePlan, type Estimates, type Plan } from "./plan.ts";
import { answer, opening, SOME_SIGNATURE } from "./roll-call.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { command, expressionsIn, wordOf } from "./statements.ts";
import { moveTunesToTop } from "./tunes.ts";
import { type WrittenPart, writeParts } from "./write-parts.ts";

/** The statement that keeps a program from being split. */
export interface Obstacle {
  readonly message: Message;
  readonly origin: number;
}

export interface Split {
  readonly parts: readonly WrittenPart[];
  /** How deep a recursion that changes part can go. */
  readonly farDepth: number;
  /** How many of the spare cells it uses. */
  readonly linkCells: number;
  /** Whether PLAY takes a level of GOSUB. */
  readonly callsTunes: boolean;
}

const MOST_TRIES = 6;
/** What an IF, or a statement that is jumped to, adds in lines and GOTOs. */
const JUMP_BYTES = { branch: 4, arrival: 4 };

/**
 * `wholeBytes` is the size of the program's statements in one piece, by which estimates are scaled. The graph is used up.
 * Its FORs must each be closed by NEXTs of their own. Undefined when the slots are too few.
 */
export function split(graph: FlowNode, wholeBytes: number, given: SplitOptions): Split | Obstacle | undefined {
  const { target, prelude = [], partBytes } = given;
  const entry = inlineLoneCalls(skipJumps(graph));
  for (const node of nodesFrom(entry)) {
    const word = slotWordIn(node);
    if (word && !given.cargo?.needsOf(node).some(({ isInFirst }) => isInFirst))
      return { message: splitMessages["split-word"](word), origin: node.origin };
  }
  const tunes = moveTunesToTop(nodesFrom(entry), prelude.length, target);
  const top = [...prelude, ...tunes];
  const options = {
    ...given,
    slots: given.slots.slice(0, MOST_PARTS),
    mayOutline: given.mayOutline && tunes.length === 0,
  };
  const shape = shapeOf(entry);
  const bytesOf = estimateStatements(shape, wholeBytes, options);
  const common = bytesAsLines(top) + (options.cargo?.commonBytes ?? 0);
  const overhead = [0, 1].map((part) => common + rollCallBytes(part, entry, options));
  const guardBytes = printLine(options.cargo?.guard?.first ?? [], target)?.text.length ?? 0;

  // Only a layout tells the true size, so a part that turns out too large makes the next plan more careful.
  for (let margin = 0, tries = 1; ; tries++) {
    const capacityOf = (part: number): number =>
      partBytes - margin - (overhead[Math.min(part, 1)] as number) - (part === 1 ? guardBytes : 0);
    const plan = choosePlan(shape, { bytesOf, capacityOf }, options);
    const parts = [...plan.opened].every(canOpen) ? writeParts(shape, plan, top, options) : undefined;
    const excess = Math.max(...(parts ?? []).map(({ bytes }) => bytes - partBytes));
    if (parts && excess <= 0)
      return { parts, farDepth: plan.links.depth, linkCells: plan.links.cells, callsTunes: tunes.length > 0 };
    if (!parts || !plan.fits || tries === MOST_TRIES) return blame(shape, plan, { bytesOf, capacityOf });
    margin += excess + (tries * partBytes) / 128;
  }
}

/** These would act on the slot of whichever part is running. */
function slotWordIn(node: FlowNode): string | undefined {
  const [word, expressions] = [wordOf(node), expressionsIn(node)];
  if (word === "SAVE" || ((word === "LRUN" || word === "LOAD") && expressions.length === 0)) return word;
  return expressions.some((each) => each.kind === "call" && each.word === "FILE()") ? "FILE()" : undefined;
}

function estimateStatements({ routines }: Shape, wholeBytes: number, { target }: SplitOptions): Estimates["bytesOf"] {
  const nodes = routines.flatMap((routine) => routine.nodes);
  const arrivals = countArrivals(nodes);
  const rough = (node: FlowNode): number =>
    textOf(node, target).length +
    1 +
    (node.kind === "branch" ? JUMP_BYTES.branch : 0) +
    ((arrivals.get(node) as number) > 1 ? JUMP_BYTES.arrival : 0);
  const sizes = new Map(nodes.map((node) => [node, rough(node)]));
  const scale = wholeBytes / [...sizes.values()].reduce((sum, size) => sum + size);
  return (node) => scale * (sizes.get(node) as number);
}

function rollCallBytes(part: number, start: FlowNode, { target, slots }: SplitOptions): number {
  const next = command("LRUN", slots[0] as number, SOME_SIGNATURE);
  const lines = [opening(target, part, next), answer(target, part, start, next)];
  return bytesAsLines(lines.map((line) => line.map((each) => spellStatement(each, target).join("")).join(":")));
}

/** A loop or a subroutine that is too large for a part and had to stay whole. Otherwise more slots would do. */
function blame({ routines, calleeOf }: Shape, plan: Plan, { bytesOf, capacityOf }: Estimates): Obstacle | undefined {
  const isTooLarge = (nodes: Iterable<FlowNode>): boolean => {
    const callees = [...nodes].flatMap((node) =>
      node.kind === "call" ? [calleeOf(node), ...calleeOf(node).reach] : [],
    );
    const all = new Set([...nodes, ...callees.flatMap((callee) => callee.nodes)]);
    return [...all].reduce((sum, node) => sum + bytesOf(node), 0) > capacityOf(1);
  };
  const loop = routines.flatMap(({ loops }) => loops).find((each) => !canOpen(each) && isTooLarge(each.nodes));
  if (loop) return { message: splitMessages["split-loop"](), origin: loop.opening.origin };
  const call = routines
    .flatMap(({ calls }) => calls)
    .find((each) => !plan.far.has(calleeOf(each)) && isTooLarge([each]));
  return call && { message: splitMessages["split-call"](), origin: call.origin };
}
