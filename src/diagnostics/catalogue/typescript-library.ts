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
      'Read a number with input("HOW MANY?"), a line with inputLine(), or a key with inkey().',
      '数は input("ｲｸﾂ?")、文字列は inputLine()、キーは inkey() で読み取ります。',
    ),
  "use-wait": (name: string) =>
    absent(
      name,
      "Pause with wait(60), which is a second, and measure time with tick().",
      "待つには wait(60) (1 秒)、時間を測るには tick() を使います。",
    ),
  "use-whole-maths": (name: string) =>
    absent(
      name,
      'Look the answer up in a const array of whole numbers. There is Math.floor(Math.sqrt(n)), and from 1.4 "ichigo/board" has sin and cos.',
      '答えを整数にして const の配列に入れておきます。Math.floor(Math.sqrt(n)) は使えます。1.4 からは "ichigo/board" に sin と cos があります。',
    ),
  "use-loop": (name: string) =>
    absent(
      `.${name}()`,
      "Write a loop: for (const item of items) { ... }",
      "ループで書いてください: for (const item of items) { ... }",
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
  "use-int16array": (name: string) =>
    absent(
      name,
      "Use a plain array, an Int16Array or a Uint8Array.",
      "ふつうの配列か、Int16Array、Uint8Array を使ってください。",
    ),
  "not-on-board": (name: string) =>
    name.endsWith("isNaN")
      ? absent(
          name,
          "Number and parseInt give 0 for text that is no number. Test for that, or look at the text.",
          "数でない文字列には、Number と parseInt は 0 を返します。0 かどうかを調べるか、文字列を調べてください。",
        )
      : absent(name, "docs/language.md lists what there is.", "使えるものは docs/language.md にあります。"),
});
