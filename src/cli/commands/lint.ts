import { type Command, Option } from "commander";
import { requireFirmware } from "../../diagnostics/target.ts";
import { DEFAULT_TARGET } from "../../firmware/firmware.ts";
import { say } from "../console.ts";
import type { LintFlags } from "../lint/lint-files.ts";
import { addExamples, addReadOptions } from "../options.ts";

export function define(command: Command): void {
  const target = say({
    en: `firmware: 1.0 to 1.6, a release such as 1.2.1, or all (default: ${DEFAULT_TARGET})`,
    ja: `ファームウェア: 1.0〜1.6、1.2.1 のようなリリース、または all (既定: ${DEFAULT_TARGET})`,
  });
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
    .addOption(
      new Option("-t, --target <version>", target).argParser((name) => (name === "all" ? name : requireFirmware(name))),
    )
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
