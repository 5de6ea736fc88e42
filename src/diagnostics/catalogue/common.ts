import { defineMessages, type Phrases } from "../message.ts";

export const commonMessages = defineMessages({
  "unknown-target": (name: string, known: string) => ({
    en: [`There is no firmware "${name}".`, `Use one of ${known}, or a release such as 1.2.1. ?VER() asks the board.`],
    ja: [
      `「${name}」というファームウェアはありません。`,
      `${known} のどれか、または 1.2.1 のようなリリースを指定してください。本体では ?VER() で確認できます。`,
    ],
  }),
  "bad-number": (flag: string, value: string, least: number, most: number) => ({
    en: [`${flag} cannot be "${value}".`, `Give a whole number from ${least} to ${most}.`],
    ja: [`${flag} に「${value}」は指定できません。`, `${least} から ${most} までの整数を指定してください。`],
  }),
  "bad-choice": (flag: string, value: string, choices: string) => ({
    en: [`${flag} cannot be "${value}".`, `Use one of: ${choices}.`],
    ja: [`${flag} に「${value}」は指定できません。`, `次のどれかを指定してください: ${choices}`],
  }),
  "file-missing": (path: string) => ({
    en: [`There is no file "${path}".`, "Check the name and the folder you are in."],
    ja: [`ファイル「${path}」がありません。`, "名前と、今いるフォルダーを確かめてください。"],
  }),
  "file-unreadable": (path: string, cause: string) => ({
    en: [`Cannot read "${path}" (${cause}).`, "Give a file, not a folder, that you are allowed to read."],
    ja: [`「${path}」を読めません (${cause})。`, "フォルダーではなく、読み取りできるファイルを指定してください。"],
  }),
  "file-too-large": (path: string) => ({
    en: [`"${path}" is over 1 MB.`, "A board holds 1,024 bytes, so this is probably the wrong file."],
    ja: [`「${path}」は 1 MB を超えています。`, "本体に入るのは 1,024 バイトです。ファイルを間違えていませんか。"],
  }),
  "reserved-name": (path: string, device: string) => ({
    en: [`Cannot write "${path}": Windows keeps the name ${device} for a device.`, "Choose another name."],
    ja: [
      `「${path}」には書き込めません。${device} は Windows が機器用に予約している名前です。`,
      "別の名前にしてください。",
    ],
  }),
  "file-unwritable": (path: string, cause: string) => ({
    en: [`Cannot write "${path}" (${cause}).`, "Choose a place that you are allowed to write to, and that has room."],
    ja: [`「${path}」に書き込めません (${cause})。`, "書き込みができて、空きのある場所を指定してください。"],
  }),
  "would-overwrite": (path: string) => ({
    en: [`"${path}" would be overwritten.`, "Choose another name with --out, or add --force to replace it."],
    ja: [`「${path}」を上書きしてしまいます。`, "--out で別の名前にするか、置き換えるなら --force を付けてください。"],
  }),
  "internal-error": (detail: string) => ({
    en: [`ichigo has a bug: ${detail}`, "Please report it with your input. ICHIGO_DEBUG=1 shows where it happened."],
    ja: [`ichigo の不具合です: ${detail}`, "入力を添えて報告してください。ICHIGO_DEBUG=1 で発生箇所を表示します。"],
  }),
});

export const diagnosticWords = {
  error: { en: "error", ja: "エラー" },
  warning: { en: "warning", ja: "警告" },
  note: { en: "note", ja: "メモ" },
  inLine: (line: number) => ({ en: `line ${line}: `, ja: `${line}行: ` }),
} satisfies Phrases;
