import type { Command } from "commander";
import { ALL_INTERFACES } from "../../server/addresses.ts";
import { say } from "../console.ts";
import { addExamples, wholeNumber } from "../options.ts";
import type { ServeFlags } from "../serve/session.ts";

export function define(command: Command): void {
  command
    .description(
      say({
        en: "Serve programs to MixJuice add-ons, and a page to play and flash them from",
        ja: "MixJuice へプログラムを配信し、遊んだり書き込んだりできるページも開く",
      }),
    )
    .argument(
      "[dir]",
      say({ en: "folder of programs (default: the bundled games)", ja: "プログラムのフォルダー (既定: 同梱のゲーム)" }),
    )
    .option(
      "--host <address>",
      say({ en: "listen on this address only (default: all)", ja: "このアドレスだけで待ち受ける (既定: すべて)" }),
    )
    .option(
      "-p, --port <number>",
      say({ en: "port; 0 takes any free one (default: 8080)", ja: "ポート番号。0 なら空いている番号 (既定: 8080)" }),
      wholeNumber("--port", 0, 65_535),
    )
    .option(
      "--inbox <dir>",
      say({
        en: "accept programs by MJ POST into this folder",
        ja: "MJ POST で届いたプログラムをこのフォルダーに保存する",
      }),
    )
    .option("--verbose", say({ en: "print every request", ja: "届いたリクエストをすべて表示する" }))
    .action(async (folder: string | undefined, flags: Partial<ServeFlags>) => {
      const { serve } = await import("../serve/session.ts");
      await serve(folder, { host: ALL_INTERFACES, port: 8080, ...flags });
    });
  addExamples(command, ["serve", "serve lesson-3 --inbox handed-in", "serve --host 127.0.0.1 --port 8000"]);
}
