import { defineMessages } from "../message.ts";

/** The flags and folders that wire up a run. The page needs none of these. */
export const wiringMessages = defineMessages({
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
  "slot-image-too-large": (path: string, bytes: number, room: number) => ({
    en: [
      `"${path}" has ${bytes} bytes, and a slot holds ${room}.`,
      "Give --slot a program or an image that fits one slot.",
    ],
    ja: [
      `「${path}」は ${bytes} バイトですが、スロットに入るのは ${room} バイトです。`,
      "--slot には 1 スロットに収まるプログラムかイメージを指定してください。",
    ],
  }),
  "slot-filled-twice": (slot: number, first: string, second: string) => ({
    en: [`"${first}" and "${second}" would both fill slot ${slot}.`, "Give each slots of its own."],
    ja: [`「${first}」と「${second}」が同じスロット ${slot} に入ります。`, "別々のスロットを指定してください。"],
  }),
  "slot-folder-unreadable": (folder: string, cause: string) => ({
    en: [`Cannot read the folder "${folder}" (${cause}).`, "Give --slot-folder a folder, or a name for a new one."],
    ja: [
      `フォルダー「${folder}」を読めません (${cause})。`,
      "--slot-folder には、フォルダーか、新しいフォルダーの名前を指定してください。",
    ],
  }),
  "slot-folder-foreign": (folder: string, mark: string) => ({
    en: [
      `"${folder}" holds files, but no ${mark} that this version can read.`,
      "Give a new or empty folder. After one run, you can copy files such as slot-0.img into it.",
    ],
    ja: [
      `「${folder}」にはファイルがありますが、このバージョンで読める ${mark} がありません。`,
      "新しいフォルダーか空のフォルダーを指定してください。1 回実行したあとなら、slot-0.img などをそこへコピーできます。",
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
