import type { Command } from "commander";
import { serveHelp as help } from "../../diagnostics/catalogue/help.ts";
import { siteHelp } from "../../diagnostics/catalogue/site.ts";
import { ALL_INTERFACES } from "../../server/addresses.ts";
import { say } from "../console.ts";
import { addExamples, wholeNumber } from "../options.ts";
import type { ServeFlags } from "../serve/session.ts";

export function define(command: Command): void {
  command
    .description(say(help.about))
    .argument("[dir]", say(help.dir))
    .option("--host <address>", say(help.host))
    .option("-p, --port <number>", say(help.port), wholeNumber("--port", 0, 65_535))
    .option("--inbox <dir>", say(help.inbox))
    .option("--no-sources", say(siteHelp.noSources))
    .option("--verbose", say(help.verbose))
    .action(async (folder: string | undefined, flags: Partial<ServeFlags>) => {
      const { serve } = await import("../serve/session.ts");
      await serve(folder, { host: ALL_INTERFACES, port: 8080, ...flags });
    });
  addExamples(command, ["serve", "serve lesson-3 --inbox handed-in", "serve --host 127.0.0.1 --port 8000"]);
}
