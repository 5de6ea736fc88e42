import { defineMessages, type Phrases } from "../message.ts";

const named = (name: string, otherwise: string): string => (/^\(|^$/.test(name) ? otherwise : name);

/** What a checked run finds, and what the debugger cannot do. */
export const debuggerMessages = defineMessages({
  "checked-index": (name: string, index: number, length: number) => ({
    en: [`The index is ${index}, but the length of ${named(name, "what it indexes")} is ${length}.`],
    ja: [`添字が ${index} ですが、${named(name, "対象")} の長さは ${length} です。`],
  }),
  "checked-room": (name: string, _: number, capacity: number) => ({
    en: [
      `There is room for ${capacity} in ${named(name, "this")}, and more is needed.`,
      "build --stats lists what can grow.",
    ],
    ja: [
      `${named(name, "ここ")} に入るのは ${capacity} 個までで、足りません。`,
      "増えていくものは build --stats で確認できます。",
    ],
  }),
  "checked-divisor": (..._: [string, number, number]) => ({
    en: ["This divides by zero."],
    ja: ["0 で割っています。"],
  }),
  "checked-case": (..._: [string, number, number]) => ({
    en: ["The value is none of those that its type allows, so no case is for it."],
    ja: ["値が型の許すどれでもないため、当てはまる case がありません。"],
  }),
  "checked-shift": (...[, count]: [string, number, number]) => ({
    en: [`This shifts by ${count}, and a shift must be from 0 to 15.`],
    ja: [`シフト量が ${count} です。0 から 15 でなければなりません。`],
  }),
  "checked-address": (...[, address]: [string, number, number]) => ({
    en: [`Writing at address ${address} reaches the program or its variables.`],
    ja: [`アドレス ${address} への書き込みが、プログラムか変数に届いています。`],
  }),
  "checked-overflow": (exact: number, wrapped: number) => ({
    en: [
      `This came to ${exact}, which does not fit 16 bits and became ${wrapped}.`,
      "Keep it within -32768 to 32767, or tag the function /** @int32 */. If it is meant to wrap, mask it with &.",
    ],
    ja: [
      `結果の ${exact} は 16 ビットに収まらず、${wrapped} になりました。`,
      "-32768 から 32767 に収めるか、関数に /** @int32 */ を付けてください。あふれてよいなら & でマスクしてください。",
    ],
  }),
  "no-such-file": (file: string, known: string) => ({
    en: [`"${file}" is not part of this program.`, `It has: ${known}`],
    ja: [`「${file}」はこのプログラムに含まれていません。`, `含まれるもの: ${known}`],
  }),
  "no-statement-there": (file: string, line: number | string, near: string) => ({
    en: [
      `No statement that can run starts at ${file}:${line}.`,
      near ? `The nearest lines with one: ${near}` : undefined,
    ],
    ja: [`${file}:${line} から始まる、実行される文がありません。`, near ? `文のある最も近い行: ${near}` : undefined],
  }),
  "no-such-function": (name: string, known: string) => ({
    en: [`The program calls no function named "${name}".`, `Give a line's number${known && `, or one of: ${known}`}`],
    ja: [`「${name}」という関数は呼ばれていません。`, `行番号を指定してください。${known && `関数: ${known}`}`],
  }),
  "no-such-variable": (name: string, known: string) => ({
    en: [`There is no variable "${name}".`, known ? `Here there are: ${known}` : undefined],
    ja: [`「${name}」という変数はありません。`, known ? `ここで使える変数: ${known}` : undefined],
  }),
  "out-of-scope": (name: string, file: string, line: number) => ({
    en: [`"${name}" is not in scope here.`, `It is declared at ${file}:${line}. Stop in its block, after that line.`],
    ja: [
      `「${name}」はここではスコープの外です。`,
      `宣言は ${file}:${line} です。そのブロックの中で、宣言より後に止めてください。`,
    ],
  }),
  "no-such-member": (object: string, key: string, length: number | undefined) => ({
    en: [`${object || "The array"} has no [${key}].${length === undefined ? "" : ` Its length is ${length}.`}`],
    ja: [`${object || "配列"} に [${key}] はありません。${length === undefined ? "" : `長さは ${length} です。`}`],
  }),
  "bad-expression": (text: string) => ({
    en: [
      `The debugger cannot read "${text}".`,
      "Use names, fields, elements, sums and comparisons, as in rows[y + 1].x > 3.",
    ],
    ja: [
      `デバッガーは「${text}」を読めません。`,
      "名前、フィールド、要素、計算、比較が使えます。例: rows[y + 1].x > 3",
    ],
  }),
  "not-started": () => ({
    en: ["The program has not started, so it has no variables yet.", "Type RUN and run the board first."],
    ja: ["プログラムがまだ始まっていないため、変数がありません。", "先に RUN と入力して実行してください。"],
  }),
  "needs-debug-board": (name: string) => ({
    en: [
      `"${name}" cannot be read from the real build, which shares letters between variables and keeps some nowhere.`,
      "Make the board with new Board({ debug: true }).",
    ],
    ja: [
      `本番のビルドは変数の置き場所を使い回すため、「${name}」を読めません。`,
      "new Board({ debug: true }) で本体を作ってください。",
    ],
  }),
  "value-not-known": (name: string, what: string) => ({
    en: [`"${name}" has no value to give: <${what}>.`],
    ja: [`「${name}」には返せる値がありません: <${what}>`],
  }),
  "bad-breakpoint": (text: string) => ({
    en: [
      `"${text}" is no place for a breakpoint.`,
      "Write LINE, FILE:LINE or a function's name, and perhaps if CONDITION.",
    ],
    ja: [
      `「${text}」にはブレークポイントを置けません。`,
      "LINE、FILE:LINE、関数名のどれかを書いてください。if 条件 も付けられます。",
    ],
  }),
  "no-such-command": (name: string) => ({
    en: [`The debugger has no command "${name}".`, "help lists them. To give the board keys, use type."],
    ja: [
      `デバッガーに「${name}」というコマンドはありません。`,
      "help で一覧が出ます。本体にキーを送るには type を使います。",
    ],
  }),
  "no-such-breakpoint": (number: string) => ({
    en: [`There is no breakpoint ${number}.`, "break by itself lists them."],
    ja: [`ブレークポイント ${number} はありません。`, "break だけ入力すると一覧が出ます。"],
  }),
  "no-such-frame": (number: string, last: number) => ({
    en: [`There is no frame "${number}".`, `Give a number from 0 to ${Math.max(0, last)}, as stack lists them.`],
    ja: [
      `「${number}」番の呼び出しはありません。`,
      `stack に出る 0 から ${Math.max(0, last)} の番号を指定してください。`,
    ],
  }),
  "no-such-key": (key: string, known: string) => ({
    en: [`The board has no key for "${key}".`, `Besides its characters, there are <${known}>.`],
    ja: [`「${key}」にあたるキーはありません。`, `文字のほかに <${known}> が使えます。`],
  }),
  "debug-needs-input": () => ({
    en: ["The debugger reads its commands from standard input, so it cannot go with - or --watch."],
    ja: ["デバッガーは標準入力からコマンドを読むため、- や --watch と一緒には使えません。"],
  }),
  "profile-needs-real-build": () => ({
    en: [
      "--profile measures the real build, so it cannot go with --checked, --debug or --break.",
      "Run them one at a time.",
    ],
    ja: [
      "--profile は本番のビルドを測るため、--checked、--debug、--break と一緒には使えません。",
      "別々に実行してください。",
    ],
  }),
  "slot-never-written": (slot: number) => ({
    en: [
      `The program stopped with File error: it loads slot ${slot}, which holds no program.`,
      `Fill it with --slot ${slot}=FILE.`,
    ],
    ja: [
      `File error で止まりました。読み込もうとしたスロット ${slot} にプログラムがありません。`,
      `--slot ${slot}=FILE で入れてください。`,
    ],
  }),
  "slot-lacks-line": (slot: number, line: number) => ({
    en: [
      `The program stopped with Line error: it runs slot ${slot} from line ${line}, which is not there.`,
      "The slot may hold another program, or a part of an older build.",
    ],
    ja: [
      `Line error で止まりました。スロット ${slot} に、実行しようとした行 ${line} がありません。`,
      "別のプログラムか、古いビルドの一部が入っているかもしれません。",
    ],
  }),
  "too-large-to-debug": (bytes: number, room: number) => ({
    en: [
      `With its probes the program takes ${bytes} bytes, and the debugger has room for ${room}.`,
      "Move the part in question into a smaller program. --checked by itself needs less room.",
    ],
    ja: [
      `デバッグ用のコードを入れると ${bytes} バイトになり、デバッガーの上限 ${room} バイトを超えます。`,
      "調べたい部分を小さなプログラムに移してください。--checked だけなら、必要な大きさはもっと小さくなります。",
    ],
  }),
});

export const debuggerWords = {
  states: {
    breakpoint: { en: "Breakpoint", ja: "ブレークポイント" },
    debugger: { en: "debugger", ja: "debugger 文" },
    step: { en: "Stopped", ja: "停止" },
    pause: { en: "Paused", ja: "一時停止" },
    mistake: { en: "Mistake", ja: "誤り" },
    running: { en: "Running", ja: "実行中" },
    input: { en: "Waiting for input", ja: "入力待ち" },
    asleep: { en: "Asleep", ja: "スリープ中" },
    ended: { en: "The program has ended", ja: "プログラムは終了しました" },
  },
  breakpoint: (number: number, where: string) => ({
    en: `Breakpoint ${number} is at ${where}`,
    ja: `ブレークポイント ${number}: ${where}`,
  }),
  promptHint: { en: "next, step, continue, print X, help", ja: "next、step、continue、print X、help" },
  runningHint: { en: "Ctrl-P pause   Ctrl-C leave", ja: "Ctrl-P 一時停止   Ctrl-C 終了" },
  help: {
    en: `c continue   go on; Ctrl-P pauses
n next       one line, over calls
s step       one line, into calls
o out        until this function returns
b break      [FILE:]LINE or NAME [if X > 3]
d delete     breakpoint N, or all
p print      a value, such as rows[y].x
v vars       all the variables
bt stack     the calls; f N looks at one
l list       the source
type         keys, such as AB<left><enter>
screen       what the board shows
run          start again
q quit       leave`,
    ja: `c continue   続ける。Ctrl-P で一時停止
n next       1 行進む (関数には入らない)
s step       1 行進む (関数にも入る)
o out        この関数から戻るまで進む
b break      [FILE:]LINE か関数名 [if X > 3]
d delete     N 番かすべてのブレークを消す
p print      値を表示する。例: rows[y].x
v vars       変数をすべて表示する
bt stack     呼び出しの一覧。f N で選ぶ
l list       ソースを表示する
type         キーを送る。例: AB<left><enter>
screen       画面を表示する
run          最初からやり直す
q quit       終了する`,
  },
};

export const profileWords = {
  totals: (busy: string, waiting: string) => ({
    en: `In modelled time, the program worked for ${busy} s and waited for ${waiting} s.`,
    ja: `モデル上の時間で、処理に ${busy} 秒、待ちに ${waiting} 秒かかりました。`,
  }),
  suggestion: (name: string, bytes: number) => ({
    en: `To speed it up, put /** @native */ before ${name}. The program then builds, in ${bytes} bytes.`,
    ja: `${name} の前に /** @native */ を付けると速くなります。付けてもビルドでき、${bytes} バイトになります。`,
  }),
  columns: { en: "   seconds share", ja: "        秒  割合" },
  function: { en: "function", ja: "関数" },
  line: { en: "line", ja: "行" },
} satisfies Phrases;

export const debugHelp = {
  debug: {
    en: "stop at the first statement, in the debugger; piped input is its commands",
    ja: "最初の文で止めてデバッガーを開く。パイプ入力はデバッガーのコマンドになる",
  },
  break: {
    en: "debug, and stop at a line or a function; repeats",
    ja: "デバッガーを開き、行や関数で止める (複数可)",
  },
  profile: { en: "show where the time went, by function and line", ja: "かかった時間を関数と行ごとに表示する" },
} satisfies Phrases;
