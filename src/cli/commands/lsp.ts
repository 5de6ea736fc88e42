import type { Command } from "commander";
import { lspHelp as help } from "../../diagnostics/catalogue/editor.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { say } from "../console.ts";
import { addExamples, targetOption } from "../options.ts";

export function define(command: Command): void {
  command
    .description(say(help.about))
    .option("--stdio", say(help.stdio))
    .addOption(targetOption())
    // The server's library reads this one itself.
    .option("--clientProcessId <pid>", say(help.clientProcessId))
    .action(async ({ target }: { target?: Firmware }) => {
      const { serve } = await import("../lsp/server.ts");
      serve(target?.name, command.optsWithGlobals().lang !== undefined);
    });
  addExamples(command, ["lsp --stdio", "lsp --stdio --target 1.2 --lang ja"]);
}
