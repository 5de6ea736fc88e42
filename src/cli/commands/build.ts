import type { Command } from "commander";
import { buildHelp as help, sharedHelp } from "../../diagnostics/catalogue/help.ts";
import { nativeWords } from "../../diagnostics/catalogue/native.ts";
import type { BuildRequest } from "../build/build.ts";
import { say } from "../console.ts";
import { addExamples, addFiles, addReadOptions, formatOption, slotsOption, targetOrAllOption } from "../options.ts";

export function define(command: Command): void {
  command
    .description(say(help.about))
    .argument("[source...]", say(help.source), addFiles)
    .addOption(targetOrAllOption())
    .addOption(slotsOption())
    .addOption(formatOption(say(help.format)))
    .option("-o, --out <path>", say(help.out))
    .option("--stats", say(help.stats))
    .option("--json", say(help.json))
    .option("--watch", say(sharedHelp.watch))
    .option("--checked", say(help.checked))
    .option("--no-optimise", say(help.noOptimise))
    .option("--no-native", say(nativeWords.noNative))
    .option("--no-lint", say(help.noLint))
    .option("--force", say(help.force))
    .action(async (sources: string[], request: BuildRequest) => {
      const { build, watchAndBuild } = await import("../build/build.ts");
      await (request.watch ? watchAndBuild : build)(sources, request);
    });
  addReadOptions(command);
  addExamples(command, [
    "build",
    "build game.ts --target 1.2 --stats",
    "build game.ts --out -",
    "build game.ts --slots 0-3 --out game.img",
    "build game.ts --watch",
    "build listing.txt --format image --out listing.img",
  ]);
}
