import { defineMessages, type Phrases } from "../message.ts";

export const siteHelp = {
  about: {
    en: "Write the page and its playground as static files, for any web host",
    ja: "ページとプレイグラウンドを、Web サーバーに置くだけのファイルとして書き出す",
  },
  out: {
    en: "a new or empty folder, or one that site wrote",
    ja: "新しいフォルダー、空のフォルダー、または site が書いたフォルダー",
  },
  noSources: {
    en: "keep the TypeScript private: Edit opens its BASIC",
    ja: "TypeScript を公開しない (「改造する」は BASIC を開く)",
  },
} satisfies Phrases;

export const siteWords = {
  building: {
    en: "Building each program for each firmware…",
    ja: "各プログラムをファームウェアごとにビルドしています…",
  },
  written: (folder: string) => ({
    en: `Wrote the site to ${folder}. Put that folder on an HTTPS host, under any path.`,
    ja: `${folder} にサイトを書き出しました。このフォルダーを HTTPS のサーバーの好きな場所に置いてください。`,
  }),
} satisfies Phrases;

export const siteMessages = defineMessages({
  "site-folder-foreign": (folder: string, mark: string) => ({
    en: [`"${folder}" holds files, but no ${mark} that this version can read.`, "Give --out a new or empty folder."],
    ja: [
      `「${folder}」にはファイルがありますが、このバージョンで読める ${mark} がありません。`,
      "--out には新しいフォルダーか空のフォルダーを指定してください。",
    ],
  }),
  "site-file-foreign": (path: string) => ({
    en: [`"${path}" is in the way, and is not as site wrote it.`, "Move it away, or give --out a new folder."],
    ja: [
      `「${path}」は site が書いたままのファイルではないため、上書きしません。`,
      "ほかの場所へ移すか、--out に新しいフォルダーを指定してください。",
    ],
  }),
  "site-over-programs": (folder: string) => ({
    en: [`"${folder}" is the folder of the programs.`, "Give --out a folder of its own. It may lie inside that one."],
    ja: [
      `「${folder}」はプログラムのフォルダーです。`,
      "--out には別のフォルダーを指定してください。その中のサブフォルダーでもかまいません。",
    ],
  }),
});
