import type { Command } from "commander";
import { say } from "../console.ts";
import { addExamples, addReadOptions, oneOf, targetOption, wholeNumber } from "../options.ts";
import type { FlashRequest } from "../serial/job.ts";
import { addBackupOptions, addPortOptions, LAST_SLOT } from "../serial/options.ts";

export function define(command: Command): void {
  const target = say({
    en: "build for this firmware, whatever the board reports",
    ja: "本体の申告にかかわらず、このファームウェア用にビルドする",
  });
  addPortOptions(command)
    .description(
      say({
        en: "Send a program to a board over a serial adapter, and verify it",
        ja: "プログラムをシリアル経由で本体に送り、照合する",
      }),
    )
    .argument(
      "<source>",
      say({
        en: "a .ts file, a listing, - for stdin, ososugi or puzzle",
        ja: ".ts ファイル、リスト、- (標準入力)、ososugi、puzzle",
      }),
    )
    .option("--run", say({ en: "start the program", ja: "送ったあと実行する" }))
    .option(
      "--save <slot>",
      say({ en: "keep it in this flash slot too", ja: "このスロットにも保存する" }),
      wholeNumber("--save", 0, LAST_SLOT),
    )
    .option(
      "--force",
      say({
        en: "replace a program in that slot without asking",
        ja: "スロットにプログラムがあっても確認せずに上書きする",
      }),
    )
    .option(
      "--watch",
      say({
        en: "send the changed lines and run again on every save",
        ja: "保存のたびに、変わった行を送って実行し直す",
      }),
    )
    .option(
      "--each",
      say({ en: "flash board after board until Ctrl-C", ja: "Ctrl-C を押すまで、次々に本体へ書き込む" }),
    )
    .option(
      "--method <auto|type>",
      say({
        en: "the fastest route that works, or typing only (default: auto)",
        ja: "auto は使える最速の方法、type は 1 文字ずつ送る (既定: auto)",
      }),
      oneOf("--method", ["auto", "type"]),
    )
    .addOption(targetOption(target))
    .option(
      "--no-lint",
      say({ en: "send a listing even if the board would fail on it", ja: "本体で動かないリストでも送る" }),
    )
    .option("--json", say({ en: "print the result as JSON", ja: "結果を JSON で出力する" }))
    .action(async (source: string, request: FlashRequest) => {
      const { flashSource } = await import("../serial/flash.ts");
      await flashSource(source, request);
    });
  addReadOptions(addBackupOptions(command));
  addExamples(command, [
    "flash ososugi --virtual 1.4",
    "flash ososugi --run",
    "flash game.ts --port COM3 --save 0",
    "flash game.ts --watch",
    "flash puzzle --each --save 0 --force",
  ]);
}
