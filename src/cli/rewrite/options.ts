import type { Command } from "commander";
import { rewriteHelp } from "../../diagnostics/catalogue/help.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { FORMATS, type Format, type ReadChoices } from "../../listing/listing.ts";
import { say } from "../console.ts";
import { addReadOptions, oneOf, targetOption } from "../options.ts";

export interface RewriteFlags extends ReadChoices {
  readonly target?: Firmware;
  readonly out?: string;
  readonly format?: Format;
  readonly force?: boolean;
}

/** What `minify` and `format` both take. */
export function addRewriteOptions(command: Command): Command {
  command
    .argument("<file>", say(rewriteHelp.file))
    .addOption(targetOption())
    .option("-o, --out <path>", say(rewriteHelp.out))
    .option("-f, --format <bas|bin|image>", say(rewriteHelp.format), oneOf("--format", FORMATS))
    .option("--force", say(rewriteHelp.force));
  return addReadOptions(command);
}
