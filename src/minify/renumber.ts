import type { Step } from "../analysis/flow.ts";
import type { Line, Program } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { minifyMessages } from "../diagnostics/catalogue/minify.ts";
import { lineFailure } from "../diagnostics/diagnostic.ts";
import type { Hazard } from "./hazard.ts";
import { type RewriteOptions, survey } from "./survey.ts";

const STEP = 10;

/** Lines 10, 20, 30, with every jump following. Refuses a program that may depend on the old numbers. */
export function renumber(program: Program, { target, locate }: RewriteOptions): Program {
  const { flow, hazards } = survey(program, target, true);
  const numbers = new Map(flow.lines.map(({ number }, index) => [number, (index + 1) * STEP]));
  const texts = new Map(flow.lines.map(({ number, text }) => [number, text]));
  for (const step of flow.steps.toReversed()) {
    const span = numberIn(step);
    if (!span || step.jump?.kind !== "known") continue;
    const text = texts.get(step.line.number) as string;
    texts.set(step.line.number, text.slice(0, span.start) + numbers.get(step.jump.line) + text.slice(span.end));
  }

  const firstChanged = flow.lines.find(({ number, text }) => texts.get(number) !== text)?.number ?? Infinity;
  const isInTheWay = ({ obstacle, freezesThrough = 0 }: Hazard): boolean =>
    obstacle === "string" ? freezesThrough >= firstChanged : obstacle !== undefined;
  const [first] = hazards.filter(isInTheWay).sort((a, b) => a.line - b.line);
  if (first?.obstacle) {
    const { obstacle, line, span } = first;
    throw lineFailure(minifyMessages["cannot-renumber"](obstacle), line, locate?.(line, span));
  }
  const lines = [...texts].map(([number, text]): Line => ({ number: numbers.get(number) as number, text }));
  return { lines, data: program.data };
}

/** What a jump says of its line, unless that follows by itself as a label and LINE() do. */
function numberIn({ statement }: Step): Span | undefined {
  const [argument] = statement.kind === "command" ? statement.args : [];
  const follows = argument?.kind === "label" || (argument?.kind === "call" && argument.word === "LINE()");
  return follows ? undefined : argument?.span;
}
