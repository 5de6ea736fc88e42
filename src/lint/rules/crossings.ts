import { constantOf } from "../../analysis/constant.ts";
import type { Step } from "../../analysis/flow.ts";
import { reachedThrough } from "../../analysis/paths.ts";
import { wordNamed } from "../../basic/dictionary.ts";
import type { Expression } from "../../basic/syntax.ts";
import { callsIn } from "../../basic/tree.ts";
import { entryOf } from "../parts.ts";
import { type Rules, warnAt } from "../rule.ts";
import type { Subject } from "../subject.ts";
import { startsSound, takesNoTime } from "./sequences.ts";

/** A letter, or a cell such as `[3]`. */
function nameOf(expression: Expression, offset = 0): string | undefined {
  if (expression.kind === "variable") return expression.name;
  const index = expression.kind === "element" ? constantOf(expression.index) : undefined;
  return index === undefined ? undefined : `[${index + offset}]`;
}

/** What a step sets by name, each with its new value where that is written out. */
function settings({ statement }: Step): [name: string | undefined, value?: Expression][] {
  if (statement.kind === "assign")
    return statement.values.map((value, index) => [nameOf(statement.destination, index), value]);
  if (statement.kind === "for") return [[nameOf(statement.counter)]];
  return statement.kind === "input" ? [[nameOf(statement.destination)]] : [];
}

/** The terms of a sum. A string is an address only there: `ASC("A")` is a number. */
function termsOf(value: Expression): Expression[] {
  if (value.kind === "group") return termsOf(value.inner);
  if (value.kind !== "binary") return [value];
  if (value.operator === "+") return [value.left, value.right].flatMap(termsOf);
  return value.operator === "-" ? termsOf(value.left) : [];
}

const isString = (value?: Expression): boolean => !!value && termsOf(value).some(({ kind }) => kind === "string");

function addressesIn({ statement }: Step): Expression[] {
  return callsIn(statement).flatMap(({ word, args }) =>
    (wordNamed(word).addresses ?? []).flatMap(({ argument }) => args.slice(argument, argument + 1).flatMap(termsOf)),
  );
}

/** The steps, in any part, that the board may come to from `start` while they pass the test. */
function reachedAcross(home: Subject, start: Step, passes: (step: Step) => boolean): Set<Step> {
  const reached = new Set<Step>();
  const entries = new Map([[start.next, home]]);
  for (const [entry, { flow }] of entries) {
    for (const step of reachedThrough(flow, entry, passes)) reached.add(step);
    for (const crossing of home.crossings.filter(({ step }) => reached.has(step)))
      for (const part of home.parts) entries.set(entryOf(crossing, part), part);
  }
  return reached;
}

/** What points into a program's text, which LRUN replaces. */
export const crossingRules = {
  *"string-across-lrun"(subject) {
    const uses = [...subject.reachable].flatMap((step) => addressesIn(step).map((address) => ({ step, address })));
    const told = new Set<Expression>();
    for (const other of subject.parts.filter((part) => part !== subject)) {
      for (const setter of other.reachable) {
        for (const [name, value] of settings(setter)) {
          const suspects = uses.filter(({ address }) => name && nameOf(address) === name && !told.has(address));
          if (!name || !isString(value) || suspects.length === 0) continue;
          // `S=S+1` still points into the same text.
          const replaces = ([set, to]: ReturnType<typeof settings>[number]): boolean =>
            set === name && !(to && termsOf(to).some((term) => nameOf(term) === name));
          const holding = reachedAcross(other, setter, (step) => step.word !== "CLV" && !settings(step).some(replaces));
          for (const { step, address } of suspects.filter((use) => holding.has(use.step))) {
            told.add(address);
            yield { ...warnAt(step.line, address.span), values: [name, setter.line.number, other.slot as number] };
          }
        }
      }
    }
  },

  *"tune-across-lrun"({ flow, reachable, crossings, slot }) {
    const leaving = crossings.filter((crossing) => crossing.from === slot && crossing.slot !== slot);
    for (const play of leaving.length > 0 ? reachable : []) {
      const [address] = play.word === "PLAY" && startsSound(play) ? addressesIn(play) : [];
      const name = address && nameOf(address);
      const given = name ? flow.steps.flatMap(settings).filter(([set]) => set === name) : [[name, address] as const];
      const tunes = given.flatMap(([, value]) => (value ? termsOf(value) : [])).filter((it) => it.kind === "string");
      if (tunes.length === 0) continue;
      const repeats = tunes.some(({ text }) => text.includes("$"));
      const playsOn = (step: Step): boolean => !["PLAY", "BEEP"].includes(step.word) && (repeats || takesNoTime(step));
      const during = reachedThrough(flow, play.next, playsOn);
      const crossing = leaving.find(({ step }) => during.has(step));
      if (crossing) yield { ...warnAt(play.line, play.statement.span), values: [crossing.step.line.number] };
    }
  },
} satisfies Partial<Rules>;
