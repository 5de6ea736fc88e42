import type { Command } from "commander";
import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { say } from "../console.ts";
import { addExamples, addReadOptions, targetOption, wholeNumber } from "../options.ts";
import type { RunOptions } from "../run/run.ts";

/** The file is replaced without asking, so its name must not be a program's. */
function pngPath(path: string): string {
  if (/\.png$/i.test(path)) return path;
  throw callFailure(emulatorMessages["screenshot-not-png"](path));
}

export function define(command: Command): void {
  command
    .description(
      say({
        en: "Run a program in the emulator: playable in a terminal, or with keys from a pipe",
        ja: "エミュレーターで実行する (端末で遊ぶか、パイプからキーを入力)",
      }),
    )
    .argument(
      "[source]",
      say({
        en: "a .ts file, a listing or a bundled game; without one, a bare prompt",
        ja: ".ts ファイル、リスト、同梱のゲーム。省略すると起動直後の画面",
      }),
    )
    .addOption(targetOption())
    .option(
      "--seed <n>",
      say({ en: "the random state; the same seed gives the same game", ja: "乱数の種。同じ値なら同じゲームになる" }),
      wholeNumber("--seed", -(2 ** 31), 2 ** 32 - 1),
    )
    .option("--fast", say({ en: "in a terminal, run as fast as possible", ja: "端末で、できるだけ速く実行する" }))
    .option("--json", say({ en: "print the outcome as JSON", ja: "結果を JSON で出力する" }))
    .option(
      "--serial",
      say({
        en: "print all the serial output, not the last screen",
        ja: "最後の画面ではなく、シリアル出力をすべて表示する",
      }),
    )
    .option("--screenshot <file.png>", say({ en: "save the last screen", ja: "最後の画面を保存する" }), pngPath)
    .option(
      "--max-statements <n>",
      say({ en: "stop after this many statements", ja: "この数の文を実行したら止める" }),
      wholeNumber("--max-statements", 0, Number.MAX_SAFE_INTEGER),
    )
    .option(
      "--max-seconds <n>",
      say({ en: "stop after this much modelled time", ja: "モデル上の時間がこの秒数になったら止める" }),
      wholeNumber("--max-seconds", 1, 1_000_000_000),
    )
    .option(
      "--strict",
      say({
        en: "stop where the program passes a safe limit or relies on a guess",
        ja: "安全な上限を超えたり、未確認の動作に頼ったりしたら止める",
      }),
    )
    .option("--checked", say({ en: "compile with run-time checks", ja: "実行時の検査を付けてコンパイルする" }));
  addReadOptions(command).action(async (source: string | undefined, options: RunOptions) => {
    const { run } = await import("../run/run.ts");
    await run(source, options);
  });
  addExamples(command, [
    "run ososugi",
    "run game.ts --target 1.1 --fast",
    "run game.bas --seed 7 --json < keys.txt",
    "run game.ts --max-seconds 5 --screenshot game.png < keys.txt",
  ]);
}
