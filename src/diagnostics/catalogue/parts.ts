import { defineMessages, type Phrases } from "../message.ts";

/** Naming the slots of a program that has parts. */
export const partMessages = defineMessages({
  "bad-slots": (value: string) => ({
    en: [
      `The slots cannot be "${value}".`,
      "Write them as 0-3, 2 or 1,100-103: numbers from 0 to 227, each named once.",
    ],
    ja: [
      `スロットに「${value}」は指定できません。`,
      "0-3、2、1,100-103 のように書いてください。番号は 0 から 227 までで、同じ番号は 1 回だけです。",
    ],
  }),
  "board-lacks-slot": (slot: number, firmware: string, known: string) => ({
    en: [`Firmware ${firmware} has no slot ${slot}.`, `Its slots are ${known}. Those from 100 need an EEPROM.`],
    ja: [
      `ファームウェア ${firmware} にスロット ${slot} はありません。`,
      `使えるスロットは ${known} です。100 以降には EEPROM が必要です。`,
    ],
  }),
  "too-few-slots": (parts: number, slots: number) => ({
    en: [`There are ${parts} parts, and --slots names only ${slots}.`, "Name a slot for each part, in order."],
    ja: [
      `パートは ${parts} 個ありますが、--slots のスロットは ${slots} 個だけです。`,
      "パートごとのスロットを順に指定してください。",
    ],
  }),
});

export const partWords = {
  slotsHelp: {
    en: "the slots that the program may use, such as 0-3; it starts in the first",
    ja: "プログラムが使ってよいスロット (0-3 など)。最初のスロットから始まる",
  },
  lintSlotsHelp: {
    en: "check the files as the parts of one program, in these slots",
    ja: "ファイルを 1 つのプログラムのパートとして、このスロットに置いて調べる",
  },
  inSlot: (name: string, slot: number) => ({ en: `${name} (slot ${slot})`, ja: `${name} (スロット ${slot})` }),
} satisfies Phrases;
