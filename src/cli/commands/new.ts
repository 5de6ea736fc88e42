import type { Command } from "commander";
import { printable } from "../../diagnostics/render.ts";
import { BUNDLED_GAMES } from "../../source/bundled.ts";
import { printResult, say } from "../console.ts";
import { commandLines } from "../invocation.ts";
import { addExamples, oneOf } from "../options.ts";

export function define(command: Command): void {
  const games = BUNDLED_GAMES.map(({ name }) => name);
  command
    .description(
      say({
        en: "Make a folder with a first program and the editor's settings",
        ja: "最初のプログラムとエディターの設定が入ったフォルダーを作る",
      }),
    )
    .argument("<name>", say({ en: "the folder to make", ja: "作るフォルダー" }))
    .option(
      `--from <${games.join("|")}>`,
      say({ en: "start from a copy of a game", ja: "ゲームのコピーから始める" }),
      oneOf("--from", games),
    )
    .action(async (folder: string, { from }: { from?: string }) => {
      const { createProject, ENTRY } = await import("../new/project.ts");
      createProject(folder, from);
      const entry = `${folder.replace(/[/\\]+$/, "") || "."}/${ENTRY}`;
      const shown = printable(/[^\p{L}\d_./:-]/u.test(entry) ? `"${entry}"` : entry);
      printResult(
        say({
          en: `Made ${shown}. Open its folder in your editor, then:`,
          ja: `${shown} を作りました。フォルダーをエディターで開いたら:`,
        }),
      );
      printResult(
        commandLines([
          [`run ${shown}`, { en: "play it in the emulator", ja: "エミュレーターで遊ぶ" }],
          [`build ${shown}`, { en: "write its BASIC into out/", ja: "BASIC を out/ に書き出す" }],
          [`flash ${shown} --run`, { en: "send it to a board", ja: "本体に送る" }],
        ]),
      );
    });
  addExamples(command, ["new my-game", "new my-game --from ososugi"]);
}
