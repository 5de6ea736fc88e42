import { defineMessages } from "../message.ts";

export const backEndMessages = defineMessages({
  "index-out-of-range": (array: string, index: string, length: number) => ({
    en: [
      `The index is ${index} here, but "${array}" has ${length} elements.`,
      `Keep it from 0 to ${length - 1}, or make the array longer.`,
    ],
    ja: [
      `ここでの添字は ${index} ですが、「${array}」の要素は ${length} 個です。`,
      `添字を 0〜${length - 1} にするか、配列を長くしてください。`,
    ],
  }),
  "shift-out-of-range": (count: string) => ({
    en: [`This shifts by ${count}, but a number has 16 bits.`, "Shift by 0 to 15."],
    ja: [`${count} ビットのシフトですが、数は 16 ビットです。`, "シフトは 0〜15 にしてください。"],
  }),
  "divide-by-zero": () => ({
    en: ["This always divides by 0.", "Test the divisor first, as in `d !== 0 ? n / d : 0`."],
    ja: ["ここでは必ず 0 で割ってしまいます。", "`d !== 0 ? n / d : 0` のように、先に割る数を確かめてください。"],
  }),
  "reserved-memory": () => ({
    en: [
      "This writes over the variables (0x800-0x8FF) or the program (from 0xC00).",
      "Use a variable or an array. The glyphs at 0x700-0x7FF and the screen are free to write.",
    ],
    ja: [
      "変数 (0x800〜0x8FF) またはプログラム (0xC00〜) を書きつぶしてしまいます。",
      "変数か配列を使ってください。0x700〜0x7FF の文字パターンと画面には自由に書き込めます。",
    ],
  }),
  "over-budget": (target: string, bytes: number, limit: number, costliest: string) => ({
    en: [
      `The program takes ${bytes} bytes on ${target}: ${bytes - limit} more than the board's ${limit}.`,
      `Costliest, in bytes: ${costliest}.\nShorten text, or put repeated code in a function. With /** @slots 0-3 */ at the top, it may fill several slots.`,
    ],
    ja: [
      `プログラムは ${target} で ${bytes} バイトになり、本体の ${limit} バイトを ${bytes - limit} バイト超えます。`,
      `大きい順 (バイト): ${costliest}\n文字列を短くするか、繰り返しを関数にまとめてください。先頭に /** @slots 0-3 */ と書くと、複数のスロットに分けられます。`,
    ],
  }),
  "far-over-budget": (times: number, limit: number, costliest: string) => ({
    en: [
      `The program takes about ${times} times the board's ${limit} bytes.`,
      `Costliest, in estimated bytes: ${costliest}.\nWith --slots it may fill up to 16 slots. Beyond that, join several programs with runSlot.`,
    ],
    ja: [
      `プログラムは本体の ${limit} バイトの約 ${times} 倍あります。`,
      `大きい順 (推定バイト): ${costliest}\n--slots を付けると 16 スロットまで使えます。それでも足りないときは、複数のプログラムを runSlot でつないでください。`,
    ],
  }),
  "too-much-work": () => ({
    en: [
      "The program is too large or too deeply nested for the compiler to work through.",
      "A board holds a hundred or two short lines. Use loops and arrays in place of long runs of statements.",
    ],
    ja: [
      "プログラムが大きすぎるか入れ子が深すぎて、コンパイラーが処理しきれません。",
      "本体に入るのは短い行で 100〜200 行ほどです。長く並んだ文は、ループと配列にまとめてください。",
    ],
  }),
  "too-many-cells": (cells: number, limit: number, largest: string) => ({
    en: [
      `The program needs ${cells} array cells, and the board has ${limit}.`,
      `Largest arrays: ${largest || "none"}. Variables past the 26 letters and recursion take cells too.\nShorten an array, or keep its values on the screen or in the glyphs with poke and peek.`,
    ],
    ja: [
      `配列が ${cells} 個分必要ですが、本体には ${limit} 個しかありません。`,
      `大きい配列: ${largest || "なし"}。26 文字に入りきらない変数と再帰も配列を使います。\n配列を短くするか、poke と peek で画面や文字パターンに値を置いてください。`,
    ],
  }),
  "calls-too-deep": (target: string, depth: number, limit: number, path: string) => ({
    en: [
      `Calls nest ${depth} deep, and ${target} allows ${limit}.`,
      `The deepest go through ${path}. Merge some of these functions.`,
    ],
    ja: [
      `呼び出しが ${depth} 段になりますが、${target} では ${limit} 段までです。`,
      `最も深い経路は ${path} です。関数をいくつかまとめてください。`,
    ],
  }),
  "statement-too-long": (target: string, limit: number) => ({
    en: [
      `This does not fit in one of ${target}'s lines of ${limit} characters.`,
      "Split its string into shorter ones.",
    ],
    ja: [`${target} の 1 行 (${limit} 文字) に収まりません。`, "文字列を短く分けてください。"],
  }),
  "two-led-arrays": (first: string) => ({
    en: [
      `The board sends colours from the start of its one array, and "${first}" is there already.`,
      `Copy the colours into "${first}" and send that.`,
    ],
    ja: [
      `本体は配列の先頭から色を送りますが、そこにはすでに「${first}」があります。`,
      `色を「${first}」に写してから送ってください。`,
    ],
  }),
  recursion: (name: string, target: string, depth: number) => ({
    en: [
      `"${name}" is recursive. On ${target}, ${depth} recursive calls may be open at once.`,
      "Deeper than that, the board stops with an error. A loop has no such limit.",
    ],
    ja: [
      `「${name}」は再帰しています。${target} で安全な再帰の深さは ${depth} 段です。`,
      "それより深いと本体がエラーで止まります。ループにはこの制限はありません。",
    ],
  }),
  "out-of-room": (name: string, needed: string, capacity: number) => ({
    en: [
      `"${name}" needs room for ${needed} here, and has room for ${capacity}.`,
      "Make it or the other arrays shorter. build --stats shows what takes the cells.",
    ],
    ja: [
      `「${name}」にはここで ${needed} 個分の場所が必要ですが、${capacity} 個分しかありません。`,
      "これかほかの配列を短くしてください。配列の使われ方は build --stats で分かります。",
    ],
  }),
});
