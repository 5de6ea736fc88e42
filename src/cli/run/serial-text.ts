import { once } from "node:events";
import type { Board } from "../../emulator/board.ts";
import { ScreenTranslator } from "../../serial/terminal.ts";

export interface Limits {
  readonly maxStatements: number;
  readonly maxSeconds: number;
}

/** At 115,200 baud this is well within what the board's log holds. */
const SLICE_SECONDS = 10;

/** Runs a slice at a time and waits for stdout, so that memory stays flat however much is printed. */
export async function runPrintingSerial(board: Board, { maxStatements, maxSeconds }: Limits): Promise<void> {
  const translator = new ScreenTranslator(false);
  for (let more = true; more; ) {
    const sliceEnd = Math.min(board.seconds + SLICE_SECONDS, maxSeconds);
    board.run({ maxStatements: maxStatements - board.statements, maxSeconds: sliceEnd - board.seconds });
    more = board.seconds >= sliceEnd - 1e-6 && sliceEnd < maxSeconds;
    const text = translator.translate(board.takeSerial());
    if (text && !process.stdout.write(text)) await once(process.stdout, "drain");
  }
}
