// Putting a program in slots, and reading slots out.
import { defineMessages, type Phrases } from "../message.ts";

/** "slot 3", or "slots 0-3". */
export function slotsNamed(slots: string): string {
  return `${/^\d+$/.test(slots) ? "slot" : "slots"} ${slots}`;
}

/** Each error has a heading in docs/flashing.md. */
export const installMessages = defineMessages({
  "slots-occupied": (slots: string, titles: readonly string[]) => ({
    en: [
      `The program needs slots that are in use: ${slots}.`,
      [...titles, "Add --force to replace them; each is backed up first. Or choose others with --slots."].join("\n"),
    ],
    ja: [
      `プログラムに必要なスロットが使用中です: ${slots}`,
      [
        ...titles,
        "置き換えるなら --force を付けてください。先にバックアップします。--slots で別のスロットも選べます。",
      ].join("\n"),
    ],
  }),
  "slot-not-kept": (slot: number) => ({
    en: [
      `Slot ${slot} does not keep what is saved in it.`,
      "Some firmware cannot save at all, or not in this slot. Try SAVE on the board, or choose other slots.",
    ],
    ja: [
      `スロット ${slot} に保存した内容が残りません。`,
      "保存できないファームウェアや、このスロットを使えないものがあります。本体で SAVE を試すか、別のスロットを選んでください。",
    ],
  }),
  "eeprom-not-kept": (slot: number) => ({
    en: [
      `No EEPROM keeps slot ${slot}.`,
      "Slots from 100 need a chip of 32 Kbit or more. Check that it is there, its wires, and its write protection.",
    ],
    ja: [
      `EEPROM のスロット ${slot} に保存できません。`,
      "100 以降のスロットには 32 Kbit 以上の EEPROM が必要です。チップ、配線、書き込み禁止の設定を確かめてください。",
    ],
  }),
  "slots-alias": (slot: number, twin: number) => ({
    en: [
      `Slots ${slot} and ${twin} are the same memory in this EEPROM.`,
      "The chip is too small. One of 32 Kbit has only slots 100-103, and one of 64 Kbit 100-107.",
    ],
    ja: [
      `この EEPROM では、スロット ${slot} と ${twin} が同じ場所です。`,
      "容量が足りません。32 Kbit のチップは 100-103、64 Kbit は 100-107 までです。",
    ],
  }),
  "slots-empty": (slots: string) => ({
    en: [`Slots ${slots} are all empty.`, "FILES on the board shows which slots are in use."],
    ja: [`スロット ${slots} はすべて空です。`, "本体で FILES と打つと、使用中のスロットがわかります。"],
  }),
  "slots-need-image": () => ({
    en: ["Several slots fit only in an image.", "Give --out a name that ends in .img, or read one slot with --slot."],
    ja: [
      "複数のスロットはイメージにしか保存できません。",
      "--out を .img で終わる名前にするか、--slot で 1 つずつ読んでください。",
    ],
  }),
  "slot-is-data": (file: string, slot: number) => ({
    en: [`What ${file} has for slot ${slot} is not BASIC lines. It is taken byte for byte, as data or machine code.`],
    ja: [`${file} のスロット ${slot} の分は BASIC の行ではありません。データかマシン語として、そのまま扱います。`],
  }),
  "value-not-kept": (slot: number) => ({
    en: [`Slot ${slot} held another build, so the saved value starts afresh.`],
    ja: [`スロット ${slot} にあったのは別のビルドなので、保存されていた値は引き継ぎません。`],
  }),
});

/** What the commands and the page say when nothing is wrong. */
export const installWords = {
  slot: (slot: number) => ({ en: `Slot ${slot}`, ja: `スロット ${slot}` }),
  untitled: { en: "data or machine code", ja: "データかマシン語" },
  takesSlots: (slots: string) => ({
    en: `The program goes in slots ${slots}.`,
    ja: `プログラムをスロット ${slots} に書き込みます。`,
  }),
  willReplace: { en: "This replaces:", ja: "次のスロットを置き換えます:" },
  willBackUp: { en: "Each is backed up first.", ja: "先にバックアップを取ります。" },
  goOn: { en: "Go on? [y/N] ", ja: "続けますか? [y/N] " },
  backedUp: (slot: number, name: string, file: string) => ({
    en: `Slot ${slot} of ${name} is kept in ${file}`,
    ja: `${name} のスロット ${slot} を ${file} に保存しました`,
  }),
  done: (written: string, right: string, first: number) => ({
    en: `${written && `Slots written and checked: ${written}. `}${right && `Slots that were right already: ${right}. `}LRUN${first} starts the program.`,
    ja: `${written && `スロット ${written} に書き込み、照合しました。`}${right && `スロット ${right} は書き込み済みでした。`}LRUN${first} で起動できます。`,
  }),
  pulled: (slots: string, file: string) => ({
    en: `Read ${slotsNamed(slots)} into ${file}. To put them back: ichigo flash ${file} --slots ${slots}`,
    ja: `スロット ${slots} を ${file} に保存しました。戻すには: ichigo flash ${file} --slots ${slots}`,
  }),
  pullHelp: {
    en: "read these slots into one image; all means the board's own",
    ja: "これらのスロットを 1 つのイメージに読み出す。all は本体の全スロット",
  },
} satisfies Phrases;

/** For a board's screen, which has 32 columns and, of Japanese, only half-width katakana. */
export const installComments = defineMessages({
  "needs-installing": (slots: string, name: string) => ({
    en: [
      `This program needs ${slotsNamed(slots)}.\nInstalling ERASES what is there. FILES shows you that.`,
      `To install, type the same line with this after the last /\n${name}`,
    ],
    ja: [
      `ｽﾛｯﾄ ${slots} ｦ ﾂｶｳ ﾌﾟﾛｸﾞﾗﾑ ﾃﾞｽ\nｲﾝｽﾄｰﾙ ｽﾙﾄ ｿﾉ ﾅｶﾐ ﾊ ｷｴﾏｽ\nﾅｶﾐ ﾊ FILES ﾃﾞ ﾐﾗﾚﾏｽ`,
      `ｲﾝｽﾄｰﾙ ｽﾙﾆﾊ ｻｲｺﾞ ﾉ / ﾉ ｱﾄ ｦ ｺﾚ ﾆ ｶｴﾃ ﾓｳｲﾁﾄﾞ\n${name}`,
    ],
  }),
  "nothing-to-install": () => ({
    en: ["This program needs no slots.", "Leave out .install"],
    ja: ["ｽﾛｯﾄ ｦ ﾂｶﾜﾅｲ ﾌﾟﾛｸﾞﾗﾑ ﾃﾞｽ", ".install ﾊ ｲﾘﾏｾﾝ"],
  }),
  installed: () => ({ en: ["Installed. Type RUN"], ja: ["ｲﾝｽﾄｰﾙ ｼﾏｼﾀ. RUN ﾃﾞ ｽﾀｰﾄ"] }),
  "not-installed": () => ({ en: ["NOT installed. Fetch it again."], ja: ["ｼｯﾊﾟｲ ｼﾏｼﾀ. ﾓｳｲﾁﾄﾞ ﾄﾞｳｿﾞ"] }),
  "menu-slots": () => ({ en: ["* is installed in slots"], ja: ["* ﾊ ｽﾛｯﾄ ﾆ ｲﾝｽﾄｰﾙ ｼﾏｽ"] }),
});
