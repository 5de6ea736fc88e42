import { defineMessages } from "../message.ts";

const absent = (name: string, english: string, japanese: string) =>
  ({ en: [`The board has no ${name}.`, english], ja: [`IchigoJam では ${name} は使えません。`, japanese] }) as const;

/** Calls of JavaScript's library that a board lacks, and calls of the board that a firmware lacks. */
export const libraryMessages = defineMessages({
  "use-print": (name: string) =>
    absent(
      name,
      'Use print from "ichigo/board": print("SCORE ", score)',
      '"ichigo/board" の print を使います: print("SCORE ", score)',
    ),
  "use-input": (name: string) =>
    absent(
      name,
      'Read a number with input("HOW MANY?"), or a key with inkey().',
      '数は input("ｲｸﾂ?")、キーは inkey() で読み取ります。',
    ),
  "use-wait": (name: string) =>
    absent(
      name,
      "Pause with wait(60), which is a second, and measure time with tick().",
      "待つには wait(60) (1 秒)、時間を測るには tick() を使います。",
    ),
  "use-random": (name: string) =>
    absent(
      name,
      'Use random from "ichigo/board": random(6) gives 0 to 5.',
      '"ichigo/board" の random を使います。random(6) は 0〜5 です。',
    ),
  "use-trunc": (name: string) =>
    absent(
      name,
      "Numbers are whole, and / already rounds towards 0: write a / b or Math.trunc(a / b).",
      "数はすべて整数で、/ は 0 に向かって切り捨てます。a / b か Math.trunc(a / b) と書いてください。",
    ),
  "use-whole-maths": (name: string) =>
    absent(
      name,
      'Use whole numbers: multiply, or look the answer up in a const array. From 1.4, "ichigo/board" has sin and cos.',
      '整数のかけ算にするか、答えを const の配列に入れておきます。1.4 からは "ichigo/board" に sin と cos があります。',
    ),
  "use-int16array": (name: string) =>
    absent(name, "Keep the numbers in an array: new Int16Array(10).", "数は配列に入れます: new Int16Array(10)"),
  "use-loop": (name: string) =>
    absent(
      `.${name}()`,
      "Write a loop: for (const item of items) { ... }",
      "ループで書いてください: for (const item of items) { ... }",
    ),
  "use-formats": (name: string) =>
    absent(
      `.${name}()`,
      "Format as you print, with dec(n, 3), hex(n, 2) or chr(65). Read a string with text[i].",
      "表示するときに dec(n, 3)、hex(n, 2)、chr(65) で整えます。文字は text[i] で取り出せます。",
    ),
  "fixed-length": (name: string) => ({
    en: [
      `An array's length is fixed, so there is no .${name}`,
      "Make room for the most you need, and count: const items = new Int16Array(10); items[count++] = x;",
    ],
    ja: [
      `配列の長さは変えられないので、.${name} は使えません。`,
      "最大の長さで作り、個数は変数で数えます: const items = new Int16Array(10); items[count++] = x;",
    ],
  }),
  "not-on-board": (name: string) =>
    absent(
      name,
      'There are Math.abs, min, max, sign and trunc, and the functions of "ichigo/board".',
      '使えるのは Math.abs、min、max、sign、trunc と、"ichigo/board" の関数です。',
    ),
  "needs-firmware": (what: string, first: string, target: string) => ({
    en: [
      `${what} needs firmware ${first} or later, and this build is for ${target}.`,
      `Build with --target ${first}, or test TARGET around it so that older builds leave it out.`,
    ],
    ja: [
      `${what} にはファームウェア ${first} 以降が必要ですが、ビルド先は ${target} です。`,
      `--target ${first} でビルドするか、TARGET を調べる if で囲んで古いビルドから外してください。`,
    ],
  }),
  "bad-board-argument": (what: string) => ({
    en: [`No firmware takes ${what}.`, "The function's comment in your editor, and docs/language.md, give its values."],
    ja: [
      `${what} は、どのファームウェアでも使えません。`,
      "使える値は、エディターに出る関数の説明で確かめてください。",
    ],
  }),
  "bad-tune": (position: number) => ({
    en: [
      `Character ${position} of the tune is not music.`,
      "A tune holds A to G, R, N, O, L, T, digits and + # - . < > $",
    ],
    ja: [
      `曲の ${position} 文字目は MML ではありません。`,
      "使えるのは A〜G、R、N、O、L、T、数字と + # - . < > $ です。",
    ],
  }),
});
