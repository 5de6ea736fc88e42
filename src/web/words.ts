import type { Severity } from "../diagnostics/diagnostic.ts";
import type { Language } from "../diagnostics/message.ts";

const en = {
  title: "IchigoJam programs",
  lead: "Play one here, or bring it to your board.",
  otherLanguage: "日本語",
  addOn: "Wi-Fi add-on",
  address: "Address",
  search: "Find a program",
  empty: "No programs yet. Save one in the served folder and it appears here.",
  offline: "The server is not answering. The page will catch up when it is back.",
  loopback: "This server can be reached from this computer only, so these lines will not work on a board.",
  oldBoards: (release: string) => `The add-ons need firmware ${release} or later. On 1.0, use Flash or ichigo flash.`,
  handIn: "Hand in your program",
  handInHow: "Type these lines on the IchigoJam, with your own name for NAME.",

  typeThis: "Type this on the IchigoJam, then RUN",
  useFlash: "A 1.0 board cannot use the add-on: press Flash instead.",
  firmware: "Firmware",
  andLater: (target: string) => `${target} and later`,
  building: "Building…",
  broken: "Needs fixing",
  doesNotFit: (target: string) => `Not for ${target}`,
  memory: "Memory",
  bytesUsed: (used: string, all: string, free: string) => `${used} of ${all} bytes, ${free} free`,
  play: "Play",
  flash: "Flash",
  download: "Download",
  formats: {
    bin: "What to type, for a terminal's binary send",
    bas: "UTF-8 text",
    image: "The 1,024-byte memory image",
  },
  listing: (lines: number) => `Listing (${lines} ${lines === 1 ? "line" : "lines"})`,
  findings: (count: number) => `Findings (${count})`,
  noFindings: "The checks found nothing.",
  severities: { error: "Error", warning: "Warning", note: "Note" } as Record<Severity, string>,
  line: (number: number) => `line ${number}`,

  close: "Close",
  screen: "The board's screen",
  again: "Run again",
  sound: "Sound",
  keyboard: "ABC",
  playHint: "Type as on the board. Esc stops the program, and Tab leaves the screen.",
  /** For the bundled games. */
  rules: {
    ososugi:
      "Six brothers hide in the crowd. Type a row (ﾀﾃ) and a column (ﾖｺ), each with Enter: a witness tells how many stand next to them. Find every witness without naming a brother.",
    puzzle: "Frame three panels with the arrows, pick the operator that makes them true with Z and X, and press Space.",
  } as Record<string, string>,
  emulated: (target: string) => `emulated firmware ${target}`,

  flashTitle: (name: string) => `Flash ${name}`,
  flashHow: "Connect the board with a 3.3 V USB serial adapter, and switch it on.",
  flashWarning: "The program now in its memory will be replaced. Saved programs stay.",
  choosePort: "Choose the port",
  keepCopy: "First take a copy of the board's program",
  run: "Run it when it has arrived",
  backup: "Save the program that was on the board",
  phases: {
    connecting: "Looking for the board…",
    reading: "Reading the board's program…",
    sending: "Sending… Keep this tab in front.",
    verifying: "Reading it back…",
    saving: "Saving…",
  },
  noPort: "No port was chosen. If none was listed, check the adapter and its driver.",
  portFailed: "Cannot open the port. Close any terminal or other tab that uses it, and try again.",
  flashed: (bytes: number, release: string) =>
    `Done: ${bytes} bytes sent to firmware ${release} and read back the same.`,
  insecure: (local: string) =>
    `Browsers allow serial ports only on HTTPS and on localhost, and this address is plain HTTP. On the computer that runs the server, open ${local} instead.`,
  unsupported: "This browser has no Web Serial. Chrome and Edge on a computer have it.",
  otherWays: "You can also download the program and send it with ichigo flash.",
};

const ja: typeof en = {
  title: "IchigoJam のプログラム",
  lead: "ここで遊んだり、自分の IchigoJam に入れたりできます。",
  otherLanguage: "English",
  addOn: "Wi-Fi 拡張ボード",
  address: "アドレス",
  search: "プログラムをさがす",
  empty: "プログラムはまだありません。配信フォルダーに保存すると、ここに出ます。",
  offline: "サーバーが応答しません。つながると自動で更新します。",
  loopback: "このサーバーはこのパソコンからしか使えないため、下の行を本体で入力してもつながりません。",
  oldBoards: (release) =>
    `拡張ボードにはファームウェア ${release} 以降が必要です。1.0 では「書き込む」か ichigo flash を使ってください。`,
  handIn: "プログラムを提出する",
  handInHow: "IchigoJam で次の行を入力します。NAME は自分の名前 (ローマ字) にしてください。",

  typeThis: "IchigoJam で入力して、届いたら RUN",
  useFlash: "1.0 の本体では拡張ボードを使えません。「書き込む」を使ってください。",
  firmware: "ファームウェア",
  andLater: (target) => `${target} 以降`,
  building: "ビルド中…",
  broken: "修正が必要",
  doesNotFit: (target) => `${target} では動きません`,
  memory: "メモリー",
  bytesUsed: (used, all, free) => `${used} / ${all} バイト (残り ${free})`,
  play: "あそぶ",
  flash: "書き込む",
  download: "ダウンロード",
  formats: { bin: "ターミナルのバイナリ送信用", bas: "UTF-8 のテキスト", image: "1,024 バイトのメモリーイメージ" },
  listing: (lines) => `リスト (${lines} 行)`,
  findings: (count) => `チェック結果 (${count} 件)`,
  noFindings: "チェックで問題は見つかりませんでした。",
  severities: { error: "エラー", warning: "警告", note: "メモ" },
  line: (number) => `${number} 行`,

  close: "とじる",
  screen: "IchigoJam の画面",
  again: "もう一度",
  sound: "音",
  keyboard: "ABC",
  playHint: "本体と同じようにキーを押します。Esc でプログラムが止まり、Tab で画面から出ます。",
  rules: {
    ososugi:
      "人ごみに 6 人の兄弟がかくれています。タテとヨコの数字を Enter で入力すると、その人がまわりの兄弟の数を教えてくれます。兄弟を当てずに、ほかの全員に聞けたら勝ちです。",
    puzzle: "矢印キーでパネルを 3 枚えらび、式が正しくなる記号を Z と X でえらんで、スペースキーを押します。",
  },
  emulated: (target) => `ファームウェア ${target} のエミュレーター`,

  flashTitle: (name) => `${name} を書き込む`,
  flashHow: "本体を 3.3 V の USB シリアル変換器でつなぎ、電源を入れてください。",
  flashWarning: "今メモリーにあるプログラムは置き換わります。SAVE してあるものは残ります。",
  choosePort: "ポートを選ぶ",
  keepCopy: "先に本体のプログラムの控えを取る",
  run: "書き込んだら実行する",
  backup: "本体に入っていたプログラムを保存する",
  phases: {
    connecting: "本体をさがしています…",
    reading: "本体のプログラムを読んでいます…",
    sending: "送っています… このタブは開いたままにしてください。",
    verifying: "読み返しています…",
    saving: "保存しています…",
  },
  noPort: "ポートが選ばれませんでした。一覧に出ないときは、変換器とドライバーを確かめてください。",
  portFailed: "ポートを開けません。使用中のターミナルやほかのタブを閉じて、やり直してください。",
  flashed: (bytes, release) =>
    `完了: ファームウェア ${release} に ${bytes} バイトを送り、読み返して一致を確かめました。`,
  insecure: (local) =>
    `ブラウザーがシリアルポートを許可するのは HTTPS と localhost だけで、このアドレスは HTTP です。サーバーを動かしているパソコンで ${local} を開いてください。`,
  unsupported: "このブラウザーには Web Serial がありません。パソコン版の Chrome か Edge を使ってください。",
  otherWays: "プログラムをダウンロードして、ichigo flash で送ることもできます。",
};

/** `?lang=` decides, and otherwise the first of the browser's languages that we speak. */
function chooseLanguage(): Language {
  const wanted = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
  return wanted
    .find((tag) => /^(en|ja)\b/i.test(tag))
    ?.toLowerCase()
    .startsWith("ja")
    ? "ja"
    : "en";
}

export const language: Language = chooseLanguage();
export const words: typeof en = { en, ja }[language];
