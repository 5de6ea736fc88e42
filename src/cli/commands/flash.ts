import type { Command } from "commander";
import { LAST_SLOT } from "../../basic/parts.ts";
import { flashHelp as help } from "../../diagnostics/catalogue/help.ts";
import { nativeWords } from "../../diagnostics/catalogue/native.ts";
import { say } from "../console.ts";
import { addExamples, addReadOptions, oneOf, slotsOption, targetOption, wholeNumber } from "../options.ts";
import type { FlashRequest } from "../serial/job.ts";
import { addBackupOptions, addPortOptions } from "../serial/options.ts";

export function define(command: Command): void {
  addPortOptions(command)
    .description(say(help.about))
    .argument("<source>", say(help.source))
    .option("--run", say(help.run))
    .option("--save <slot>", say(help.save), wholeNumber("--save", 0, LAST_SLOT))
    .addOption(slotsOption())
    .option("--force", say(help.force))
    .option("--watch", say(help.watch))
    .option("--each", say(help.each))
    .option("--method <auto|type>", say(help.method), oneOf("--method", ["auto", "type"]))
    .addOption(targetOption(say(help.target)))
    .option("--no-native", say(nativeWords.noNative))
    .option("--no-lint", say(help.noLint))
    .option("--json", say(help.json))
    .action(async (source: string, request: FlashRequest) => {
      const { flashSource } = await import("../serial/flash.ts");
      await flashSource(source, request);
    });
  addReadOptions(addBackupOptions(command));
  addExamples(command, [
    "flash ososugi --virtual 1.4",
    "flash ososugi --run",
    "flash game.ts --port COM3 --save 0",
    "flash adventure.ts --slots 0-3",
    "flash game.ts --watch",
    "flash puzzle --each --save 0 --force",
  ]);
}
