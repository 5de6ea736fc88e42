import type { Command } from "commander";
import { programBytes } from "../../basic/program.ts";
import { minifyHelp as help } from "../../diagnostics/catalogue/help.ts";
import { minifyMessages } from "../../diagnostics/catalogue/minify.ts";
import { minifyWords } from "../../diagnostics/catalogue/reports.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { printDiagnostics, printJson, printNotice, say } from "../console.ts";
import { diagnosticJson } from "../lint/json.ts";
import { addExamples } from "../options.ts";
import { addRewriteOptions, type RewriteFlags } from "../rewrite/options.ts";

interface MinifyFlags extends RewriteFlags {
  readonly keepTitle?: boolean;
  readonly keepLines?: boolean;
  readonly json?: boolean;
}

function describeSaving(before: number, after: number, limit: number): string {
  const percent = ((1 - after / before) * 100).toFixed(1);
  const sizes = say(minifyWords.sizes(before, after, percent));
  if (after > limit) return sizes;
  const free = limit - after;
  const fits = before > limit ? minifyWords.nowFits(free) : minifyWords.free(free);
  return sizes + say(fits);
}

async function run(file: string, { keepTitle, keepLines, json, ...flags }: MinifyFlags): Promise<void> {
  const { openForRewriting } = await import("../rewrite/files.ts");
  const { minify } = await import("../../minify/minify.ts");
  const { listingText } = await import("../../listing/write.ts");
  const { listing, target, out, write } = await openForRewriting(file, { ...flags, trimComments: true });
  const { program, diagnostics: remarks } = minify(listing.program, {
    target,
    keepTitle,
    keepLines,
    locate: listing.placeOf,
  });
  const [before, after] = [programBytes(listing.program.lines), programBytes(program.lines)];
  const limit = target.limits.programBytes;
  const diagnostics: Diagnostic[] = [...listing.diagnostics, ...remarks];
  if (after > limit) {
    diagnostics.push({ severity: "error", message: minifyMessages["still-too-large"](after - limit) });
    process.exitCode = 1;
  }
  if (json) {
    if (out !== undefined) write(program);
    const sizes = { originalBytes: before, programBytes: after, freeBytes: limit - after };
    printJson({ file, ...sizes, listing: listingText(program), diagnostics: diagnostics.map(diagnosticJson) });
    return;
  }
  const hasTightJump = program.lines.some(({ text }) => /(GOTO|GOSUB|GSB)\d/.test(text));
  if (hasTightJump) diagnostics.push({ severity: "note", message: minifyMessages["avoid-renum"]() });
  printDiagnostics(diagnostics);
  write(program);
  printNotice(`${printable(out ?? file)}: ${describeSaving(before, after, limit)}`);
}

export function define(command: Command): void {
  addRewriteOptions(command)
    .description(say(help.about))
    .option("--keep-title", say(help.keepTitle))
    .option("--keep-lines", say(help.keepLines))
    .option("--json", say(help.json))
    .action(run);
  addExamples(command, ["minify game.bas --out small.bas", "minify game.bas --target 1.2 --keep-title --out game.bin"]);
}
