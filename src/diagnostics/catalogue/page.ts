import { defineMessages, type Phrases, type Text } from "../message.ts";
import { slotsNamed } from "./install.ts";

export const pageWords = {
  title: { en: "IchigoJam programs", ja: "IchigoJam のプログラム" },
  lead: {
    en: "Play one here, or bring it to your board.",
    ja: "ここで遊んだり、自分の IchigoJam に入れたりできます。",
  },
  write: { en: "Write your own", ja: "自分でつくる" },
  edit: { en: "Edit", ja: "改造する" },
  notLoaded: {
    en: "The playground could not be loaded. Check the network, and reload the page.",
    ja: "プレイグラウンドを読み込めませんでした。ネットワークを確かめて、ページを読み直してください。",
  },
  typeExactly: {
    en: "On the board, type each address exactly as shown, small letters too.",
    ja: "本体では、アドレスを小文字もふくめて表示のとおりに入力してください。",
  },
  otherLanguage: { en: "日本語", ja: "English" },
  board: { en: "Your board's firmware (it shows at power-on)", ja: "本体のファームウェア (電源を入れると出ます)" },
  addOn: { en: "Wi-Fi add-on", ja: "Wi-Fi 拡張ボード" },
  address: { en: "Address", ja: "アドレス" },
  search: { en: "Find a program", ja: "プログラムをさがす" },
  noMatch: (query: string) => ({
    en: `No program matches "${query}".`,
    ja: `「${query}」に合うプログラムはありません。`,
  }),
  empty: {
    en: "No programs yet. Save one in the served folder and it appears here.",
    ja: "プログラムはまだありません。配信フォルダーに保存すると、ここに出ます。",
  },
  offline: {
    en: "The server is not answering. The page will catch up when it is back.",
    ja: "サーバーが応答しません。つながると自動で更新します。",
  },
  worksOffline: { en: "This page now works offline too.", ja: "このページはオフラインでも使えます。" },
  loopback: {
    en: "This server can be reached from this computer only, so these lines will not work on a board.",
    ja: "このサーバーはこのパソコンからしか使えないため、下の行を本体で入力してもつながりません。",
  },
  oldBoards: (release: string) => ({
    en: `The add-ons need firmware ${release} or later. On an older board, use Flash.`,
    ja: `拡張ボードにはファームウェア ${release} 以降が必要です。それより古い本体では「書き込む」を使ってください。`,
  }),
  handIn: { en: "Hand in your program", ja: "プログラムを提出する" },
  handInHow: {
    en: "Type these lines on the IchigoJam, with your own name for NAME. Wait for OK after each: one may take 20 seconds.",
    ja: "IchigoJam で次の行を入力します。NAME は自分の名前 (ローマ字) にしてください。1 行ごとに OK を待ちます。20 秒ほどかかることもあります。",
  },

  typeThis: { en: "Type this on the IchigoJam, then RUN", ja: "IchigoJam で入力して、届いたら RUN" },
  useFlash: (target: string) => ({
    en: `A ${target} board cannot use the add-on: press Flash instead.`,
    ja: `${target} の本体では拡張ボードを使えません。「書き込む」を使ってください。`,
  }),
  building: { en: "Building…", ja: "ビルド中…" },
  broken: { en: "Needs fixing", ja: "修正が必要" },
  doesNotFit: (target: string) => ({
    en: `Not for ${target}. Choose another firmware above.`,
    ja: `${target} では動きません。上でほかのファームウェアを選んでください。`,
  }),
  cutDown: (whole: string) => ({
    en: `This firmware gets a cut-down game. The whole one needs ${whole}.`,
    ja: `このファームウェアでは簡略版になります。完全版には ${whole} 以降が必要です。`,
  }),
  memory: { en: "Memory", ja: "メモリー" },
  bytesUsed: (used: string, all: string, free: string) => ({
    en: `${used} of ${all} bytes, ${free} free`,
    ja: `${used} / ${all} バイト (残り ${free})`,
  }),
  bytesOver: (used: string, all: string, over: string) => ({
    en: `${used} of ${all} bytes, ${over} too many`,
    ja: `${used} / ${all} バイト (${over} オーバー)`,
  }),
  play: { en: "Play", ja: "あそぶ" },
  flash: { en: "Flash", ja: "書き込む" },
  download: { en: "Download", ja: "ダウンロード" },
  bin: { en: "What to type, for a terminal's binary send", ja: "ターミナルのバイナリ送信用" },
  bas: { en: "UTF-8 text", ja: "UTF-8 のテキスト" },
  image: { en: "The memory image", ja: "メモリーイメージ" },
  listing: (lines: number) => ({
    en: `Listing (${lines} ${lines === 1 ? "line" : "lines"})`,
    ja: `リスト (${lines} 行)`,
  }),
  findings: (count: number) => ({ en: `Findings (${count})`, ja: `チェック結果 (${count} 件)` }),
  noFindings: { en: "The checks found nothing.", ja: "チェックで問題は見つかりませんでした。" },
  error: { en: "Error", ja: "エラー" },
  warning: { en: "Warning", ja: "警告" },
  note: { en: "Note", ja: "メモ" },
  rawEncoding: { en: "the board's own bytes", ja: "本体の文字コード" },
  line: (number: number) => ({ en: `line ${number}`, ja: `${number} 行` }),

  close: { en: "Close", ja: "とじる" },
  goBack: { en: "No, go back", ja: "いいえ、もどる" },
  screen: { en: "The board's screen", ja: "IchigoJam の画面" },
  again: { en: "Run again", ja: "もう一度" },
  button: { en: "Button", ja: "ボタン" },
  buttonHint: { en: "The button on the board (F12)", ja: "本体のボタン (F12)" },
  otherKeys: { en: "This device's own keyboard", ja: "いつものキーボード" },
  sound: { en: "Sound", ja: "音" },
  playHint: {
    en: "Type as on the board. Esc stops the program, F4 lists it and F5 runs it. Tab leaves the screen.",
    ja: "本体と同じようにキーを押します。Esc で停止、F4 で LIST、F5 で RUN。Tab で画面から出ます。",
  },
  emulated: (target: string) => ({
    en: `Emulated firmware ${target}.`,
    ja: `ファームウェア ${target} のエミュレーターです。`,
  }),
  edited: { en: "You have changed the program.", ja: "プログラムを書きかえました。" },
  undoEdits: { en: "Back to the original", ja: "元にもどす" },
  loseEdits: { en: "Throw away your changes to the program?", ja: "書きかえたプログラムをすてますか?" },
  throwAway: { en: "Throw away", ja: "すてる" },

  flashTitle: (name: string) => ({ en: `Flash ${name}`, ja: `${name} を書き込む` }),
  flashHow: {
    en: "Connect the board with a 3.3 V USB serial adapter, and switch it on.",
    ja: "本体を 3.3 V の USB シリアル変換器でつなぎ、電源を入れてください。",
  },
  flashWarning: {
    en: "The program now in its memory is replaced. First a copy is downloaded, and kept on this page. Saved programs stay, unless you agree to give up their slots.",
    ja: "今メモリーにあるプログラムは置き換わります。先にバックアップをダウンロードし、このページにも残します。SAVE してあるものは、確認なしには消しません。",
  },
  choosePort: { en: "Choose the port", ja: "ポートを選ぶ" },
  run: { en: "Run it when it has arrived", ja: "書き込んだら実行する" },
  connecting: { en: "Looking for the board…", ja: "本体をさがしています…" },
  reading: { en: "Reading the board's program…", ja: "本体のプログラムを読んでいます…" },
  sending: { en: "Sending… Keep this tab in front.", ja: "送っています… このタブは開いたままにしてください。" },
  verifying: { en: "Reading it back…", ja: "読み返しています…" },
  saving: { en: "Saving…", ja: "保存しています…" },
  flashed: (bytes: number, release: string) => ({
    en: `Done: ${bytes} bytes sent to firmware ${release} and read back the same.`,
    ja: `完了: ファームウェア ${release} に ${bytes} バイトを送り、読み返して一致を確かめました。`,
  }),
  slot: (slot: number) => ({ en: `Slot ${slot}`, ja: `スロット ${slot}` }),
  inSlot: (slot: number, what: string) => ({ en: `Slot ${slot}: ${what}`, ja: `スロット ${slot}: ${what}` }),
  dataInSlot: { en: "data or machine code", ja: "データかマシン語" },
  replaceSlots: {
    en: "The program needs slots that are in use. Replace them? A copy of each is kept first.",
    ja: "必要なスロットが使用中です。置き換えますか? 先にそれぞれのバックアップを取ります。",
  },
  replace: { en: "Replace", ja: "置き換える" },
  keptInSlots: (slots: string, first: number) => ({
    en: `Saved in ${slotsNamed(slots)}. LRUN${first} starts it.`,
    ja: `スロット ${slots} に保存しました。LRUN${first} で起動できます。`,
  }),
  installErases: (slots: string) => ({
    en: `This erases ${slotsNamed(slots)} of the board, and keeps no copy. Flash keeps one.`,
    ja: `本体のスロット ${slots} の中身は消え、バックアップは残りません。「書き込む」ならバックアップを取ります。`,
  }),
  stopFlashing: {
    en: "Stop flashing? The board may be left with only part of a program.",
    ja: "書き込みを中止しますか? 本体にはプログラムの一部しか残らないかもしれません。",
  },
  stop: { en: "Stop", ja: "中止する" },
  haveFile: { en: "I have the file: go on", ja: "ファイルはあります。続ける" },
  withoutCopy: { en: "Erase it without a copy", ja: "バックアップを取らずに消す" },
  unfinished: (name: string) => ({
    en: `Flashing ${name} did not finish, so that board may hold only part of a program. Flash it again, or put its copy back from the top of this page.`,
    ja: `${name} の書き込みが途中で終わったため、その本体にはプログラムの一部しかないかもしれません。もう一度書き込むか、ページの先頭にあるバックアップを本体にもどしてください。`,
  }),
  dismiss: { en: "Dismiss", ja: "わかりました" },
  insecure: (local: string) => ({
    en: `Browsers allow serial ports only on HTTPS and on localhost, and this address is plain HTTP. On the computer that runs the server, open ${local} instead.`,
    ja: `ブラウザーがシリアルポートを許可するのは HTTPS と localhost だけで、このアドレスは HTTP です。サーバーを動かしているパソコンで ${local} を開いてください。`,
  }),
  unsupported: {
    en: "This browser has no Web Serial. Chrome and Edge on a computer have it.",
    ja: "このブラウザーには Web Serial がありません。パソコン版の Chrome か Edge を使ってください。",
  },
  otherWays: {
    en: "You can also download the program and send it with ichigo flash.",
    ja: "プログラムをダウンロードして、ichigo flash で送ることもできます。",
  },

  backup: { en: "The program that was on the board:", ja: "本体に入っていたプログラム:" },
  copies: (count: number) => ({
    en: `Programs that were on boards (${count})`,
    ja: `本体に入っていたプログラム (${count} 件)`,
  }),
  putBack: { en: "Put back", ja: "本体にもどす" },
  remove: { en: "Delete", ja: "削除" },
  removeCopy: (name: string) => ({ en: `Delete ${name} from this page?`, ja: `${name} をこのページから削除しますか?` }),
} satisfies Phrases;

export const pageMessages = defineMessages({
  "slots-kept": () => ({ en: ["The slots were left as they are."], ja: ["スロットは変更しませんでした。"] }),
  "no-port-chosen": () => ({
    en: ["No port was chosen.", "If none was listed, check the adapter and its driver."],
    ja: ["ポートが選ばれませんでした。", "一覧に出ないときは、変換器とドライバーを確かめてください。"],
  }),
  "port-not-opened": () => ({
    en: ["Cannot open the port.", "Close any terminal or other tab that uses it, and try again."],
    ja: ["ポートを開けません。", "使用中のターミナルやほかのタブを閉じて、やり直してください。"],
  }),
  "server-silent": () => ({
    en: ["The server did not send the program.", "Check that it is running, and try again."],
    ja: ["サーバーからプログラムが届きません。", "サーバーが動いているかを確かめて、やり直してください。"],
  }),
  "copy-not-stored": () => ({
    en: [
      "This browser's storage is full or blocked, so the page cannot keep a copy of the board's program.",
      "Check that the file below is among your downloads before you go on.",
    ],
    ja: [
      "ブラウザーの保存領域がいっぱいか使えないため、本体のプログラムのバックアップをページに残せません。",
      "下のファイルがダウンロードされていることを確かめてから続けてください。",
    ],
  }),
});

const saveAsUtf8 = {
  en: "If the characters look wrong, save the file again as UTF-8.",
  ja: "文字化けしているときは、ファイルを UTF-8 で保存し直してください。",
};
const fileEach = {
  en: "Give each program a file of its own.",
  ja: "プログラムを 1 つずつ別のファイルにしてください。",
};
const tryAgain = { en: "Choose the port to try again.", ja: "ポートを選ぶと、やり直せます。" };

/** By message id: what the page advises where the terminal names a flag or a command. */
export const PAGE_ADVICE: Readonly<Record<string, Text>> = {
  "ambiguous-encoding": saveAsUtf8,
  "bad-encoding": saveAsUtf8,
  "damaged-image": saveAsUtf8,
  "several-programs": fileEach,
  "several-slots": fileEach,
  "numbered-notes": { en: "Put ' before each note.", ja: "説明の各行の先頭に ' を付けてください。" },
  "build-abandoned": { en: "Saving the file tries again.", ja: "ファイルを保存し直すと、もう一度ビルドします。" },
  interrupted: tryAgain,
  "connection-lost": {
    en: `Check the cable and the board's power. ${tryAgain.en}`,
    ja: `ケーブルと本体の電源を確かめてください。${tryAgain.ja}`,
  },
  "unreliable-link": {
    en: `Use shorter wires, and check GND. ${tryAgain.en}`,
    ja: `配線を短くし、GND を確かめてください。${tryAgain.ja}`,
  },
  "line-noise": {
    en: "Its speed may differ: type BPS 0 on its keyboard. Check the GND wire too.",
    ja: "通信速度が違うようです。本体のキーボードで BPS 0 と打ってください。GND の線も確かめてください。",
  },
  "unreadable-program": {
    en: "POKE may have damaged it. SAVE it on the board to keep it.",
    ja: "POKE で壊れたのかもしれません。残すなら本体で SAVE してください。",
  },
};
