import { partWords } from "../../diagnostics/catalogue/parts.ts";
import { lintWords } from "../../diagnostics/catalogue/reports.ts";
import type { Diagnostic, Severity } from "../../diagnostics/diagnostic.ts";
import { displayWidth, printable, renderDiagnostic } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Usage } from "../../lint/lint.ts";
import { padded } from "../columns.ts";
import { language, painterFor, say } from "../console.ts";
import type { FileResult, Verdict } from "./result.ts";

const METER_CELLS = 20;
const COSTLIEST_LINES = 5;
const REASONS = 3;

const paint = painterFor(process.stdout);
const only = (diagnostics: readonly Diagnostic[], severity: Severity): Diagnostic[] =>
  diagnostics.filter((found) => found.severity === severity);

function meter({ bytes, freeBytes, dataBytes }: Usage, target: Firmware): string {
  const limit = target.limits.programBytes;
  const filled = Math.min(METER_CELLS, Math.ceil((bytes / limit) * METER_CELLS));
  const bar = `[${paint(freeBytes < 0 ? "error" : "good", "#".repeat(filled))}${paint("faint", ".".repeat(METER_CELLS - filled))}]`;
  const rest = freeBytes < 0 ? lintWords.over(bytes, limit) : lintWords.within(bytes, limit);
  const data = dataBytes > 0 ? say(lintWords.data(dataBytes)) : "";
  return `${bar} ${say(rest)}${data}`;
}

function limits(usage: Usage, target: Firmware): string {
  const { lineLength, gosubDepth, forDepth, bracketDepth } = target.limits;
  const more = usage.depthsExact ? "" : "+";
  const [line, gosub, loops, brackets] = [
    `${usage.longestLine}/${lineLength}`,
    `${usage.gosubDepth}${more}/${gosubDepth}`,
    `${usage.forDepth}${more}/${forDepth}`,
    `${usage.bracketDepth}/${bracketDepth}`,
  ];
  return say(lintWords.limits(target.name, line, gosub, loops, brackets));
}

function costliest(usage: Usage): string {
  const lines = usage.lineBytes
    .slice(0, COSTLIEST_LINES)
    .map(({ line, bytes }) => say(lintWords.lineCost(line, bytes)));
  return `${say(lintWords.costliest)}: ${lines.join(", ")}`;
}

/** Which firmware the listing runs on, and why not. */
function targetTable(verdicts: readonly Verdict[]): string[] {
  const heading = [say(lintWords.firmware), say(lintWords.runs), say(lintWords.whyNot)] as const;
  let above = "";
  const rows = verdicts.map(({ target, diagnostics }) => {
    const reasons = [...new Set(only(diagnostics, "error").map(({ message }) => printable(say(message.text))))];
    const runs = reasons.length === 0 ? paint("good", say(lintWords.yes)) : paint("error", say(lintWords.no));
    const why = [...reasons.slice(0, REASONS), ...(reasons.length > REASONS ? ["..."] : [])].join(" ");
    const shown = why && why === above ? say(lintWords.same) : why;
    above = why;
    return `${padded(target.name, displayWidth(heading[0]))}  ${runs}  ${shown}`.trimEnd();
  });
  return [paint("strong", heading.join("  ")), ...rows];
}

export function describeFile(
  { file, slot, diagnostics, verdicts }: FileResult,
  show: { summary: boolean; details: boolean },
): string {
  const blocks = diagnostics.map((found) => `${renderDiagnostic(found, language, paint)}\n`);
  const { usage, target } = verdicts.at(-1) ?? {};
  if (!usage || !target || !show.summary) return blocks.join("\n");
  const details = show.details ? [costliest(usage), ...(verdicts.length === 1 ? [limits(usage, target)] : [])] : [];
  const name = slot === undefined ? file : say(partWords.inSlot(file, slot));
  const table = verdicts.length > 1 ? targetTable(verdicts) : [];
  return [
    ...blocks,
    `${paint("strong", printable(name))}  ${meter(usage, target)}`,
    ...[...details, ...table].map((line) => `  ${line}`),
  ].join("\n");
}

export function describeTotals(results: readonly FileResult[], offersFix: boolean): string {
  const all = results.flatMap(({ diagnostics }) => diagnostics);
  const [errors, warnings] = [only(all, "error").length, only(all, "warning").length];
  const text = say(lintWords.totals(errors, warnings, new Set(results.map(({ file }) => file)).size));
  const fixable = offersFix ? all.filter(({ fix }) => fix).length : 0;
  const offer = fixable > 0 ? ` ${say(lintWords.fixable(fixable))}` : "";
  return paint(errors > 0 ? "error" : warnings > 0 ? "warning" : "good", text) + offer;
}
