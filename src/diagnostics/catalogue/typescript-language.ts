import { defineMessages } from "../message.ts";

const isLimitless = (text: string): boolean => text === "Infinity" || text === "NaN";

/** TypeScript that cannot keep its meaning on a board, and how to rewrite it. */
export const languageMessages = defineMessages({
  "no-fractions": (text: string) => ({
    en: [
      `${text} needs fractions, and the board has only whole numbers.`,
      "Count in smaller units (tenths, hundredths), and multiply before dividing: x * 3 / 2.",
    ],
    ja: [
      `${text} には小数が必要ですが、IchigoJam の数は整数だけです。`,
      "10 倍や 100 倍の単位で数え、かけ算を先にしてください: x * 3 / 2",
    ],
  }),
  "negative-pattern": () => ({
    en: [
      "From 0x8000 up, a 16-bit number is negative, which changes the result here.",
      "Write the negative number that you mean, shift with >>>, or print with hex(n).",
    ],
    ja: [
      "0x8000 以上の 16 ビットの数はマイナスになるので、ここでは結果が変わります。",
      "マイナスの数で書くか、シフトなら >>>、表示なら hex(n) を使ってください。",
    ],
  }),
  "no-async": () => ({
    en: [
      "The board does one thing at a time: no async, await or generators.",
      "Use plain functions. wait(frames) pauses, and inkey() reads a key without waiting.",
    ],
    ja: [
      "IchigoJam では async、await、ジェネレーターは使えません。",
      "ふつうの関数にしてください。待つには wait(60)、待たずにキーを読むには inkey() を使います。",
    ],
  }),
  "no-exceptions": () => ({
    en: [
      "The board has no exceptions.",
      "Return a value that means failure, such as undefined, or print a message and call exit().",
    ],
    ja: [
      "IchigoJam では例外は使えません。",
      "失敗を表す値 (undefined など) を返すか、メッセージを表示して exit() を呼んでください。",
    ],
  }),
  "no-var": () => ({
    en: ["var is not supported.", "Write let, or const if it never changes."],
    ja: ["var は使えません。", "let と書いてください。値を変えないなら const です。"],
  }),
  "unsupported-syntax": (what: string) => ({
    en: [`${what} is not supported on the board.`, "docs/language.md lists what there is."],
    ja: [`IchigoJam では ${what} は使えません。`, "使える書き方は docs/language.md にあります。"],
  }),
  "codes-differ": () => ({
    en: [
      "JavaScript and the board number or count the characters of this string differently.",
      'For the board\'s code, use code(text, index) from "ichigo/board". Or write the bytes: "\\xF9".',
    ],
    ja: [
      "この文字列は、JavaScript と IchigoJam とで文字コードや文字数が違います。",
      'IchigoJam の文字コードは "ichigo/board" の code(text, index) で得られます。"\\xF9" のようにも書けます。',
    ],
  }),
  "out-of-range": (value: number, least: number, most: number) => ({
    en: [`${value} is out of range here.`, `Use ${least} to ${most}.`],
    ja: [`${value} はここでは範囲外です。`, `${least} から ${most} までにしてください。`],
  }),
  "too-many-elements": (limit: number) => ({
    en: [
      `This array or string is longer than ${limit}.`,
      "The board has 102 array cells and 1,024 bytes in all. Make it shorter.",
    ],
    ja: [
      `配列や文字列の長さが ${limit} を超えています。`,
      "本体にあるのは配列 102 個分と 1,024 バイトだけです。短くしてください。",
    ],
  }),
  "unfilled-array": () => ({
    en: [
      "The elements of this array would be undefined.",
      "Write new Array(10).fill(0), or follow it with for (let i = 0; i < 10; i++) items[i] = ...",
    ],
    ja: [
      "この配列の要素は undefined になってしまいます。",
      "new Array(10).fill(0) と書くか、すぐあとに for (let i = 0; i < 10; i++) items[i] = ... を続けてください。",
    ],
  }),
  "used-too-early": (name: string) => ({
    en: [
      `${name} is used before its declaration has run.`,
      "Move the declaration above this, and out of any other case of a switch.",
    ],
    ja: [
      `${name} を、宣言が実行される前に使っています。`,
      "宣言をここより上に移してください。switch の別の case にあるなら、その外に出してください。",
    ],
  }),
  "read-before-assigned": (name: string) => ({
    en: [`${name} may be read before it has a value.`, `Give it one where it is declared, as in let ${name} = 0;`],
    ja: [`${name} を、値を入れる前に読むことがあります。`, `宣言のときに値を入れてください: let ${name} = 0;`],
  }),
  "too-many-versions": (name: string, limit: number) => ({
    en: [
      `${name} is given more than ${limit} different arrays, strings or functions, and needs a copy for each.`,
      "A function that calls itself must pass on the function that it was given. Pass what changes as a number.",
    ],
    ja: [
      `${name} に渡す配列、文字列、関数が ${limit} 通りを超えています。1 通りごとに関数のコピーが必要です。`,
      "再帰では、受け取った関数をそのまま渡してください。変わるものは数で渡します。",
    ],
  }),
  "character-not-on-board": (character: string, respelled: string | undefined) => ({
    en: [
      `The board has no character "${character}".`,
      respelled
        ? `Write ${respelled}.`
        : "It has ASCII, half-width katakana and some pictures. docs/language.md lists them.",
    ],
    ja: [
      `IchigoJam に「${character}」という文字はありません。`,
      respelled
        ? `${respelled} と書いてください。`
        : "使えるのは半角の英数字、記号、カタカナと、いくつかの絵文字です。",
    ],
  }),
  "number-too-large": (text: string) => ({
    en: [
      `${text} does not fit the board's numbers.`,
      isLimitless(text)
        ? "Write 32767 for the greatest number, -32768 for the least, and undefined for none."
        : "They run from -32768 to 32767, or in hex up to 0xFFFF. In a function tagged /** @int32 */ they have 32 bits.",
    ],
    ja: [
      `${text} は IchigoJam の数に収まりません。`,
      isLimitless(text)
        ? "最大の数は 32767、最小の数は -32768、数がないことは undefined で表してください。"
        : "使えるのは -32768〜32767 (16 進数なら 0xFFFF まで) です。/** @int32 */ を付けた関数の中では 32 ビットになります。",
    ],
  }),
  "no-powers": () => ({
    en: ["A negative exponent gives a fraction.", "Divide instead: a / 10 ** 2."],
    ja: ["指数がマイナスだと小数になります。", "わり算にしてください: a / 10 ** 2"],
  }),
  "divide-last": () => ({
    en: [
      "A fraction is dropped here before it can be rounded.",
      "Divide once, last, and where it is rounded: Math.round((a * 100) / b).",
    ],
    ja: [
      "丸める前に小数が切り捨てられてしまいます。",
      "わり算は、丸めるその場所で最後に 1 回だけにしてください: Math.round((a * 100) / b)",
    ],
  }),
  "only-in-idiom": (name: string) => ({
    en: [
      `${name} cannot be used in this way on the board, which has no fractions.`,
      "Write Math.floor(Math.random() * n), Math.random() < 0.25, Math.floor(Math.sqrt(n)) or Math.round(a / b).",
    ],
    ja: [
      `IchigoJam には小数がないので、${name} はこの形では使えません。`,
      "Math.floor(Math.random() * n)、Math.random() < 0.25、Math.floor(Math.sqrt(n))、Math.round(a / b) の形で書いてください。",
    ],
  }),
  "string-or-number": () => ({
    en: [
      "This may be a string or a number, so the operator could mean two things.",
      "Join with a template, or give the value one type.",
    ],
    ja: [
      "文字列にも数にもなる値なので、演算子の意味が決まりません。",
      "つなぐならテンプレート文字列を使うか、型をどちらかにそろえてください。",
    ],
  }),
  "not-a-value": (name: string) => ({
    en: [
      `${name} is only a name on the board, and not a value.`,
      "Name one of its members. To go through several, list them in an array.",
    ],
    ja: [
      `IchigoJam では ${name} は名前であって、値ではありません。`,
      "メンバーを指定してください。順に使うなら配列に並べます。",
    ],
  }),
  "no-delete": () => ({
    en: ["A field cannot be taken out of an object.", "Set it to undefined, or use a Map."],
    ja: ["オブジェクトからフィールドを消すことはできません。", "undefined を入れるか、Map を使ってください。"],
  }),
  "no-for-in": () => ({
    en: [
      "for...in gives the positions in an array as strings, which the board cannot use.",
      "Write for (const item of items), or for (const [i, item] of items.entries()).",
    ],
    ja: [
      "配列の for...in は添字を文字列で返すため、使えません。",
      "for (const item of items) か for (const [i, item] of items.entries()) と書いてください。",
    ],
  }),
  "use-map": () => ({
    en: [
      "An object's keys must be known when the program is built, and this one is not.",
      "Use a Map, with get and set.",
    ],
    ja: [
      "オブジェクトのキーはビルドのときに決まっている必要がありますが、このキーは決まりません。",
      "Map の get と set を使ってください。",
    ],
  }),
  "fields-unknown": () => ({
    en: [
      "Which fields this object has is not known when the program is built.",
      "Use a Map, or name a const whose literal lists every field that it will ever have.",
    ],
    ja: [
      "このオブジェクトのフィールドは、ビルドのときに決まりません。",
      "Map を使うか、あとで入れるものも含めてすべてのフィールドを書いた const を渡してください。",
    ],
  }),
  "needs-constant": () => ({
    en: ["This name of a field must be known when the program is built.", "Write it out, or use a Map."],
    ja: ["このフィールド名は、ビルドのときに決まっている必要があります。", "名前を直接書くか、Map を使ってください。"],
  }),
  "print-array": () => ({
    en: [
      "An array, an object or a function cannot be printed whole.",
      'Print its parts: items.join(" "), or player.x.',
    ],
    ja: [
      "配列、オブジェクト、関数をまるごと表示することはできません。",
      '中身を表示してください: items.join(" ") や player.x',
    ],
  }),
  "spread-here": () => ({
    en: [
      "The length of this array is not fixed, so it cannot stand for arguments.",
      "Pass the array itself, or go through it with for...of.",
    ],
    ja: [
      "この配列は長さが決まっていないので、引数に並べることはできません。",
      "配列のまま渡すか、for...of で 1 つずつ使ってください。",
    ],
  }),
  "plain-patterns": () => ({
    en: [
      "A pattern for an object must name each field that it takes.",
      "Write const { x, y } = point, or const value = table[key].",
    ],
    ja: [
      "オブジェクトの分割代入では、取り出すフィールドの名前をすべて書きます。",
      "const { x, y } = point か const value = table[key] と書いてください。",
    ],
  }),
  "optional-parameter": (name: string) => ({
    en: [
      `An argument of ${name} may be undefined here, which the board cannot pass on.`,
      "Give it a value with ??, or make two calls under an if.",
    ],
    ja: [
      `${name} の引数が undefined になることがあり、本体には渡せません。`,
      "?? で値を決めるか、if で呼び出しを分けてください。",
    ],
  }),
  "function-as-value": () => ({
    en: [
      "This function uses variables that are made afresh for each call or pass, and is kept for later.",
      "Keep those values in the fields of an object, and make the function a method of its class.",
    ],
    ja: [
      "この関数は、呼び出しやループのたびに作られる変数を使ったまま、あとまで保存されます。",
      "その値をオブジェクトのフィールドに入れ、関数はクラスのメソッドにしてください。",
    ],
  }),
  "mixed-arrays": () => ({
    en: [
      "This array and one of another kind can be in the same variable.",
      "Make them the same kind: both Uint8Array, or both plain.",
    ],
    ja: [
      "この配列と別の種類の配列が、同じ変数に入ることがあります。",
      "どちらも Uint8Array にするなど、種類をそろえてください。",
    ],
  }),
  "needs-bytes": () => ({
    en: ["A plain array does not say which bytes it stands for.", "Make it with new Uint8Array([1, 2])."],
    ja: ["ふつうの配列では、どのバイトを表すのかが決まりません。", "new Uint8Array([1, 2]) のように作ってください。"],
  }),
  "led-array": () => ({
    en: [
      "The LEDs take their colours from the start of the board's array, where only one array can be.",
      "Copy the colours into one plain array or Int16Array that is declared once, and pass that.",
    ],
    ja: [
      "LED の色は本体の配列の先頭から読まれるので、置ける配列は 1 つだけです。",
      "1 回だけ宣言したふつうの配列か Int16Array に色をコピーして、それを渡してください。",
    ],
  }),
  "tune-at-run-time": () => ({
    en: ["A tune must be a constant, or one of several.", "Keep the tunes in an array: play(TUNES[i])."],
    ja: ["曲は定数か、いくつかの定数のどれかである必要があります。", "曲を配列に入れてください: play(TUNES[i])"],
  }),
});
