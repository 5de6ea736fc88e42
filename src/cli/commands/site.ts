import type { Command } from "commander";
import { serveHelp } from "../../diagnostics/catalogue/help.ts";
import { siteHelp as help } from "../../diagnostics/catalogue/site.ts";
import { say } from "../console.ts";
import { addExamples } from "../options.ts";
import type { SiteFlags } from "../site/site.ts";

export function define(command: Command): void {
  command
    .description(say(help.about))
    .argument("[dir]", say(serveHelp.dir))
    .requiredOption("-o, --out <folder>", say(help.out))
    .option("--no-sources", say(help.noSources))
    .action(async (folder: string | undefined, flags: SiteFlags) => {
      const { makeSite } = await import("../site/site.ts");
      await makeSite(folder, flags);
    });
  addExamples(command, ["site --out public", "site lesson-3 --out public"]);
}
