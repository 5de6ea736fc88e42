import { constantOf } from "../../analysis/constant.ts";
import type { Step } from "../../analysis/flow.ts";
import { reachedThrough } from "../../analysis/paths.ts";
import { controlOf, wordNamed } from "../../basic/dictionary.ts";
import { callsIn, expressionsOf } from "../../basic/tree.ts";
import { type Rules, warnAt } from "../rule.ts";
import type { Subject } from "../subject.ts";

/** How the commands of PanCake and MixJuice start. Both read a line from its first byte. */
const ADD_ON_COMMAND = /^(PC|PANCAKE|MJ) [A-Z]{2}/;
const SEND_SCREEN_CODES = ["CLS", "LC", "SCROLL"];
/** The low two bits of UART's first argument. */
const MODE_WITH_CODES = 2;

const argumentOf = (step: Step, index: number): number | undefined => {
  const argument = expressionsOf(step.statement)[index];
  return argument && constantOf(argument, step.around);
};

/** Each step that `ends` picks, with one of `starts` from which the board may come to it through steps that pass. */
function pairs(
  { flow }: Subject,
  starts: Iterable<Step>,
  passes: (step: Step) => boolean,
  ends: (step: Step) => boolean,
): Map<Step, Step> {
  const found = new Map<Step, Step>();
  if (!flow.steps.some(ends)) return found;
  for (const start of starts) {
    for (const step of reachedThrough(flow, start.next, passes)) if (ends(step)) found.set(step, start);
  }
  return found;
}

export function startsSound(step: Step): boolean {
  const [first] = step.expressions;
  if (step.word === "BEEP") return argumentOf(step, 0) !== 0;
  return step.word === "PLAY" && first !== undefined && (first.kind !== "string" || /[A-GN]/i.test(first.text));
}

/** Whether a step surely is no wait, and no part of a loop that waits. */
export function takesNoTime({ statement, word }: Step): boolean {
  if (["input", "unreadable"].includes(statement.kind) || controlOf(word) === "loops") return false;
  return callsIn(statement).every((call) => call.word === "TICK(" || !wordNamed(call.word).reads.includes("outside"));
}

/** Whether the board is through a step in a moment, and surely goes on to one other. */
function isBrief(step: Step): boolean {
  const { statement, word } = step;
  if (["if", "for"].includes(statement.kind) || startsSound(step)) return false;
  return (!controlOf(word) || word === "GOTO") && takesNoTime(step);
}

/** What one statement spoils for a later one. */
export const sequenceRules = {
  *"input-off-screen"(subject) {
    const hiders = [...subject.reachable].filter((step) => step.word === "LC" && (argumentOf(step, 1) ?? 0) < 0);
    const isInput = ({ statement }: Step): boolean => statement.kind === "input";
    const leavesCursor = (step: Step): boolean =>
      !isInput(step) && callsIn(step.statement).every(({ word }) => !wordNamed(word).writes.includes("cursor"));
    for (const [input, hider] of pairs(subject, hiders, leavesCursor, isInput))
      yield { ...warnAt(input.line, input.statement.span), values: [hider.line.number] };
  },

  *"sound-cut-off"(subject) {
    for (const sound of [...subject.reachable].filter(startsSound)) {
      const next = [...reachedThrough(subject.flow, sound.next, isBrief)].find(startsSound);
      // A BEEP that starts itself again holds its note.
      if (next && (next !== sound || sound.word === "PLAY"))
        yield { ...warnAt(sound.line, sound.statement.span), values: [next.word, next.line.number] };
    }
  },

  *"screen-codes-before-command"(subject) {
    const { flow, reachable, target, parts, starts } = subject;
    if (!target.has("screenCodes")) return;
    const turnsOn = (step: Step): boolean =>
      step.word === "UART" && ((argumentOf(step, 0) ?? 0) & 3) === MODE_WITH_CODES;
    // The mode outlasts an LRUN, so only the first part's start is sure to have the usual one.
    const setsMode = parts.some((part) => part.flow.steps.some(({ word }) => word === "UART"));
    const inUsualMode = setsMode ? starts.slice(0, Number(subject === parts[0])) : starts;
    const entries = [...inUsualMode, ...[...reachable].filter(turnsOn).map(({ next }) => next)];
    const sending = new Set(
      entries.flatMap((entry) => [...reachedThrough(flow, entry, ({ word }) => word !== "UART")]),
    );
    const senders = [...sending].filter(({ word }) => SEND_SCREEN_CODES.includes(word));
    const isCommand = ({ statement, expressions: [first] }: Step): boolean =>
      statement.kind === "print" && first?.kind === "string" && ADD_ON_COMMAND.test(first.text);
    const printsNothing = ({ statement }: Step): boolean => statement.kind !== "print" && statement.kind !== "input";
    for (const [command, sender] of pairs(subject, senders, printsNothing, isCommand))
      yield { ...warnAt(command.line, command.statement.span), values: [sender.word, sender.line.number] };
  },
} satisfies Partial<Rules>;
