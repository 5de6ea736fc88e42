import type { Diagnostic, Severity } from "../../diagnostics/diagnostic.ts";
import { displayWidth, printable, renderDiagnostic } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Usage } from "../../lint/lint.ts";
import { language, resultPainter, say } from "../console.ts";
import type { FileResult, Verdict } from "./lint-files.ts";

const METER_CELLS = 20;
const COSTLIEST_LINES = 5;
const REASONS = 3;

const paint = resultPainter();
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
const only = (diagnostics: readonly Diagnostic[], severity: Severity): Diagnostic[] =>
  diagnostics.filter((found) => found.severity === severity);

function meter({ bytes, freeBytes }: Usage, target: Firmware, dataBytes: number): string {
  const limit = target.limits.programBytes;
  const filled = Math.min(METER_CELLS, Math.ceil((bytes / limit) * METER_CELLS));
  const bar = `[${paint(freeBytes < 0 ? "error" : "good", "#".repeat(filled))}${paint("faint", ".".repeat(METER_CELLS - filled))}]`;
  const rest =
    freeBytes < 0
      ? { en: `${-freeBytes} over`, ja: `${-freeBytes} 超過` }
      : { en: `${freeBytes} free`, ja: `残り ${freeBytes}` };
  const data = dataBytes > 0 ? say({ en: `, and ${dataBytes} of data`, ja: `、ほかにデータ ${dataBytes}` }) : "";
  return `${bar} ${say({ en: `${bytes} of ${limit} bytes, ${rest.en}`, ja: `${bytes} / ${limit} バイト、${rest.ja}` })}${data}`;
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
  return say({
    en: `Firmware ${target.name}: longest line ${line}, GOSUB depth ${gosub}, FOR depth ${loops}, brackets ${brackets}`,
    ja: `ファームウェア ${target.name}: 最長の行 ${line}、GOSUB ${gosub}、FOR ${loops}、かっこ ${brackets}`,
  });
}

function costliest(usage: Usage): string {
  const lines = usage.lineBytes
    .slice(0, COSTLIEST_LINES)
    .map(({ line, bytes }) => say({ en: `${line} (${bytes} B)`, ja: `${line}行 (${bytes} B)` }));
  return `${say({ en: "Costliest lines", ja: "大きい行" })}: ${lines.join(", ")}`;
}

/** Which firmware the listing runs on, and why not. */
function targetTable(verdicts: readonly Verdict[]): string[] {
  const heading = [
    say({ en: "Firmware", ja: "ファームウェア" }),
    say({ en: "Runs", ja: "動作" }),
    say({ en: "Why not", ja: "理由" }),
  ] as const;
  const pad = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - displayWidth(text)));
  let above = "";
  const rows = verdicts.map(({ target, diagnostics }) => {
    const reasons = [...new Set(only(diagnostics, "error").map(({ message }) => printable(say(message.text))))];
    const runs =
      reasons.length === 0
        ? paint("good", say({ en: "yes", ja: "可" }))
        : paint("error", say({ en: "no  ", ja: "不可" }));
    const why = [...reasons.slice(0, REASONS), ...(reasons.length > REASONS ? ["..."] : [])].join(" ");
    const shown = why && why === above ? say({ en: "The same.", ja: "同上" }) : why;
    above = why;
    return `${pad(target.name, displayWidth(heading[0]))}  ${runs}  ${shown}`.trimEnd();
  });
  return [paint("strong", heading.join("  ")), ...rows];
}

export function describeFile(
  { file, diagnostics, verdicts, dataBytes }: FileResult,
  show: { summary: boolean; details: boolean },
): string {
  const blocks = diagnostics.map((found) => `${renderDiagnostic(found, language, paint)}\n`);
  const { usage, target } = verdicts.at(-1) ?? {};
  if (!usage || !target || !show.summary) return blocks.join("\n");
  const details = show.details ? [costliest(usage), ...(verdicts.length === 1 ? [limits(usage, target)] : [])] : [];
  const table = verdicts.length > 1 ? targetTable(verdicts) : [];
  return [
    ...blocks,
    `${paint("strong", printable(file))}  ${meter(usage, target, dataBytes)}`,
    ...[...details, ...table].map((line) => `  ${line}`),
  ].join("\n");
}

export function describeTotals(results: readonly FileResult[]): string {
  const all = results.flatMap(({ diagnostics }) => diagnostics);
  const [errors, warnings] = [only(all, "error").length, only(all, "warning").length];
  const text = say({
    en: `${counted(errors, "error")} and ${counted(warnings, "warning")} in ${counted(results.length, "file")}.`,
    ja: `${results.length} ファイル: エラー ${errors} 件、警告 ${warnings} 件`,
  });
  return paint(errors > 0 ? "error" : warnings > 0 ? "warning" : "good", text);
}
