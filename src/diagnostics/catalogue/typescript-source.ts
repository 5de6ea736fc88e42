import { defineMessages } from "../message.ts";

/** A TypeScript program's files, and TypeScript's own errors. */
export const sourceMessages = defineMessages({
  "syntax-error": (english: string, japanese: string, code: number) => ({
    en: [`${english} (TS${code})`, "Look for a missing bracket, quote or comma here or just before."],
    ja: [`${japanese} (TS${code})`, "ここか少し前に、かっこ、引用符、カンマの抜けがないか確かめてください。"],
  }),
  "type-error": (english: string, japanese: string, code: number) => ({
    en: [`${english} (TS${code})`, "This is TypeScript's own check, in strict mode. Make the names and types agree."],
    ja: [`${japanese} (TS${code})`, "TypeScript の型チェック (strict) によるエラーです。名前と型を確かめてください。"],
  }),
  "import-not-found": (path: string) => ({
    en: [`There is no file "${path}" to import.`, "Check the path. It starts from the folder of this file."],
    ja: [
      `import するファイル「${path}」がありません。`,
      "パスを確かめてください。このファイルのフォルダーが基準です。",
    ],
  }),
  "import-unsupported": (name: string) => ({
    en: [`"${name}" cannot be imported on a board.`, 'Import from "ichigo/board", or from a file such as "./maze.ts".'],
    ja: [
      `「${name}」は IchigoJam では import できません。`,
      '"ichigo/board" か、"./maze.ts" のような自分のファイルを指定してください。',
    ],
  }),
  "import-missing": (name: string) => ({
    en: [`${name} has not been imported.`, `Add at the top: import { ${name} } from "ichigo/board";`],
    ja: [`${name} が import されていません。`, `先頭に追加してください: import { ${name} } from "ichigo/board";`],
  }),
  "source-too-large": (path: string) => ({
    en: [`The program in "${path}" is far too large.`, "A board holds 1,024 bytes: a hundred or two short lines."],
    ja: [`「${path}」のプログラムは大きすぎます。`, "本体に入るのは 1,024 バイト、短い行で 100〜200 行ほどです。"],
  }),
  "nested-too-deeply": (limit: number) => ({
    en: [`The program is nested more than ${limit} levels deep.`, "Split the long expression, chain or switch."],
    ja: [`入れ子が ${limit} 段を超えています。`, "長い式や else if、switch をいくつかに分けてください。"],
  }),
  "unsupported-here": () => ({
    en: [
      "This cannot be translated for the board.",
      "Remove any cast, any or @ts-ignore that hides a type error here.",
    ],
    ja: ["ここは IchigoJam 用に変換できません。", "型エラーを隠している as、any、@ts-ignore があれば外してください。"],
  }),
  "more-refusals": (shown: number) => ({
    en: [`Only the first ${shown} errors are shown.`, "Fix these and build again."],
    ja: [`最初の ${shown} 件のエラーだけを表示しました。`, "これらを直してから、もう一度ビルドしてください。"],
  }),
  "too-intricate": () => ({
    en: [
      "Working out what this program does takes too many steps.",
      "It is far more than a board holds. Make it shorter, or pass fewer different things to its functions.",
    ],
    ja: [
      "このプログラムは、調べるのに手数がかかりすぎます。",
      "本体に入る量を大きく超えています。短くするか、関数に渡すものの種類を減らしてください。",
    ],
  }),
});
