import type { Command } from "commander";
import { rewriteHelp } from "../../diagnostics/catalogue/help.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Format, ReadChoices } from "../../listing/listing.ts";
import { say } from "../console.ts";
import { addReadOptions, formatOption, targetOption } from "../options.ts";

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
    .addOption(formatOption(say(rewriteHelp.format)))
    .option("--force", say(rewriteHelp.force));
  return addReadOptions(command);
}
