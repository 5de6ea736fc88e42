import type { Command } from "commander";
import type { Firmware } from "../../firmware/firmware.ts";
import { FORMATS, type Format, type ReadChoices } from "../../listing/listing.ts";
import { say } from "../console.ts";
import { addReadOptions, oneOf, targetOption } from "../options.ts";

export interface RewriteFlags extends ReadChoices {
  readonly target?: Firmware;
  readonly out?: string;
  readonly format?: Format;
  readonly force?: boolean;
}

/** What `minify` and `format` both take. */
export function addRewriteOptions(command: Command): Command {
  command
    .argument(
      "<file>",
      say({ en: "a listing in any form; - is standard input", ja: "リスト (形式は自動判定)。- は標準入力" }),
    )
    .addOption(targetOption())
    .option(
      "-o, --out <path>",
      say({
        en: "the file or folder to write to (default: standard output)",
        ja: "書き出すファイルかフォルダー (既定: 標準出力)",
      }),
    )
    .option(
      "-f, --format <bas|bin|image>",
      say({
        en: "the form to write (default: by the extension of --out, or bas)",
        ja: "書き出す形式 (既定: --out の拡張子、なければ bas)",
      }),
      oneOf("--format", FORMATS),
    )
    .option(
      "--force",
      say({
        en: "replace the input, or another file that ichigo did not write",
        ja: "入力ファイルなど、ichigo の出力でないファイルも上書きする",
      }),
    );
  return addReadOptions(command);
}
