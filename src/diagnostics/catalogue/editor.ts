import { defineMessages, type Phrases, type Text } from "../message.ts";

export const editorMessages = defineMessages({
  "not-in-place": () => ({
    en: [
      "This listing cannot be rewritten where it stands.",
      "Remove any line that is repeated or deleted further down, or write a clean copy with ichigo format --out.",
    ],
    ja: [
      "このリストは、その場では書き換えられません。",
      "同じ行番号の行や、あとで消される行を取り除くか、ichigo format --out で別のファイルに書き出してください。",
    ],
  }),
  "check-abandoned": (seconds: number) => ({
    en: [
      `Checking this program was given up after ${seconds} seconds.`,
      "Look for a very large table or a very complex type.",
    ],
    ja: [
      `${seconds} 秒たっても終わらないので、チェックをやめました。`,
      "とても大きな表や、とても複雑な型がないか見てください。",
    ],
  }),
});

export const editorWords = {
  replace: (old: string, text: string) => {
    if (text === "") return { en: `Remove ${old}`, ja: `${old} を消す` };
    return { en: `Change ${old} to ${text}`, ja: `${old} を ${text} に直す` };
  },
  addImport: (name: string) => ({ en: `Import ${name}`, ja: `${name} を import する` }),
  since: ({ en, ja }: Text, firmware: string) => ({
    en: `${en} Needs firmware ${firmware}.`,
    ja: `${ja}ファームウェア ${firmware} から使えます。`,
  }),
  lineBytes: (bytes: number) => ({ en: `This line takes ${bytes} bytes.`, ja: `この行は ${bytes} バイトです。` }),
  functionBytes: (bytes: number) => ({ en: `It takes ${bytes} bytes.`, ja: `${bytes} バイトを使います。` }),
  size: (bytes: number, limit: number, firmware: string) => ({
    en: `${bytes} of ${limit} bytes, ${Math.abs(limit - bytes)} ${bytes > limit ? "too many" : "free"} (firmware ${firmware})`,
    ja: `${bytes} / ${limit} バイト、${bytes > limit ? "超過" : "残り"} ${Math.abs(limit - bytes)} (ファームウェア ${firmware})`,
  }),
  renumber: { en: "Renumber the lines", ja: "行番号を付け直す" },
} satisfies Phrases;

/** The VS Code extension's. Its manifest names them as `%run%`. */
export const extensionWords = {
  about: {
    en: "Findings, help and byte counts for IchigoJam programs in TypeScript and BASIC, with Run and Flash.",
    ja: "TypeScript と BASIC で書く IchigoJam のプログラムの間違い、説明、バイト数を表示し、実行と書き込みをします。",
  },
  run: { en: "Run in the emulator", ja: "エミュレーターで実行" },
  flash: { en: "Flash to a board", ja: "本体に書き込む" },
  renumber: editorWords.renumber,
  target: {
    en: "The firmware to check and run for, such as 1.2 or cake.",
    ja: "チェックと実行に使うファームウェア (1.2、cake など)。",
  },
  path: {
    en: "The folder of ichigo: a clone, or the installed package. Empty: look in this project, then on PATH.",
    ja: "ichigo のフォルダー (クローンか、インストールしたパッケージ)。空なら、このプロジェクト、PATH の順に探します。",
  },
  runOptions: {
    en: "Options for ichigo run, one word to an item.",
    ja: "ichigo run のオプション。1 項目に 1 語ずつ書きます。",
  },
  flashOptions: {
    en: "Options for ichigo flash, one word to an item.",
    ja: "ichigo flash のオプション。1 項目に 1 語ずつ書きます。",
  },
  notFound: {
    en: "The ichigo command was not found. Install it, or put its folder in the setting ichigo.path.",
    ja: "ichigo コマンドが見つかりません。インストールするか、設定 ichigo.path にそのフォルダーを書いてください。",
  },
  openSettings: { en: "Open the setting", ja: "設定を開く" },
  saveFirst: {
    en: "Open a program, and save it as a file first.",
    ja: "プログラムを開いて、ファイルに保存してください。",
  },
  pressEnter: { en: "Press Enter to close.", ja: "Enter キーで閉じます。" },
} satisfies Phrases;

export const lspHelp = {
  about: { en: "Give an editor findings, help and byte counts", ja: "エディターに、間違いと説明とバイト数を伝えます" },
  stdio: {
    en: "talk on standard input and output, as it always does",
    ja: "標準入出力で通信します (いつもそうします)",
  },
  clientProcessId: { en: "stop when this process has ended", ja: "このプロセスが終わったら終了します" },
} satisfies Phrases;
