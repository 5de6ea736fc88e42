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
    en: [
      `The board has no slot ${slot}.`,
      `With firmware ${firmware} its slots are ${known}. Those from 100 need an EEPROM.`,
    ],
    ja: [
      `本体にスロット ${slot} はありません。`,
      `ファームウェア ${firmware} で使えるスロットは ${known} です。100 以降には EEPROM が必要です。`,
    ],
  }),
  "too-few-slots": (parts: number, slots: number) => ({
    en: [`There are ${parts} parts, and --slots names only ${slots}.`, "Name a slot for each part, in order."],
    ja: [
      `パートは ${parts} 個ありますが、--slots のスロットは ${slots} 個だけです。`,
      "パートごとのスロットを順に指定してください。",
    ],
  }),
  "parts-for-slots": (file: string, slots: string) => ({
    en: [`The parts in "${file}" were made for slots ${slots}.`, "Leave out --slots, or build the program again."],
    ja: [`「${file}」のパートはスロット ${slots} 用です。`, "--slots を外すか、プログラムをビルドし直してください。"],
  }),
  "parts-as-they-are": (file: string) => ({
    en: [
      `"${file}" holds the parts of one program, which jump to each other's lines.`,
      "Rewrite the program that they were built from, or pick one part, as in --program 1.",
    ],
    ja: [
      `「${file}」には 1 つのプログラムのパートが入っていて、たがいの行へジャンプします。`,
      "元のプログラムを書き換えるか、--program 1 のようにパートを 1 つ選んでください。",
    ],
  }),
  "parts-need-files": (parts: number) => ({
    en: [
      `The keys for ${parts} parts cannot go into one stream: each part would erase the one before.`,
      "Give --out a file or a folder, or use --format image.",
    ],
    ja: [
      `${parts} 個のパートの入力を 1 つの出力にはできません。後のパートが前のパートを消してしまいます。`,
      "--out にファイルかフォルダーを指定するか、--format image を使ってください。",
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
  howToInstall: (name: string, slots: string, first: number) => ({
    en: `${name} lives in slots ${slots}. flash puts it there; or enter each part and SAVE it in its slot, then type LRUN ${first}.`,
    ja: `${name} はスロット ${slots} を使います。flash で書き込むか、各パートを入力してそのスロットに SAVE し、LRUN ${first} と入力してください。`,
  }),
  removed: (named: string) => ({
    en: `Removed what an earlier build left: ${named}`,
    ja: `前のビルドの残りを削除しました: ${named}`,
  }),
} satisfies Phrases;
