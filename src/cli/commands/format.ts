import type { Command } from "commander";
import { formatHelp as help } from "../../diagnostics/catalogue/help.ts";
import { printDiagnostics, say } from "../console.ts";
import { addExamples } from "../options.ts";
import { addRewriteOptions, type RewriteFlags } from "../rewrite/options.ts";

interface FormatFlags extends RewriteFlags {
  readonly wide?: boolean;
  readonly renumber?: boolean;
}

async function run(file: string, { wide, renumber, ...flags }: FormatFlags): Promise<void> {
  const { openForRewriting } = await import("../rewrite/files.ts");
  const { format } = await import("../../minify/format.ts");
  const { listing, target, write } = await openForRewriting(file, flags);
  const { program, diagnostics } = format(listing.program, { target, wide, renumber, locate: listing.placeOf });
  write(program);
  printDiagnostics([...listing.diagnostics, ...diagnostics]);
}

export function define(command: Command): void {
  addRewriteOptions(command)
    .description(say(help.about))
    .option("--wide", say(help.wide))
    .option("--renumber", say(help.renumber))
    .action(run);
  addExamples(command, ["format game.bas", "format small.bas --renumber", "format game.bin --wide --out readable.bas"]);
}
