import type { Command } from "commander";
import { newHelp as help } from "../../diagnostics/catalogue/help.ts";
import { newWords } from "../../diagnostics/catalogue/reports.ts";
import { printable } from "../../diagnostics/render.ts";
import { BUNDLED_GAMES } from "../../source/bundled.ts";
import { printResult, say } from "../console.ts";
import { commandLines } from "../invocation.ts";
import { addExamples, oneOf } from "../options.ts";

export function define(command: Command): void {
  const games = BUNDLED_GAMES.map(({ name }) => name);
  command
    .description(say(help.about))
    .argument("<name>", say(help.name))
    .option(`--from <${games.join("|")}>`, say(help.from), oneOf("--from", games))
    .action(async (folder: string, { from }: { from?: string }) => {
      const { createProject, ENTRY } = await import("../new/project.ts");
      createProject(folder, from);
      const entry = `${folder.replace(/[/\\]+$/, "") || "."}/${ENTRY}`;
      const shown = printable(/[^\p{L}\d_./:-]/u.test(entry) ? `"${entry}"` : entry);
      printResult(say(newWords.made(shown)));
      printResult(
        commandLines([
          [`run ${shown}`, newWords.play],
          [`build ${shown}`, newWords.build],
          [`flash ${shown} --run`, newWords.flash],
        ]),
      );
      printResult(`  npm install && npm test  # ${say(newWords.test)}`);
    });
  addExamples(command, ["new my-game", "new my-game --from ososugi"]);
}
