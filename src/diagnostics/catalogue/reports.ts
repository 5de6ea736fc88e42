// What the commands that work on files print when nothing is wrong.
import type { Phrases } from "../message.ts";

export const newWords = {
  made: (shown: string) => ({
    en: `Made ${shown}. Open its folder in your editor, then:`,
    ja: `${shown} を作りました。フォルダーをエディターで開いたら:`,
  }),
  play: { en: "play it in the emulator", ja: "エミュレーターで遊ぶ" },
  build: { en: "write its BASIC into out/", ja: "BASIC を out/ に書き出す" },
  flash: { en: "send it to a board", ja: "本体に送る" },
  comment: {
    en: "Guess the number. Try it: ichigo run main.ts",
    ja: "数当てゲーム。実行: ichigo run main.ts",
  },
  test: { en: "in the folder: run its test", ja: "フォルダーの中で: テストを実行する" },
  testComment: {
    en: "Plays main.ts on an emulated board. Run it with: npm install, then npm test",
    ja: "main.ts をエミュレーターで動かすテスト。実行: npm install のあと npm test",
  },
  guessingTest: {
    en: "halving the range finds the number in seven tries",
    ja: "範囲を半分にしていけば 7 回以内に当たる",
  },
  startingTest: { en: "the game draws its screen and waits for a key", ja: "画面を描いてキーを待つ" },
  guess: { en: "GUESS", ja: "ｲｸﾂ?" },
  right: { en: "RIGHT! TRIES: ", ja: "ｱﾀﾘ! ｶｲｽｳ: " },
  higher: { en: "HIGHER", ja: "ﾓｯﾄ ｵｵｷｲ" },
  lower: { en: "LOWER", ja: "ﾓｯﾄ ﾁｲｻｲ" },
} satisfies Phrases;

export const buildWords = {
  building: (job: string) => ({ en: `Building ${job}...`, ja: `${job} をビルド中...` }),
  readyBuilt: (name: string) => ({
    en: `${name} comes ready built, and each build runs on later firmware too. \`ichigo build ${name}\` compiles it.`,
    ja: `${name} はビルド済みのものを使いました。より新しいファームウェアでも動きます。\`ichigo build ${name}\` でコンパイルできます。`,
  }),
  wroteMany: (named: string, more: number, where: string) => ({
    en: `Wrote ${named} and ${more} more in ${where}`,
    ja: `${named} ほか ${more} 個を ${where} に書き出しました`,
  }),
  wrote: (named: string) => ({ en: `Wrote ${named}`, ja: `${named} を書き出しました` }),
  notBuilt: (versions: string) => ({ en: `not built for ${versions}`, ja: `${versions} 用は作れません` }),
  budgetHeadings: {
    en: "program|firmware|bytes|free|longest line|GOSUB depth|FOR depth",
    ja: "プログラム|ファームウェア|バイト|残り|最長の行|GOSUB の深さ|FOR の深さ",
  },
  bytes: { en: "bytes", ja: "バイト" },
  line: { en: "line", ja: "行" },
  function: { en: "function or data", ja: "関数・データ" },
  roomHeadings: { en: "grows|line|room for", ja: "増えるもの|行|入る数" },
  storageHeadings: { en: "variable|holds", ja: "変数|中身" },
} satisfies Phrases;

export const runWords = {
  breakKey: { en: "Esc    break", ja: "Esc    中断" },
  leaveKey: { en: "Ctrl-C leave", ja: "Ctrl-C 終了" },
  buttonKey: { en: "F12    button", ja: "F12    ボタン" },
  inputKeys: { en: "^N ^U ^D input", ja: "^N ^U ^D 入力" },
  errorAt: (line: number) => ({ en: `Error: line ${line}`, ja: `エラー: ${line} 行` }),
  enlarge: { en: "Enlarge the window to 80x24", ja: "ウィンドウを 80x24 以上にしてください" },
} satisfies Phrases;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const lintWords = {
  within: (bytes: number, limit: number) => ({
    en: `${bytes} of ${limit} bytes, ${limit - bytes} free`,
    ja: `${bytes} / ${limit} バイト、残り ${limit - bytes}`,
  }),
  over: (bytes: number, limit: number) => ({
    en: `${bytes} of ${limit} bytes, ${bytes - limit} over`,
    ja: `${bytes} / ${limit} バイト、${bytes - limit} 超過`,
  }),
  data: (dataBytes: number) => ({ en: `, and ${dataBytes} of data`, ja: `、ほかにデータ ${dataBytes}` }),
  limits: (firmware: string, line: string, gosub: string, loops: string, brackets: string) => ({
    en: `Firmware ${firmware}: longest line ${line}, GOSUB depth ${gosub}, FOR depth ${loops}, brackets ${brackets}`,
    ja: `ファームウェア ${firmware}: 最長の行 ${line}、GOSUB ${gosub}、FOR ${loops}、かっこ ${brackets}`,
  }),
  lineCost: (line: number, bytes: number) => ({ en: `${line} (${bytes} B)`, ja: `${line}行 (${bytes} B)` }),
  costliest: { en: "Costliest lines", ja: "大きい行" },
  firmware: { en: "Firmware", ja: "ファームウェア" },
  runs: { en: "Runs", ja: "動作" },
  whyNot: { en: "Why not", ja: "理由" },
  yes: { en: "yes", ja: "可" },
  no: { en: "no  ", ja: "不可" },
  same: { en: "The same.", ja: "同上" },
  fixable: (count: number) => ({ en: `--fix has a cure for ${count}.`, ja: `${count} 件は --fix で直せます。` }),
  totals: (errors: number, warnings: number, files: number) => ({
    en: `${counted(errors, "error")} and ${counted(warnings, "warning")} in ${counted(files, "file")}.`,
    ja: `${files} ファイル: エラー ${errors} 件、警告 ${warnings} 件`,
  }),
} satisfies Phrases;

export const minifyWords = {
  sizes: (before: number, after: number, percent: string) => ({
    en: `${before} -> ${after} bytes (${percent}% saved).`,
    ja: `${before} -> ${after} バイト (${percent}% 削減)。`,
  }),
  nowFits: (free: number) => ({
    en: ` It now fits, with ${free} free.`,
    ja: `本体に入るようになりました。残りは ${free} バイトです。`,
  }),
  free: (free: number) => ({ en: ` ${free} free.`, ja: `残りは ${free} バイトです。` }),
} satisfies Phrases;

export const demoWords = {
  compiling: { en: "1. Compiling the games from TypeScript", ja: "1. ゲームを TypeScript からコンパイルします" },
  sending: (game: string) => ({ en: `2. Sending ${game} to a virtual board`, ja: `2. ${game} を仮想の本体に送ります` }),
  verified: (firmware: string, programBytes: number, time: string) => ({
    en: `Firmware ${firmware}: ${programBytes} bytes sent, read back and verified in ${time} s of modelled time.`,
    ja: `ファームウェア ${firmware}: ${programBytes} バイトを送り、読み戻して一致を確認しました (モデル上の時間で ${time} 秒)。`,
  }),
  next: { en: "3. What to type next", ja: "3. 次は、こう入力してみてください" },
  play: { en: "play here, in the terminal", ja: "このターミナルで遊ぶ" },
  otherGame: { en: "the operator puzzle", ja: "演算子パズル" },
  fullGame: { en: "the same with all its rules, in four slots", ja: "すべてのルールを入れた演算子パズル" },
  ports: { en: "find a real board's USB serial adapter", ja: "実機につないだ USB シリアル変換器を探す" },
  flash: { en: "send a game to that board", ja: "その実機にゲームを送る" },
  serve: { en: "offer the games to MixJuice and browsers", ja: "MixJuice とブラウザーにゲームを配信する" },
  new: { en: "start your own", ja: "自分のゲームを作る" },
  fetch: (line: string) => ({
    en: `\nOn a board with MixJuice, with the address that serve prints: ${line}`,
    ja: `\nMixJuice をつないだ本体では、serve が表示するアドレスで: ${line}`,
  }),
} satisfies Phrases;
