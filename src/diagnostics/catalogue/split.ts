import { defineMessages } from "../message.ts";

/** Why a program cannot be cut into parts, and the saved value. */
export const splitMessages = defineMessages({
  "too-large-for-slots": (bytes: number, slots: string, most: number) => ({
    en: [
      `The program takes ${bytes} bytes in one piece, and does not fit in slots ${slots}.`,
      `Each slot holds a little less than the board, since the parts must be joined. Make the program shorter, or name more slots: an EEPROM adds those from 100, and up to ${most} are used.`,
    ],
    ja: [
      `プログラムは分けずに数えて ${bytes} バイトあり、スロット ${slots} には収まりません。`,
      `パートをつなぐ分だけ、1 スロットに入る量は本体より少なくなります。プログラムを短くするか、スロットを増やしてください。EEPROM があれば 100 以降も使えます (${most} 個まで)。`,
    ],
  }),
  "split-word": (word: string) => ({
    en: [
      `The program cannot be split, because ${word} here would act on one of its parts.`,
      "Leave it out, or name the slot that LRUN is to run. In TypeScript, saveValue keeps a number.",
    ],
    ja: [
      `ここの ${word} は分けたパートの 1 つに働いてしまうので、プログラムを分けられません。`,
      "取り除くか、LRUN ならスロット番号を書いてください。TypeScript では saveValue で数を保存できます。",
    ],
  }),
  "split-loop": () => ({
    en: [
      "The program cannot be split: this FOR loop is too long for one slot, and its bounds change each time they are read.",
      "Put the bounds in variables before the loop.",
    ],
    ja: [
      "この FOR ループは 1 スロットに収まらず、範囲が読むたびに変わるので、プログラムを分けられません。",
      "ループの前で、範囲を変数に入れてください。",
    ],
  }),
  "split-call": () => ({
    en: [
      "The program cannot be split: what is called here is too long for one slot, and no variable is free to hold the way back.",
      "Leave a few letters or array cells unused, keep CLV out of subroutines, or make the subroutine shorter.",
    ],
    ja: [
      "ここで呼ぶ処理は 1 スロットに収まらず、戻り先を覚えておく変数も残っていないので、プログラムを分けられません。",
      "使わない変数か配列をいくつか残す、サブルーチンの中で CLV を使わない、処理を短くする、のどれかを試してください。",
    ],
  }),
  "split-program-area": () => ({
    en: [
      "The program cannot be split, because this writes to the program area, which is replaced whenever the part changes.",
      "Keep the data in an array, or in WRITABLE_GLYPHS.",
    ],
    ja: [
      "ここはプログラム領域に書き込みますが、パートが変わるたびに消えてしまうので、プログラムを分けられません。",
      "データは配列か WRITABLE_GLYPHS に置いてください。",
    ],
  }),
  "split-hazard": (kind: "numbers" | "text" | "stacks" | "unclear") => {
    const [en, ja] = {
      numbers: ["depends on line numbers, which change", "は行番号に頼っていますが、分けると行番号が変わる"],
      text: [
        "depends on where the program's text stands, which changes",
        "はプログラムの文字の位置に頼っていますが、分けると位置が変わる",
      ],
      stacks: ["may meet a FOR or a GOSUB other than its own", "は対応しない FOR や GOSUB と組になることがある"],
      unclear: [
        "has a mistake, or reads differently on other firmware",
        "には誤りがあるか、ファームウェアによって読み方が違う",
      ],
    }[kind];
    return {
      en: [
        `The listing cannot be split safely, because this line ${en}.`,
        "Rewrite the line, or split the listing yourself with LRUN and check the parts with `ichigo lint --slots`.",
      ],
      ja: [
        `この行${ja}ため、リストを安全に分けられません。`,
        "この行を書き直すか、LRUN で自分で分けて `ichigo lint --slots` で確かめてください。",
      ],
    };
  },
  "saving-needs-slot": () => ({
    en: [
      "A saved value is kept in the program's own slot, and this program names none.",
      "Put /** @slots 0 */ at the top of the file. The program then replaces what slot 0 holds.",
    ],
    ja: [
      "保存する値はプログラム自身のスロットに入りますが、このプログラムはスロットを指定していません。",
      "ファイルの先頭に /** @slots 0 */ と書いてください。スロット 0 の内容はこのプログラムに置き換わります。",
    ],
  }),
});
