import type { Command } from "commander";
import { FORMATS } from "../../listing/listing.ts";
import type { BuildRequest } from "../build/build.ts";
import { say } from "../console.ts";
import { addExamples, addReadOptions, oneOf, targetOrAllOption } from "../options.ts";

export function define(command: Command): void {
  command
    .description(
      say({
        en: "Compile TypeScript to BASIC, or convert a listing to another form",
        ja: "TypeScript を BASIC にコンパイルする、またはリストの形式を変換する",
      }),
    )
    .argument(
      "[source...]",
      say({
        en: "a .ts file, a listing, - for stdin, ososugi or puzzle (default: both games, for every firmware)",
        ja: ".ts ファイル、リスト、- (標準入力)、ososugi、puzzle (既定: 両方のゲームを全ファームウェア用に)",
      }),
    )
    .addOption(targetOrAllOption())
    .option(
      "-f, --format <bas|bin|image>",
      say({
        en: "text, keys to type, or the 1,024-byte image (default: by --out's extension; in a folder, all three)",
        ja: "テキスト、入力するバイト列、1,024 バイトのイメージ (既定: --out の拡張子で判定。フォルダーなら 3 つとも)",
      }),
      oneOf("--format", FORMATS),
    )
    .option(
      "-o, --out <path>",
      say({
        en: "a file, a folder, or - for stdout (default: out/)",
        ja: "ファイル、フォルダー、- (標準出力) (既定: out/)",
      }),
    )
    .option("--stats", say({ en: "show where the bytes and variables go", ja: "バイト数と変数の内訳を表示する" }))
    .option(
      "--checked",
      say({
        en: "stop at a bad index, shift or division when running",
        ja: "実行時に、不正な添字・シフト・除算で止まるようにする",
      }),
    )
    .option("--no-optimise", say({ en: "translate plainly", ja: "最適化せず、そのまま変換する" }))
    .option(
      "--no-lint",
      say({ en: "write a listing even if the board would fail on it", ja: "本体で動かないリストでも書き出す" }),
    )
    .option("--force", say({ en: "replace a file that no build wrote", ja: "ビルドの出力でないファイルも上書きする" }))
    .action(async (sources: string[], request: BuildRequest) => {
      const { build } = await import("../build/build.ts");
      await build(sources, request);
    });
  addReadOptions(command);
  addExamples(command, [
    "build",
    "build game.ts --target 1.2 --stats",
    "build game.ts --out -",
    "build listing.txt --format image --out listing.img",
  ]);
}
