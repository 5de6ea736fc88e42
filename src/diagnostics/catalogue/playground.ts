import { defineMessages, type Phrases } from "../message.ts";

export const playgroundWords = {
  playground: { en: "Playground", ja: "プレイグラウンド" },
  toList: { en: "To the list of programs", ja: "プログラムの一覧へ" },
  name: { en: "The program's name", ja: "プログラムの名前" },
  unnamed: { en: "My program", ja: "わたしのプログラム" },
  draftSaving: { en: "Saving…", ja: "保存中…" },
  draftSaved: { en: "Saved", ja: "保存しました" },
  draftFailed: { en: "Not saved", ja: "保存できません" },
  notSaved: {
    en: "Your work is not being saved: this browser's storage is full or blocked. Download it before you leave.",
    ja: "ブラウザーの保存領域がいっぱいか使えないため、保存できていません。とじる前にダウンロードしてください。",
  },
  loseUnsaved: {
    en: "This program could not be saved. Open another and lose it?",
    ja: "今のプログラムは保存できていません。すてて、ほかのプログラムをひらきますか?",
  },
  parted: {
    en: "Another tab changed this program at the same time. Both versions are kept, under Open.",
    ja: "ほかのタブでも同時に書きかえられました。両方とも「ひらく」に残してあります。",
  },
  unfinished: (name: string) => ({
    en: `Flashing ${name} did not finish, so that board may hold only part of a program. Flash it again, or put its copy back from Open.`,
    ja: `${name} の書き込みが途中で終わったため、その本体にはプログラムの一部しかないかもしれません。もう一度書き込むか、「ひらく」にあるバックアップを本体にもどしてください。`,
  }),
  draftGone: {
    en: "That program is not in this browser. To pass one on, use Share.",
    ja: "そのプログラムはこのブラウザーにありません。人にわたすときは「共有」を使ってください。",
  },

  editor: { en: "The program", ja: "プログラム" },
  files: { en: "Files", ja: "ファイル" },
  addFile: (name: string) => ({ en: `Make ${name}`, ja: `${name} をつくる` }),
  firmware: { en: "Firmware", ja: "ファームウェア" },
  undo: { en: "Undo", ja: "元にもどす" },
  redo: { en: "Redo", ja: "やり直す" },
  breakpoint: { en: "Breakpoint", ja: "ブレークポイント" },
  breakpointHow: { en: "Run pauses at this line (F9)", ja: "実行したとき、この行で止めます (F9)" },
  format: { en: "Tidy", ja: "整える" },
  renumber: { en: "Renumber", ja: "行番号を付け直す" },
  checks: { en: "Findings", ja: "チェック結果" },
  loading: { en: "Getting ready…", ja: "準備しています…" },
  sourceLine: (line: number) => ({ en: `line ${line}`, ja: `${line} 行目` }),
  inSlots: (count: number) => ({ en: `Memory, in ${count} slots`, ja: `メモリー (スロット ${count} 個)` }),

  beside: { en: "Beside the program", ja: "プログラムの横に出すもの" },
  help: { en: "Help", ja: "ヘルプ" },
  characters: { en: "Graphics", ja: "絵文字" },
  noBasic: {
    en: "The BASIC appears here once the program has no error.",
    ja: "エラーがなくなると、ここに BASIC が出ます。",
  },
  paletteHow: { en: 'Put them between quotes: "🍓".', ja: '"🍓" のように、引用符の中に入れて使います。' },
  helpHow: {
    en: "Put the cursor on a word, and its help appears here.",
    ja: "言葉にカーソルを合わせると、ここに説明が出ます。",
  },
  findWord: { en: "Find a command", ja: "命令をさがす" },
  keys: { en: "Keyboard shortcuts", ja: "キーボードの操作" },
  keyList: {
    en: `- \`Ctrl+Enter\` Run
- \`Ctrl+E\` Back to the program
- \`Esc\` On the screen: stop
- \`Ctrl+Space\` Suggest words
- \`F8\` Next finding
- \`F9\` \`Ctrl+B\` Breakpoint
- \`Ctrl+F\` Find and replace
- \`Tab\` Next control`,
    ja: `- \`Ctrl+Enter\` 実行
- \`Ctrl+E\` プログラムにもどる
- \`Esc\` 画面で押すと停止
- \`Ctrl+Space\` 言葉の候補を出す
- \`F8\` 次のチェック結果
- \`F9\` \`Ctrl+B\` ブレークポイント
- \`Ctrl+F\` 検索と置換
- \`Tab\` 次のボタンへ`,
  },

  emulator: { en: "The emulated board", ja: "エミュレーター" },
  runNow: { en: "Run", ja: "実行" },
  halt: { en: "Stop", ja: "停止" },
  debug: { en: "Step through", ja: "1 行ずつ動かす" },
  goOn: { en: "Go on", ja: "続ける" },
  pause: { en: "Pause", ja: "一時停止" },
  "step-over": { en: "Next line", ja: "次の行" },
  "step-in": { en: "Step in", ja: "中へ" },
  "step-out": { en: "Step out", ja: "外へ" },
  pressRun: { en: "Press Run, or Ctrl+Enter.", ja: "「実行」か Ctrl+Enter で動きます。" },
  fixFirst: { en: "Put the error right first.", ja: "先にエラーを直してください。" },
  running: { en: "Running. Keys go to the screen.", ja: "実行中。キーは画面に届きます。" },
  ended: { en: "The program has ended.", ja: "プログラムは終わりました。" },
  outdated: { en: "Press Run to try your changes.", ja: "「実行」を押すと、書きかえたものが動きます。" },
  heldAt: (where?: string) =>
    where ? { en: `Paused at ${where}.`, ja: `${where}で止まっています。` } : { en: "Paused.", ja: "止まっています。" },
  failedAt: (error: string, where?: string) =>
    where ? { en: `${error}, at ${where}.`, ja: `${where}でエラー: ${error}` } : { en: error, ja: error },
  variables: { en: "Variables", ja: "変数" },
  noVariables: { en: "No variables here.", ja: "ここには変数がありません。" },
  ledStrip: { en: "LED strip", ja: "LED テープ" },
  devices: { en: "Connect a device", ja: "デバイスをつなぐ" },
  morePins: { en: "More inputs", ja: "ほかの入力" },
  adt7410: { en: "Thermometer (ADT7410)", ja: "温度センサー (ADT7410)" },
  aqm0802: { en: "Display (AQM0802)", ja: "液晶 (AQM0802)" },
  bme280: { en: "Weather sensor (BME280)", ja: "気象センサー (BME280)" },
  eeprom: { en: "EEPROM", ja: "EEPROM" },
  mixjuice: { en: "MixJuice (only listens)", ja: "MixJuice (聞くだけ)" },
  temperature: { en: "°C", ja: "温度 °C" },
  pressure: { en: "hPa", ja: "気圧 hPa" },
  humidity: { en: "% humidity", ja: "湿度 %" },

  open: { en: "Open", ja: "ひらく" },
  newTypeScript: { en: "New TypeScript", ja: "新しい TypeScript" },
  newTypeScriptNote: { en: "Turned into BASIC as you type", ja: "書くそばから BASIC になります" },
  newBasic: { en: "New BASIC", ja: "新しい BASIC" },
  newBasicNote: { en: "As on the board", ja: "本体と同じ書き方です" },
  openFile: { en: "From a file", ja: "ファイルから" },
  fromBoard: { en: "From a board", ja: "本体から" },
  fromBoardNote: { en: "Through USB serial", ja: "USB シリアルで読みます" },
  fromBoardName: { en: "From the board", ja: "本体のプログラム" },
  myPrograms: { en: "My programs", ja: "自分のプログラム" },
  draftsWhere: {
    en: "They are kept in this browser only. Download the ones that matter.",
    ja: "このブラウザーの中だけに残ります。大事なものはダウンロードしておきましょう。",
  },
  noDrafts: { en: "None is saved.", ja: "保存したものはありません。" },
  isOpen: { en: "Open now", ja: "編集中" },
  removeDraft: (name: string) => ({
    en: `Delete "${name}"? It cannot be brought back.`,
    ja: `「${name}」を削除しますか? 元にはもどせません。`,
  }),
  onList: { en: "From the list", ja: "一覧のプログラム" },
  examples: { en: "Examples", ja: "サンプル" },

  share: { en: "Share", ja: "共有" },
  link: { en: "A link to this program", ja: "このプログラムのリンク" },
  linkHow: {
    en: "The link holds the whole program as it is now. Whoever opens it gets a copy of their own.",
    ja: "リンクの中に、今のプログラムがまるごと入っています。ひらいた人は自分用のコピーを受け取ります。",
  },
  linkIsLocal: {
    en: "This address works on this computer only.",
    ja: "このアドレスは、このパソコンでしかひらけません。",
  },
  copyLink: { en: "Copy the link", ja: "リンクをコピー" },
  copied: { en: "Copied.", ja: "コピーしました。" },
  copyByHand: { en: "Press Ctrl+C to copy it.", ja: "Ctrl+C でコピーしてください。" },
  asTyped: { en: "Your program as you typed it", ja: "書いたままのプログラム" },
  fixToDownload: {
    en: "The files for the board come once the program has no error.",
    ja: "エラーがなくなると、本体用のファイルもダウンロードできます。",
  },
  handInNow: { en: "Hand in", ja: "提出する" },
  handInWhat: (name: string) => ({
    en: `Your teacher gets "${name}" as it is now. You can hand it in again later.`,
    ja: `今の「${name}」を先生に送ります。あとで出し直すこともできます。`,
  }),
  yourName: { en: "Your name", ja: "あなたの名前" },
  handedIn: (number: number) => ({
    en: `Handed in, as number ${number}.`,
    ja: `提出しました。受付番号は ${number} です。`,
  }),

  firstTypeScript: {
    en: `// Press Run. Then change something, and run it again!
import { cls, locate, print, random, wait } from "ichigo/board";

cls();
print("HELLO!");

for (let count = 1; count <= 20; count++) {
  locate(random(31), 2 + random(18));
  print("🍓");
  wait(6);
}
locate(0, 21);
`,
    ja: `// 「実行」を押してみよう。書きかえて、もう一度!
import { cls, locate, print, random, wait } from "ichigo/board";

cls();
print("ｺﾝﾆﾁﾊ!");

for (let count = 1; count <= 20; count++) {
  locate(random(31), 2 + random(18));
  print("🍓");
  wait(6);
}
locate(0, 21);
`,
  },
  firstBasic: {
    en: '10 CLS\n20 FOR I=1 TO 5\n30 PRINT "HELLO! ";I\n40 WAIT 30\n50 NEXT\n',
    ja: '10 CLS\n20 FOR I=1 TO 5\n30 PRINT "ｺﾝﾆﾁﾊ! ";I\n40 WAIT 30\n50 NEXT\n',
  },
} satisfies Phrases;

/** CodeMirror's own words in Japanese, by their English. */
export const EDITOR_PHRASES: Readonly<Record<string, string>> = {
  Find: "検索",
  Replace: "置換",
  next: "次へ",
  previous: "前へ",
  all: "すべて",
  "match case": "大文字と小文字を区別",
  regexp: "正規表現",
  "by word": "単語で",
  replace: "置換",
  "replace all": "すべて置換",
  close: "とじる",
  "Go to line": "行へ移動",
  go: "移動",
  Completions: "候補",
  "Control character": "制御文字",
};

const askForLink = {
  en: "Ask for the link again, and copy all of it.",
  ja: "リンクをもう一度もらって、最後までコピーしてください。",
};
const downloadInstead = {
  en: "You can also download it and give your teacher the file.",
  ja: "ダウンロードして、ファイルを先生にわたすこともできます。",
};

export const playgroundMessages = defineMessages({
  "link-damaged": () => ({
    en: ["This link is cut short or damaged.", askForLink.en],
    ja: ["このリンクは途中で切れているか、壊れています。", askForLink.ja],
  }),
  "link-is-newer": () => ({
    en: [
      "This link was made by a newer playground.",
      "Reload the page while online, or ask your teacher to update it.",
    ],
    ja: [
      "このリンクは、もっと新しいプレイグラウンドで作られています。",
      "ネットにつないでページを読み直すか、先生に更新をたのんでください。",
    ],
  }),
  "compiler-not-loaded": () => ({
    en: ["The compiler could not be loaded.", "Check the network. It is tried again when you type or press Run."],
    ja: [
      "コンパイラーを読み込めませんでした。",
      "ネットワークを確かめてください。書きかえるか「実行」を押すと、もう一度試します。",
    ],
  }),
  "work-too-large": (characters: number) => ({
    en: [
      "That is more than the playground can hold.",
      `It takes ${characters.toLocaleString("en")} characters, in 16 files with plain names.`,
    ],
    ja: [
      "プレイグラウンドには入りきりません。",
      `入るのは ${characters.toLocaleString("en")} 文字、ふつうの名前のファイル 16 個までです。`,
    ],
  }),
  "not-on-list": (name: string) => ({
    en: [`"${name}" is not on the list.`, "Press Open to see what is."],
    ja: [`「${name}」は一覧にありません。`, "「ひらく」からえらんでください。"],
  }),
  "hand-in-failed": () => ({
    en: ["The teacher's computer did not take it.", `Check the network, and try again. ${downloadInstead.en}`],
    ja: ["先生のパソコンに届きませんでした。", `ネットワークを確かめて、やり直してください。${downloadInstead.ja}`],
  }),
  "hand-in-refused": () => ({
    en: [
      "Work cannot be handed in from this address.",
      `Use the address in numbers that the server shows. ${downloadInstead.en}`,
    ],
    ja: [
      "このアドレスからは提出できません。",
      `サーバーに出ている数字のアドレスを使ってください。${downloadInstead.ja}`,
    ],
  }),
  "hand-in-too-large": () => ({
    en: ["It is too large to hand in.", downloadInstead.en],
    ja: ["大きすぎて提出できません。", downloadInstead.ja],
  }),
  "hand-in-full": () => ({
    en: ["The teacher's inbox is full.", "Tell your teacher."],
    ja: ["先生の受信箱がいっぱいです。", "先生に知らせてください。"],
  }),
});
