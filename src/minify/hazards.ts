import { buildFlow, deadLines, type Flow, reachableFrom, reachableSteps, type Step } from "../analysis/flow.ts";
import { Lexer } from "../basic/lexer.ts";
import { type ParsedLine, type ParsedText, parseProgram } from "../basic/parser.ts";
import type { Program } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { minifyMessages, type Obstacle } from "../diagnostics/catalogue/minify.ts";
import type { Message } from "../diagnostics/message.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import { EVERY_LINE, type Hazard } from "./hazard.ts";
import { selfReadingHazards } from "./self-reading.ts";

/** `reachable` are the steps that can run; an idiom in dead code harms nothing. */
export function findHazards(program: Program, flow: Flow, reachable: ReadonlySet<Step>, target: Firmware): Hazard[] {
  const steps = flow.steps.filter((step) => reachable.has(step));
  const later = laterReadings(flow, target);
  const unclear = unclearLines(flow, later, new Set(steps.map(({ line }) => line)), target);
  // A line that stops the target may run on later firmware, and read the listing there.
  const onLater = (unclear.length > 0 ? later : []).flatMap((reading) =>
    selfReadingHazards(program, reading, reachableFrom(reading, reading.entries.values())),
  );
  return [
    ...unclear,
    ...steps.flatMap(numberHazards),
    ...chainHazards(flow),
    ...selfReadingHazards(program, flow, reachable),
    ...onLater,
  ];
}

/** Equal for two readings of a line exactly when they hold the same statements. */
export function meaningOf({ statements, elseOf }: ParsedText): string {
  return JSON.stringify([statements, [...elseOf]], (key, value) => (key === "span" ? undefined : value));
}

/** A line is rewritten only if the target and every later firmware read it alike, and as its tree says. */
function unclearLines(flow: Flow, later: readonly Flow[], live: ReadonlySet<ParsedLine>, target: Firmware): Hazard[] {
  return flow.lines.flatMap((line, index): Hazard[] => {
    if (!live.has(line)) return [];
    const keep = { line: line.number, pinsNumbers: true, keepsText: true, obstacle: "unclear" } as const;
    const ambiguous = minifyMessages["kept-ambiguous-line"];
    // What follows a hidden ELSE is code that no tree holds, and it may do anything.
    const hidden = hidesElse(line, target) ? [{ ...keep, message: ambiguous(true), freezesThrough: EVERY_LINE }] : [];
    const fault = line.statements.find((statement) => statement.kind === "unreadable");
    const message = minifyMessages["kept-faulty-line"](target.name);
    if (fault) return [{ ...keep, span: fault.at, isMistake: true, message }, ...hidden];
    const meaning = meaningOf(line);
    const readsAlike = later.every(({ lines }) => meaningOf(lines[index] as ParsedLine) === meaning);
    return readsAlike ? hidden : [{ ...keep, message: ambiguous(false) }, ...hidden];
  });
}

/** A false IF finds an ELSE inside a label's name too, and on old firmware inside a comment. */
function hidesElse({ text, statements, elseOf }: ParsedLine, target: Firmware): boolean {
  return statements.some(({ kind, span }, index) => {
    if (kind === "label") return statements[index + 1]?.kind === "else";
    return kind === "if" && !elseOf.has(index) && new Lexer(text, target).findElse((span as Span).end) !== undefined;
  });
}

/** The program as later firmware reads it, once for each reading that differs from the target's. */
function laterReadings({ lines }: Flow, target: Firmware): Flow[] {
  const keyOf = (parsed: readonly ParsedLine[]): string => parsed.map(meaningOf).join();
  const seen = new Set([keyOf(lines)]);
  return releasesFrom(target)
    .slice(1)
    .flatMap((firmware) => {
      const parsed = parseProgram(lines, firmware);
      const key = keyOf(parsed);
      if (seen.has(key)) return [];
      seen.add(key);
      return [buildFlow(parsed, releasesFrom(firmware).at(-1) as Firmware)];
    });
}

function numberHazards({ line, statement, word, jump, expressions }: Step): Hazard[] {
  const pin = (message: Message, obstacle?: Obstacle, span = statement.span): Hazard[] => [
    { message, line: line.number, span, pinsNumbers: true, obstacle, isMistake: obstacle === "missing" },
  ];
  if (jump?.kind === "missing") return pin(minifyMessages["kept-missing-line"](), "missing");
  if (jump?.kind === "computed") return pin(minifyMessages["kept-computed-jump"](), "computed");
  const entersByLine = word === "LRUN" && statement.kind === "command" && statement.args.length > 1;
  if (entersByLine) return pin(minifyMessages["kept-line-numbers"](word), "chained");
  if (word === "STOP") return pin(minifyMessages["kept-line-numbers"](word));
  const asData = expressions.find((e) => e.kind === "label" || (e.kind === "call" && e.word === "LINE()"));
  if (jump || !asData) return [];
  return pin(minifyMessages["kept-line-numbers"](asData.kind === "label" ? "@" : "LINE()"), "value", asData.span);
}

/** In a program that chains to others, code that RUN never reaches is where they come back in. */
function chainHazards(flow: Flow): Hazard[] {
  const [entry] = flow.steps.some(({ word }) => word === "LRUN") ? deadLines(flow, reachableSteps(flow)) : [];
  return entry
    ? [{ message: minifyMessages["kept-other-entry"](), line: entry.number, pinsNumbers: true, obstacle: "chained" }]
    : [];
}
