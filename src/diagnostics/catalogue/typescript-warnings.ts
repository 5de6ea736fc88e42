import { defineMessages } from "../message.ts";

/** What builds, but will not do what it says. */
export const warningMessages = defineMessages({
  "number-wraps": (meant: number, held: number) => ({
    en: [
      `${meant} does not fit the board's numbers, and becomes ${held}.`,
      "They run from -32768 to 32767. Use a smaller number, or do the work in several steps.",
    ],
    ja: [
      `${meant} は IchigoJam の数に収まらず、${held} になります。`,
      "使えるのは -32768〜32767 です。小さい数にするか、何回かに分けてください。",
    ],
  }),
  "no-such-hardware": (what: string, board: string, working: string) => ({
    en: [`${what} does not work on ${board}.`, working ? `There it takes ${working}.` : "Build for another board."],
    ja: [
      `${what} は ${board} では動きません。`,
      working ? `使える値は ${working} です。` : "別の機種向けにビルドしてください。",
    ],
  }),
});
