import type { Command } from "commander";
import { say } from "../console.ts";
import type { LintFlags } from "../lint/lint-files.ts";
import { addExamples, addReadOptions, targetOrAllOption } from "../options.ts";

export function define(command: Command): void {
  command
    .description(
      say({
        en: "Find what the board would find, before the upload",
        ja: "本体で起きるエラーを、転送する前に見つける",
      }),
    )
    .argument(
      "<file...>",
      say({ en: "listings in any form; - is standard input", ja: "リスト (形式は自動判定)。- は標準入力" }),
    )
    .addOption(targetOrAllOption())
    .option(
      "--disable <rules>",
      say({ en: "rules to switch off, with commas between", ja: "無効にするルール (カンマ区切り)" }),
      (rules: string, earlier: string[] = []) => [...earlier, ...rules.split(",").map((rule) => rule.trim())],
    )
    .option("-q, --quiet", say({ en: "show only errors", ja: "エラーだけを表示する" }))
    .option("--json", say({ en: "write the result as JSON", ja: "結果を JSON で出力する" }))
    .action(async (files: string[], flags: LintFlags) => {
      const { lintFiles } = await import("../lint/lint-files.ts");
      process.exitCode = await lintFiles(files, flags);
    });
  addReadOptions(command);
  addExamples(command, [
    "lint game.bas",
    "lint game.bas --target all",
    "lint a.bas b.txt --disable unreachable-line --json",
  ]);
}
