import { defineMessages } from "../message.ts";

/** What builds, but will not do what it says. */
export const warningMessages = defineMessages({
  "number-wraps": (meant: number, held: number) => ({
    en: [
      `${meant} does not fit the board's numbers, and becomes ${held}.`,
      "They run from -32768 to 32767. Use a smaller number or several steps, or do the sum in a function tagged /** @int32 */.",
    ],
    ja: [
      `${meant} は IchigoJam の数に収まらず、${held} になります。`,
      "使えるのは -32768〜32767 です。小さい数にするか、何回かに分けるか、/** @int32 */ を付けた関数の中で計算してください。",
    ],
  }),
  "stray-tag": (tag: string) => ({
    en: [`${tag} does nothing here.`, `Write /** ${tag} */, with two stars, just above a function or a method.`],
    ja: [`この ${tag} は働きません。`, `関数かメソッドのすぐ上に、星を 2 つ付けて /** ${tag} */ と書いてください。`],
  }),
  "no-such-hardware": (what: string, board: string, working: string) => ({
    en: [`${what} does not work on ${board}.`, working ? `There it takes ${working}.` : "Build for another board."],
    ja: [
      `${what} は ${board} では動きません。`,
      working ? `使える値は ${working} です。` : "別の機種向けにビルドしてください。",
    ],
  }),
  "cut-to-16-bits": (reached: number) => ({
    en: [
      `This can reach ${reached}, but it leaves /** @int32 */ here and wraps outside -32768 to 32767.`,
      "Divide or print it in a tagged function. If you mean it to wrap, mask it: & 0xffff.",
    ],
    ja: [
      `ここは ${reached} になることがありますが、/** @int32 */ の外に出るので、-32768〜32767 を超えると一周します。`,
      "/** @int32 */ を付けた関数の中で割るか表示してください。わざと一周させるなら & 0xffff を付けます。",
    ],
  }),
  "may-overflow": (reached: number) => ({
    en: [
      `This can reach ${reached}, but the board's numbers wrap outside -32768 to 32767.`,
      "Do the sum in a function tagged /** @int32 */. If you mean it to wrap, mask it: & 0xffff.",
    ],
    ja: [
      `ここは ${reached} になることがありますが、IchigoJam の数は -32768〜32767 を超えると一周します。`,
      "/** @int32 */ を付けた関数の中で計算してください。わざと一周させるなら & 0xffff を付けます。",
    ],
  }),
  "little-room": (name: string, capacity: number) => ({
    en: [
      `There is room for only ${capacity} in "${name}". Past that, the program stops with "Out of room".`,
      "If it needs more, make the other arrays shorter. build --stats shows what takes the cells.",
    ],
    ja: [
      `「${name}」には ${capacity} 個しか入りません。超えると「Out of room」と出て止まります。`,
      "足りなければ、ほかの配列を短くしてください。配列の使われ方は build --stats で分かります。",
    ],
  }),
});
