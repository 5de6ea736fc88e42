import type { Command } from "commander";
import { buildHelp as help } from "../../diagnostics/catalogue/help.ts";
import { FORMATS } from "../../listing/listing.ts";
import type { BuildRequest } from "../build/build.ts";
import { say } from "../console.ts";
import { addExamples, addFiles, addReadOptions, oneOf, slotsOption, targetOrAllOption } from "../options.ts";

export function define(command: Command): void {
  command
    .description(say(help.about))
    .argument("[source...]", say(help.source), addFiles)
    .addOption(targetOrAllOption())
    .addOption(slotsOption())
    .option("-f, --format <bas|bin|image>", say(help.format), oneOf("--format", FORMATS))
    .option("-o, --out <path>", say(help.out))
    .option("--stats", say(help.stats))
    .option("--checked", say(help.checked))
    .option("--no-optimise", say(help.noOptimise))
    .option("--no-lint", say(help.noLint))
    .option("--force", say(help.force))
    .action(async (sources: string[], request: BuildRequest) => {
      const { build } = await import("../build/build.ts");
      await build(sources, request);
    });
  addReadOptions(command);
  addExamples(command, [
    "build",
    "build game.ts --target 1.2 --stats",
    "build game.ts --out -",
    "build listing.txt --format image --out listing.img",
  ]);
}
