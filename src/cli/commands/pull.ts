import type { Command } from "commander";
import { LAST_SLOT } from "../../basic/parts.ts";
import { pullHelp as help } from "../../diagnostics/catalogue/help.ts";
import { installWords } from "../../diagnostics/catalogue/install.ts";
import { readSlots } from "../../source/slots.ts";
import { say } from "../console.ts";
import { addExamples, formatOption, slotsOption, targetOption, wholeNumber } from "../options.ts";
import { addBackupOptions, addPortOptions } from "../serial/options.ts";
import type { PullRequest } from "../serial/pull.ts";

export function define(command: Command): void {
  addPortOptions(command)
    .description(say(help.about))
    .option("--slot <n>", say(help.slot), wholeNumber("--slot", 0, LAST_SLOT))
    .addOption(slotsOption(say(installWords.pullHelp)).argParser((text) => (text === "all" ? text : readSlots(text))))
    .option("-o, --out <file>", say(help.out))
    .addOption(formatOption(say(help.format)))
    .option("--force", say(help.force))
    .addOption(targetOption(say(help.target)))
    .action(async (request: PullRequest) => {
      const { pullProgram } = await import("../serial/pull.ts");
      await pullProgram(request);
    });
  addBackupOptions(command);
  addExamples(command, [
    "pull",
    "pull --out game.bas",
    "pull --slot 2 --out slot2.img",
    "pull --slots all --out board.img",
  ]);
}
