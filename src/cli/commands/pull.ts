import type { Command } from "commander";
import { FORMATS } from "../../listing/listing.ts";
import { say } from "../console.ts";
import { addExamples, oneOf, targetOption, wholeNumber } from "../options.ts";
import { addBackupOptions, addPortOptions, LAST_SLOT } from "../serial/options.ts";
import type { PullRequest } from "../serial/pull.ts";

export function define(command: Command): void {
  addPortOptions(command)
    .description(
      say({ en: "Read the program on a board, or in one of its slots", ja: "本体やスロットのプログラムを読み出す" }),
    )
    .option(
      "--slot <n>",
      say({ en: "read this flash slot instead of the memory", ja: "メモリーではなく、このスロットを読む" }),
      wholeNumber("--slot", 0, LAST_SLOT),
    )
    .option(
      "-o, --out <file>",
      say({ en: "the file to write (default: stdout)", ja: "書き出すファイル (既定: 標準出力)" }),
    )
    .option(
      "-f, --format <bas|bin|image>",
      say({
        en: "text, keys to type, or the 1,024-byte image (default: by --out's extension)",
        ja: "テキスト、入力するバイト列、1,024 バイトのイメージ (既定: --out の拡張子で判定)",
      }),
      oneOf("--format", FORMATS),
    )
    .option("--force", say({ en: "replace the file if it exists", ja: "ファイルがあれば上書きする" }))
    .addOption(
      targetOption(
        say({ en: "take an unknown board for this firmware", ja: "未対応の本体をこのファームウェアとみなす" }),
      ),
    )
    .action(async (request: PullRequest) => {
      const { pullProgram } = await import("../serial/pull.ts");
      await pullProgram(request);
    });
  addBackupOptions(command);
  addExamples(command, ["pull", "pull --out game.bas", "pull --slot 2 --out slot2.img"]);
}
