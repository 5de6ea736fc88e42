// The whole job once, with no board: build, flash, verify, run.
import { demoWords } from "../../diagnostics/catalogue/reports.ts";
import type { Text } from "../../diagnostics/message.ts";
import { displayWidth } from "../../diagnostics/render.ts";
import type { Board } from "../../emulator/board.ts";
import { DEFAULT_TARGET } from "../../firmware/firmware.ts";
import { flash } from "../../serial/flash.ts";
import { VirtualBoard } from "../../virtual-board/virtual-board.ts";
import { fetchLines } from "../../web/add-ons.ts";
import { build } from "../build/build.ts";
import { padded } from "../columns.ts";
import { painterFor, printResult, say } from "../console.ts";
import { commandLines } from "../invocation.ts";

const GAME = "ososugi";
const EXAMPLE_SERVER = { host: "ADDRESS", port: 8080 };

function heading(text: Text): void {
  printResult(`\n${painterFor(process.stdout)("strong", say(text))}\n`);
}

function framed({ text, display }: Board): string {
  const width = Math.max(display.width, ...text.map(displayWidth));
  const rule = `+${"-".repeat(width)}+`;
  const rows = text.map((row) => `|${padded(row, width)}|`);
  return [rule, ...rows, rule].map((line) => `  ${line}`).join("\n");
}

export async function showDemo(): Promise<void> {
  heading(demoWords.compiling);
  const products = await build([], {});
  const built = products.find(({ source, firmware }) => source.name === GAME && firmware.name === DEFAULT_TARGET);
  if (!built) throw new Error(`${GAME} does not fit firmware ${DEFAULT_TARGET}`);

  heading(demoWords.sending(GAME));
  const virtual = new VirtualBoard({ firmware: built.firmware });
  const { firmware, programBytes, seconds } = await flash(virtual, { program: () => built.program, run: true });
  const time = seconds.toFixed(1);
  printResult(say(demoWords.verified(firmware.name, programBytes, time)));
  virtual.board.run();
  printResult(`\n${framed(virtual.board)}`);

  heading(demoWords.next);
  printResult(
    commandLines([
      ["run ososugi", demoWords.play],
      ["run puzzle", demoWords.otherGame],
      ["run puzzle-full", demoWords.fullGame],
      ["ports", demoWords.ports],
      ["flash ososugi --port PATH --run", demoWords.flash],
      ["serve", demoWords.serve],
      ["new my-game", demoWords.new],
    ]),
  );
  const [fetchLine] = fetchLines("MixJuice", EXAMPLE_SERVER, "ososugi2.bin");
  printResult(say(demoWords.fetch(fetchLine ?? "")));
}
