// What --help says of each command, argument and option.
import type { Phrases } from "../message.ts";

const JAPANESE_HEADINGS: Readonly<Record<string, string>> = {
  "Usage:": "使い方:",
  "Arguments:": "引数:",
  "Options:": "オプション:",
  "Global Options:": "共通のオプション:",
  "Commands:": "コマンド:",
};

export const programHelp = {
  about: {
    en: "Write, check, shrink, run and send programs for the IchigoJam.",
    ja: "IchigoJam のプログラムを、書く・調べる・縮める・動かす・送るためのツールです。",
  },
  version: { en: "show ichigo's version", ja: "ichigo のバージョンを表示する" },
  lang: { en: "language of messages (default: the locale's)", ja: "メッセージの言語 (既定: ロケールに従う)" },
  help: { en: "show this help", ja: "このヘルプを表示する" },
  helpCommand: { en: "Show a command's help", ja: "コマンドのヘルプを表示する" },
  /** Commander writes these two in English. */
  heading: (en: string) => ({ en, ja: JAPANESE_HEADINGS[en] ?? en }),
  details: (en: string) => ({ en, ja: en.replace(/\bdefault: /, "既定: ").replace(/\bchoices: /, "候補: ") }),
} satisfies Phrases;

/** Options that several commands take. */
export const sharedHelp = {
  target: (usual: string) => ({
    en: `firmware: 1.0 to 1.6, cake, or a release such as 1.2.1 (default: ${usual})`,
    ja: `ファームウェア: 1.0〜1.6、cake、または 1.2.1 のようなリリース (既定: ${usual})`,
  }),
  targetOrAll: (usual: string) => ({
    en: `firmware: 1.0 to 1.6, cake, a release such as 1.2.1, or all for 1.0 to 1.6 (default: ${usual})`,
    ja: `ファームウェア: 1.0〜1.6、cake、1.2.1 のようなリリース、または 1.0〜1.6 すべての all (既定: ${usual})`,
  }),
  trimComments: {
    en: "leave out comments that hold kanji, or anything else that the board lacks",
    ja: "漢字など、本体にない文字を含むコメントを省く",
  },
  hexGlyphs: {
    en: "read (#F9) in strings and comments as one character",
    ja: "文字列とコメントの中の (#F9) を 1 文字として読む",
  },
  encoding: (encodings: string) => ({
    en: `the file's encoding: ${encodings} (default: guessed)`,
    ja: `文字コード: ${encodings} (既定: 自動判定)`,
  }),
  program: { en: "which program, when a file holds several", ja: "ファイルに複数あるとき、何番目のプログラムを読むか" },
  watch: {
    en: "do it again whenever SOURCE, or a file that it imports, is saved",
    ja: "SOURCE か、それがインポートするファイルを保存するたびにやり直す",
  },
  examples: { en: "Examples:", ja: "例:" },
} satisfies Phrases;

/** What `minify` and `format` both take. */
export const rewriteHelp = {
  file: { en: "a listing in any form; - is standard input", ja: "リスト (形式は自動判定)。- は標準入力" },
  out: {
    en: "the file or folder to write to (default: standard output)",
    ja: "書き出すファイルかフォルダー (既定: 標準出力)",
  },
  format: {
    en: "the form to write (default: by the extension of --out, or bas)",
    ja: "書き出す形式 (既定: --out の拡張子、なければ bas)",
  },
  force: {
    en: "replace the input, or another file that ichigo did not write",
    ja: "入力ファイルなど、ichigo の出力でないファイルも上書きする",
  },
} satisfies Phrases;

/** What every command that talks to a board takes. */
export const boardHelp = {
  port: {
    en: "the serial port (default: ICHIGO_PORT, or the only likely adapter)",
    ja: "シリアルポート (既定: ICHIGO_PORT、なければ 1 つだけある変換器)",
  },
  virtual: {
    en: "an emulated board instead of a port: 1.0 to 1.6, or cake",
    ja: "ポートの代わりに仮想の本体を使う: 1.0〜1.6、cake",
  },
  baud: {
    en: "the speed that BPS has set on the board (default: 115200)",
    ja: "本体で BPS を変えたときの通信速度 (既定: 115200)",
  },
  trace: { en: "log the traffic to a file, or to stderr", ja: "通信内容をファイルか標準エラー出力に記録する" },
  backupDir: (usual: string) => ({
    en: `where the board's old program is kept (default: ${usual}/)`,
    ja: `本体にあったプログラムの保存先 (既定: ${usual}/)`,
  }),
  noBackup: { en: "do not keep the board's old program", ja: "本体にあったプログラムを保存しない" },
} satisfies Phrases;

export const newHelp = {
  about: {
    en: "Make a folder with a first program and the editor's settings",
    ja: "最初のプログラムとエディターの設定が入ったフォルダーを作る",
  },
  name: { en: "the folder to make", ja: "作るフォルダー" },
  from: { en: "start from a copy of a game", ja: "ゲームのコピーから始める" },
} satisfies Phrases;

export const buildHelp = {
  about: {
    en: "Compile TypeScript to BASIC, or convert a listing to another form",
    ja: "TypeScript を BASIC にコンパイルする、またはリストの形式を変換する",
  },
  source: {
    en: "a .ts file, a listing, - for stdin, ososugi, puzzle or puzzle-full (default: those games, for every firmware)",
    ja: ".ts ファイル、リスト、- (標準入力)、ososugi、puzzle、puzzle-full (既定: これらのゲームを全ファームウェア用に)",
  },
  format: {
    en: "text, keys to type, or the memory image (default: by --out's extension; in a folder, all three)",
    ja: "テキスト、入力するバイト列、メモリーイメージ (既定: --out の拡張子で判定。フォルダーなら 3 つとも)",
  },
  out: {
    en: "a file, a folder, or - for stdout (default: out/)",
    ja: "ファイル、フォルダー、- (標準出力) (既定: out/)",
  },
  json: { en: "write each build's sizes and diagnostics as JSON", ja: "ビルドごとのサイズと診断を JSON で出力する" },
  stats: { en: "show where the bytes and variables go", ja: "バイト数と変数の内訳を表示する" },
  checked: {
    en: "stop at a bad index, shift or division when running",
    ja: "実行時に、不正な添字・シフト・除算で止まるようにする",
  },
  noOptimise: { en: "translate plainly", ja: "最適化せず、そのまま変換する" },
  noLint: { en: "write a listing even if the board would fail on it", ja: "本体で動かないリストでも書き出す" },
  force: { en: "replace a file that no build wrote", ja: "ビルドの出力でないファイルも上書きする" },
} satisfies Phrases;

export const runHelp = {
  about: {
    en: "Run a program in the emulator: playable in a terminal, or with keys from a pipe",
    ja: "エミュレーターで実行する (ターミナルで遊ぶか、パイプからキーを入力)",
  },
  source: {
    en: "a .ts file, a listing or a bundled game; without one, a bare prompt",
    ja: ".ts ファイル、リスト、同梱のゲーム。省略すると起動直後の画面",
  },
  seed: { en: "the random state; the same seed gives the same game", ja: "乱数の種。同じ値なら同じゲームになる" },
  fast: { en: "in a terminal, run as fast as possible", ja: "ターミナルで、できるだけ速く実行する" },
  json: { en: "print the outcome as JSON", ja: "結果を JSON で出力する" },
  serial: {
    en: "print all the serial output, not the last screen",
    ja: "最後の画面ではなく、シリアル出力をすべて表示する",
  },
  screenshot: { en: "save the last screen", ja: "最後の画面を保存する" },
  set: {
    en: "set an input, such as ana2=600, btn=1@2.5 or adt7410.temperature=30; repeats",
    ja: "入力を設定する。例: ana2=600、btn=1@2.5、adt7410.temperature=30 (複数可)",
  },
  slot: {
    en: "fill a slot first; 100 and up are an EEPROM's; repeats",
    ja: "先にスロットへ入れる。100 以降は EEPROM (複数可)",
  },
  slotFolder: { en: "keep the slots in this folder between runs", ja: "スロットをこのフォルダーに保存し、次回も使う" },
  device: {
    en: "attach adt7410, aqm0802, bme280, eeprom or mixjuice; repeats",
    ja: "adt7410、aqm0802、bme280、eeprom、mixjuice をつなぐ (複数可)",
  },
  mixjuice: {
    en: "attach a MixJuice that answers from this folder, never from the network",
    ja: "このフォルダーの内容で応答する MixJuice をつなぐ (ネットワークは使わない)",
  },
  maxStatements: { en: "stop after this many statements", ja: "この数の文を実行したら止める" },
  maxSeconds: { en: "stop after this much modelled time", ja: "モデル上の時間がこの秒数になったら止める" },
  strict: {
    en: "stop where the program passes a safe limit or relies on a guess",
    ja: "安全な上限を超えたり、未確認の動作に頼ったりしたら止める",
  },
  checked: { en: "compile with run-time checks", ja: "実行時のチェックを付けてコンパイルする" },
} satisfies Phrases;

export const lintHelp = {
  about: {
    en: "Find what the board would find, before the upload",
    ja: "本体で起きるエラーを、書き込む前に見つける",
  },
  file: { en: "listings in any form; - is standard input", ja: "リスト (形式は自動判定)。- は標準入力" },
  disable: { en: "rules to switch off, with commas between", ja: "無効にするルール (カンマ区切り)" },
  fix: {
    en: "change the files where a finding has one sure cure",
    ja: "直し方が 1 つに決まるものを、ファイル上で直す",
  },
  quiet: { en: "show only errors", ja: "エラーだけを表示する" },
  json: { en: "write the result as JSON", ja: "結果を JSON で出力する" },
} satisfies Phrases;

export const minifyHelp = {
  about: { en: "Shrink a listing, keeping what it does", ja: "動きを変えずに、リストを小さくする" },
  keepTitle: {
    en: "keep the comment in the first line, which FILES shows",
    ja: "FILES に表示される先頭行のコメントを残す",
  },
  keepLines: { en: "keep every line under its number", ja: "すべての行と行番号を残す" },
  json: { en: "write the result as JSON", ja: "結果を JSON で出力する" },
} satisfies Phrases;

export const formatHelp = {
  about: { en: "Space a dense listing for reading", ja: "詰めて書かれたリストに空白を入れ、読みやすくする" },
  wide: {
    en: "space every line, even if it becomes too long to type",
    ja: "入力できない長さになる行にも空白を入れる",
  },
  renumber: {
    en: "number the lines 10, 20, 30, with every jump following",
    ja: "行番号を 10, 20, 30 と付け直し、飛び先も合わせる",
  },
} satisfies Phrases;

export const flashHelp = {
  about: {
    en: "Send a program to a board over a serial adapter, and verify it",
    ja: "プログラムをシリアル経由で本体に送り、照合する",
  },
  target: {
    en: "build for this firmware, whatever the board reports",
    ja: "本体の申告にかかわらず、このファームウェア用にビルドする",
  },
  source: {
    en: "a .ts file, a listing, - for stdin, ososugi, puzzle or puzzle-full",
    ja: ".ts ファイル、リスト、- (標準入力)、ososugi、puzzle、puzzle-full",
  },
  run: { en: "start the program", ja: "送ったあと実行する" },
  save: { en: "keep it in this flash slot too", ja: "このスロットにも保存する" },
  force: {
    en: "replace what the slots hold without asking; it is still backed up",
    ja: "スロットが使用中でも確認せずに上書きする (バックアップは取る)",
  },
  watch: {
    en: "send the changed lines and run again on every save",
    ja: "保存のたびに、変わった行を送って実行し直す",
  },
  each: { en: "flash board after board until Ctrl-C", ja: "Ctrl-C を押すまで、次々に本体へ書き込む" },
  method: {
    en: "the fastest route that works, or typing only (default: auto)",
    ja: "auto は使える最速の方法、type は 1 文字ずつ送る (既定: auto)",
  },
  noLint: { en: "send a listing even if the board would fail on it", ja: "本体で動かないリストでも送る" },
  json: { en: "print the result as JSON", ja: "結果を JSON で出力する" },
} satisfies Phrases;

export const pullHelp = {
  about: { en: "Read the program on a board, or in one of its slots", ja: "本体やスロットのプログラムを読み出す" },
  slot: { en: "read this flash slot instead of the memory", ja: "メモリーではなく、このスロットを読む" },
  out: { en: "the file to write (default: stdout)", ja: "書き出すファイル (既定: 標準出力)" },
  format: {
    en: "text, keys to type, or the memory image (default: by --out's extension)",
    ja: "テキスト、入力するバイト列、メモリーイメージ (既定: --out の拡張子で判定)",
  },
  force: { en: "replace the file if it exists", ja: "ファイルがあれば上書きする" },
  target: { en: "take an unknown board for this firmware", ja: "未対応の本体をこのファームウェアとみなす" },
} satisfies Phrases;

export const portsHelp = {
  about: {
    en: "List the serial ports, and mark the likely adapters",
    ja: "シリアルポートを一覧し、本体がつながっていそうなものに印を付ける",
  },
  json: { en: "print the list as JSON", ja: "一覧を JSON で出力する" },
} satisfies Phrases;

export const monitorHelp = {
  about: { en: "Type to a board and see what it prints", ja: "本体にキー入力を送り、出力を表示する" },
  noEcho: {
    en: "do not show your own keys, for a board that echoes them",
    ja: "打ったキーを表示しない (本体がエコーする場合に)",
  },
} satisfies Phrases;

export const serveHelp = {
  about: {
    en: "Serve programs to MixJuice add-ons, and a page to play and flash them from",
    ja: "MixJuice へプログラムを配信し、遊んだり書き込んだりできるページも開く",
  },
  dir: { en: "folder of programs (default: the bundled games)", ja: "プログラムのフォルダー (既定: 同梱のゲーム)" },
  host: { en: "listen on this address only (default: all)", ja: "このアドレスだけで待ち受ける (既定: すべて)" },
  port: { en: "port; 0 takes any free one (default: 8080)", ja: "ポート番号。0 なら空いている番号 (既定: 8080)" },
  inbox: {
    en: "accept programs by MJ POST into this folder",
    ja: "MJ POST で届いたプログラムをこのフォルダーに保存する",
  },
  verbose: { en: "print every request", ja: "届いたリクエストをすべて表示する" },
} satisfies Phrases;

export const pushHelp = {
  about: {
    en: "Check a program and post it, as MJ POST does, to an inbox or a sharing site",
    ja: "プログラムをチェックし、MJ POST と同じ形で受信箱や共有サイトへ送る",
  },
  source: { en: "a .ts file, a listing or a bundled game", ja: ".ts ファイル、リスト、同梱のゲーム" },
  url: { en: "where to post, by HTTP or HTTPS", ja: "送り先 (HTTP または HTTPS)" },
  timeout: { en: "give up after this long (default: 10)", ja: "応答を待つ秒数 (既定: 10)" },
} satisfies Phrases;

export const demoHelp = {
  about: {
    en: "Build the games into out/, and send one to a virtual board",
    ja: "ゲームを out/ にビルドして、仮想の本体に送ってみる",
  },
} satisfies Phrases;
