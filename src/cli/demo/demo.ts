// The whole job once, with no board: build, flash, verify, run.
import type { Text } from "../../diagnostics/message.ts";
import { displayWidth } from "../../diagnostics/render.ts";
import type { Board } from "../../emulator/board.ts";
import { DEFAULT_TARGET } from "../../firmware/firmware.ts";
import { SCREEN_WIDTH } from "../../firmware/memory.ts";
import { flash } from "../../serial/flash.ts";
import { VirtualBoard } from "../../virtual-board/virtual-board.ts";
import { fetchLines } from "../../web/add-ons.ts";
import { build } from "../build/build.ts";
import { painterFor, printResult, say } from "../console.ts";
import { commandLines } from "../invocation.ts";

const GAME = "ososugi";
const EXAMPLE_SERVER = { host: "ADDRESS", port: 8080 };

function heading(text: Text): void {
  printResult(`\n${painterFor(process.stdout)("strong", say(text))}\n`);
}

function framed({ text }: Board): string {
  const width = Math.max(SCREEN_WIDTH, ...text.map(displayWidth));
  const rule = `+${"-".repeat(width)}+`;
  const rows = text.map((row) => `|${row}${" ".repeat(width - displayWidth(row))}|`);
  return [rule, ...rows, rule].map((line) => `  ${line}`).join("\n");
}

export async function showDemo(): Promise<void> {
  heading({ en: "1. Compiling the games from TypeScript", ja: "1. ゲームを TypeScript からコンパイルします" });
  const products = await build([], {});
  const built = products.find(({ source, firmware }) => source.name === GAME && firmware.name === DEFAULT_TARGET);
  if (!built) throw new Error(`${GAME} does not fit firmware ${DEFAULT_TARGET}`);

  heading({ en: `2. Sending ${GAME} to a virtual board`, ja: `2. ${GAME} を仮想の本体に送ります` });
  const virtual = new VirtualBoard({ firmware: built.firmware });
  const { firmware, programBytes, seconds } = await flash(virtual, { program: () => built.program, run: true });
  const time = seconds.toFixed(1);
  printResult(
    say({
      en: `Firmware ${firmware.name}: ${programBytes} bytes sent, read back and verified in ${time} s of modelled time.`,
      ja: `ファームウェア ${firmware.name}: ${programBytes} バイトを送り、読み戻して一致を確認しました (モデル上の時間で ${time} 秒)。`,
    }),
  );
  virtual.board.run();
  printResult(`\n${framed(virtual.board)}`);

  heading({ en: "3. What to type next", ja: "3. 次は、こう入力してみてください" });
  printResult(
    commandLines([
      ["run ososugi", { en: "play here, in the terminal", ja: "このターミナルで遊ぶ" }],
      ["run puzzle", { en: "the other game", ja: "もう 1 つのゲーム" }],
      ["ports", { en: "find a real board's USB serial adapter", ja: "実機につないだ USB シリアル変換器を探す" }],
      ["flash ososugi --port PATH --run", { en: "send a game to that board", ja: "その実機にゲームを送る" }],
      ["serve", { en: "offer the games to MixJuice and browsers", ja: "MixJuice とブラウザーにゲームを配信する" }],
      ["new my-game", { en: "start your own", ja: "自分のゲームを作る" }],
    ]),
  );
  const [fetchLine] = fetchLines("MixJuice", EXAMPLE_SERVER, "ososugi2.bin");
  printResult(
    say({
      en: `\nOn a board with MixJuice, with the address that serve prints: ${fetchLine}`,
      ja: `\nMixJuice をつないだ本体では、serve が表示するアドレスで: ${fetchLine}`,
    }),
  );
}
