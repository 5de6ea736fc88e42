import type { Command } from "commander";
import { printDiagnostics, say } from "../console.ts";
import { addExamples } from "../options.ts";
import { addRewriteOptions, type RewriteFlags } from "../rewrite/options.ts";

async function run(file: string, flags: RewriteFlags & { readonly wide?: boolean }): Promise<void> {
  const { openForRewriting } = await import("../rewrite/files.ts");
  const { format } = await import("../../minify/format.ts");
  const { listing, target, write } = await openForRewriting(file, flags);
  const { program, diagnostics } = format(listing.program, { target, wide: flags.wide, locate: listing.placeOf });
  write(program);
  printDiagnostics([...listing.diagnostics, ...diagnostics]);
}

export function define(command: Command): void {
  addRewriteOptions(command)
    .description(
      say({ en: "Space a dense listing for reading", ja: "詰めて書かれたリストに空白を入れ、読みやすくする" }),
    )
    .option(
      "--wide",
      say({
        en: "space every line, even if it becomes too long to type",
        ja: "入力できない長さになる行にも空白を入れる",
      }),
    )
    .action(run);
  addExamples(command, ["format game.bas", "format game.bin --wide --out readable.bas"]);
}
