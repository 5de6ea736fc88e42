import { once } from "node:events";
import type { Board } from "../../emulator/board.ts";
import { type BoardText, Control, toUnicode } from "../../firmware/charset.ts";

export interface Limits {
  readonly maxStatements: number;
  readonly maxSeconds: number;
}

/** At 115,200 baud this is well within what the board's log holds. */
const SLICE_SECONDS = 10;

/** Turns serial output into text without its screen codes. A code may be split between two calls. */
export function serialToText(): (bytes: BoardText) => string {
  let skipping: "column" | "row" | undefined;
  const textOf = (character: string): string => {
    const byte = character.charCodeAt(0);
    if (skipping) skipping = skipping === "column" && byte >= 0x20 ? "row" : undefined;
    else if (byte === Control.Locate) skipping = "column";
    else if (byte === Control.NewLine || byte === Control.Tab) return character;
    else if (byte >= 0x20 && byte !== Control.Delete) return byte < 0x80 ? character : toUnicode(character);
    return "";
  };
  return (bytes) => Array.from(bytes, textOf).join("");
}

/** Runs a slice at a time and waits for stdout, so that memory stays flat however much is printed. */
export async function runPrintingSerial(board: Board, { maxStatements, maxSeconds }: Limits): Promise<void> {
  const toText = serialToText();
  for (let more = true; more; ) {
    const sliceEnd = Math.min(board.seconds + SLICE_SECONDS, maxSeconds);
    board.run({ maxStatements: maxStatements - board.statements, maxSeconds: sliceEnd - board.seconds });
    more = board.seconds >= sliceEnd - 1e-6 && sliceEnd < maxSeconds;
    const text = toText(board.takeSerial());
    if (text && !process.stdout.write(text)) await once(process.stdout, "drain");
  }
}
