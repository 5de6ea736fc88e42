import { defineMessages } from "../message.ts";

/** The emulator's inputs, slots and devices. */
export const deviceMessages = defineMessages({
  "unknown-input": (name: string, known: string) => ({
    en: [`There is no input "${name}".`, `Use one of: ${known}. A device has inputs once it is attached.`],
    ja: [`「${name}」という入力はありません。`, `使える入力: ${known}。デバイスの入力は、つないでから使えます。`],
  }),
  "bad-input-value": (name: string, value: string, least: number, most: number, whole: boolean) => ({
    en: [`${name} cannot be ${value}.`, `Give a ${whole ? "whole " : ""}number from ${least} to ${most}.`],
    ja: [
      `${name} に ${value} は指定できません。`,
      `${least} から ${most} までの${whole ? "整" : ""}数を指定してください。`,
    ],
  }),
  "unknown-device-option": (device: string, option: string, known: string) => ({
    en: [`${device} has no option "${option}".`, `Use one of: ${known}.`],
    ja: [`${device} に「${option}」という設定はありません。`, `次のどれかを指定してください: ${known}`],
  }),
  "bad-device-option": (name: string, value: string, choices: string) => ({
    en: [`${name} cannot be ${value}.`, `Use one of: ${choices}.`],
    ja: [`${name} に ${value} は指定できません。`, `次のどれかを指定してください: ${choices}`],
  }),
  "device-clash": (device: string, other: string) => ({
    en: [`${device} would answer at the same address as ${other}.`, "Give it another address, or leave it out."],
    ja: [`${device} のアドレスが ${other} と重なります。`, "別のアドレスを指定するか、片方を外してください。"],
  }),
  "no-slot-to-fill": (slot: number, firmware: string, lastOwn: number, lastInEeprom: number) => ({
    en: [
      `There is no slot ${slot} on firmware ${firmware}.`,
      `The board has 0 to ${lastOwn}, and the EEPROM 100 to ${lastInEeprom}.`,
    ],
    ja: [
      `ファームウェア ${firmware} にスロット ${slot} はありません。`,
      `本体は 0〜${lastOwn}、EEPROM は 100〜${lastInEeprom} です。`,
    ],
  }),
  "bad-form": (flag: string, value: string, form: string, example: string) => ({
    en: [`${flag} cannot be "${value}".`, `Write ${form}, as in ${flag} ${example}.`],
    ja: [`${flag} に「${value}」は指定できません。`, `${form} の形で書いてください。例: ${flag} ${example}`],
  }),
  "pages-folder-missing": (folder: string) => ({
    en: [
      `MixJuice's pages cannot come from "${folder}", which is no folder.`,
      "Give a folder with a file for each page.",
    ],
    ja: [
      `「${folder}」はフォルダーではないため、MixJuice のページを読めません。`,
      "ページごとのファイルを入れたフォルダーを指定してください。",
    ],
  }),
  "slot-folder-foreign": (folder: string, mark: string) => ({
    en: [
      `"${folder}" holds files, but no ${mark} that this version can read.`,
      "To keep slots, give a new or empty folder.",
    ],
    ja: [
      `「${folder}」にはファイルがありますが、このバージョンで読める ${mark} がありません。`,
      "スロットの保存先には、新しいフォルダーか空のフォルダーを指定してください。",
    ],
  }),
  "slot-folder-size": (folder: string, bytes: number) => ({
    en: [
      `The slots in "${folder}" are not of ${bytes} bytes, as this board's are.`,
      "Give each kind of board its own folder.",
    ],
    ja: [
      `「${folder}」のスロットは、この本体の大きさ (${bytes} バイト) と違います。`,
      "本体の種類ごとにフォルダーを分けてください。",
    ],
  }),
  "slot-file-foreign": (path: string, bytes: number) => ({
    en: [`"${path}" is not a slot's image, which is a plain file of ${bytes} bytes.`, "Move it out of the folder."],
    ja: [
      `「${path}」はスロットのイメージ (${bytes} バイトの通常のファイル) ではありません。`,
      "フォルダーの外へ移してください。",
    ],
  }),
  "mixjuice-unanswered": (address: string) => ({
    en: [`MixJuice had no page for ${address}.`, "Put a file of that path in the folder given by --mixjuice."],
    ja: [
      `MixJuice に ${address} のページがありませんでした。`,
      "--mixjuice で指定したフォルダーに、そのパスのファイルを置いてください。",
    ],
  }),
});
