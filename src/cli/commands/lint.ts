import type { Command } from "commander";
import { lintHelp as help } from "../../diagnostics/catalogue/help.ts";
import { partWords } from "../../diagnostics/catalogue/parts.ts";
import { say } from "../console.ts";
import type { LintFlags } from "../lint/lint-files.ts";
import { addExamples, addFiles, addReadOptions, slotsOption, targetOrAllOption } from "../options.ts";

export function define(command: Command): void {
  command
    .description(say(help.about))
    .argument("<file...>", say(help.file), addFiles)
    .addOption(targetOrAllOption())
    .addOption(slotsOption(say(partWords.lintSlotsHelp)))
    .option("--disable <rules>", say(help.disable), (rules: string, earlier: string[] = []) => [
      ...earlier,
      ...rules.split(",").map((rule) => rule.trim()),
    ])
    .option("--fix", say(help.fix))
    .option("-q, --quiet", say(help.quiet))
    .option("--json", say(help.json))
    .action(async (files: string[], flags: LintFlags) => {
      const { lintFiles } = await import("../lint/lint-files.ts");
      process.exitCode = await lintFiles(files, flags);
    });
  addReadOptions(command);
  addExamples(command, [
    "lint game.bas",
    "lint game.bas --target all",
    "lint game.bas --fix",
    "lint title.bas game.bas --slots 0-1",
    "lint a.bas b.txt --disable unreachable-line --json",
  ]);
}
