import { defineMessages } from "../message.ts";

export const nativeWords = {
  noNative: { en: "build @native functions as BASIC", ja: "@native の関数も BASIC にする" },
};

export const nativeMessages = defineMessages({
  "native-cannot-print": () => ({
    en: [
      "Machine code cannot print, and this line is part of a @native function or of one that it calls.",
      "Return the value and print it in a function that is not @native, or poke the characters to SCREEN.",
    ],
    ja: [
      "この行は @native の関数か、そこから呼ばれる関数の中にありますが、マシン語からは表示できません。",
      "値を返して @native でない関数で表示するか、SCREEN に poke で文字を書き込んでください。",
    ],
  }),
  "native-cannot-do": (name: string) => ({
    en: [
      `Machine code cannot call ${name}, and this line is part of a @native function or of one that it calls.`,
      "Move the call to a function that is not @native, before or after the call of this one.",
    ],
    ja: [
      `この行は @native の関数か、そこから呼ばれる関数の中にありますが、マシン語からは ${name} を呼べません。`,
      "@native でない関数に移して、この関数を呼ぶ前か後に実行してください。",
    ],
  }),
  "native-cannot-ask": (name: string) => ({
    en: [
      `Machine code cannot call ${name}, and this line is part of a @native function or of one that it calls.`,
      "Call it in a function that is not @native, and pass the value in as an argument or in an array.",
    ],
    ja: [
      `この行は @native の関数か、そこから呼ばれる関数の中にありますが、マシン語からは ${name} を呼べません。`,
      "@native でない関数で呼び、その値を引数か配列で渡してください。",
    ],
  }),
  "native-cannot-make": () => ({
    en: [
      "Machine code cannot make an object while a function that calls itself is holding others of its kind.",
      "Make the objects beforehand, use a loop in place of the recursion, or take @native off.",
    ],
    ja: [
      "自分自身を呼ぶ関数が同じ種類のオブジェクトを持っている間は、マシン語でオブジェクトを作れません。",
      "オブジェクトを先に作っておくか、再帰をループに変えるか、@native を外してください。",
    ],
  }),
  "native-screen-size": () => ({
    en: [
      "In machine code charAt takes the screen to be 32 by 24, but this program may change its size.",
      "Read the cell with `peek(SCREEN + y * width + x)`, where width is the screen's at that time.",
    ],
    ja: [
      "マシン語の charAt は画面を 32×24 として扱いますが、このプログラムは画面の大きさを変えることがあります。",
      "`peek(SCREEN + y * width + x)` で読んでください。width はそのときの画面の幅です。",
    ],
  }),
  "native-stack": (name: string, bytes: number, limit: number) => ({
    en: [
      `As machine code "${name}" needs ${bytes} bytes of stack, and only ${limit} are safe.`,
      "Nest its calls less deeply, or put @native on the inner functions alone.",
    ],
    ja: [
      `「${name}」をマシン語にするとスタックが ${bytes} バイト要りますが、安全に使えるのは ${limit} バイトです。`,
      "呼び出しを浅くするか、内側の関数だけに @native を付けてください。",
    ],
  }),
  "native-recursion": (name: string, depth: number) => ({
    en: [
      `"${name}" calls itself. As machine code it has stack for about ${depth} levels.`,
      "Deeper than that, the program stops with Stack overflow.",
    ],
    ja: [
      `「${name}」は自分自身を呼びます。マシン語では、スタックはおよそ ${depth} 段分です。`,
      "それより深くなると、プログラムは Stack overflow で止まります。",
    ],
  }),
  "native-too-long": (limit: number) => ({
    en: [
      `The machine code is kept in one piece, and would take more than the ${limit} bytes that there is room for.`,
      "Put @native on fewer functions.",
    ],
    ja: [
      `マシン語はひとまとまりで置きますが、使える ${limit} バイトを超えます。`,
      "@native を付ける関数を減らしてください。",
    ],
  }),
  "native-too-many-shared": () => ({
    en: [
      "Machine code and BASIC share more variables than the board has letters.",
      "Keep some of the module's variables in an Int16Array, or put @native on fewer functions.",
    ],
    ja: [
      "マシン語と BASIC で共有する変数が、本体の変数 (A〜Z) より多くなります。",
      "モジュールの変数の一部を Int16Array に入れるか、@native を付ける関数を減らしてください。",
    ],
  }),
  "native-other-processor": (target: string) => ({
    en: [`${target} runs on a RISC-V processor, so the @native functions are built as BASIC.`],
    ja: [`${target} の CPU は RISC-V なので、@native の関数は BASIC になります。`],
  }),
  "native-too-old": (target: string) => ({
    en: [`Machine code needs firmware 1.1, so for ${target} the @native functions are built as BASIC.`],
    ja: [`マシン語にはファームウェア 1.1 以降が必要なので、${target} では @native の関数は BASIC になります。`],
  }),
  "native-turned-off": () => ({
    en: ["Machine code is turned off, so the @native functions are built as BASIC."],
    ja: ["マシン語を使わない指定なので、@native の関数は BASIC になります。"],
  }),
});
