import type { Phrases, Text } from "../message.ts";

export const gameTitles = {
  ososugi: { en: "Ososugi", ja: "おそ杉さんゲーム" },
  puzzle: { en: "The operator puzzle", ja: "演算パズル" },
} satisfies Phrases;

/** A bundled game's goal and keys, in rows that fit the side panel. */
export const GAME_HINTS: ReadonlyMap<string, Text> = new Map([
  [
    "ososugi",
    {
      en: `Open every
cell but the 6
brothers'.
A number says
how many are
next to it.

タテ  row
ヨコ  column
Enter after
      each`,
      ja: `6 人の兄弟を
さけて、ほかの
全員に聞けたら
勝ち。
数字はまわりの
兄弟の数。

タテ 左の番号
ヨコ 上の番号
入力したら
Enter`,
    },
  ],
  [
    "puzzle",
    {
      en: `Clear panels
by making a
true sum, such
as [1+2=3].
A wrong one
turns gray.

Arrows move
Z, X   + - * /
Space  confirm`,
      ja: `[1+2=3] など
正しい式を
作って消そう。
まちがえると
灰色になる。

矢印   移動
Z, X   記号
Space  決定`,
    },
  ],
]);
