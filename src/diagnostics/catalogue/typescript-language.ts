import { defineMessages } from "../message.ts";

/** TypeScript that cannot keep its meaning on a board, and how to rewrite it. */
export const languageMessages = defineMessages({
  "no-fractions": (text: string) => ({
    en: [
      `${text} is not a whole number, and the board has no others.`,
      "Count in smaller units (tenths, hundredths), and multiply before dividing: x * 3 / 2.",
    ],
    ja: [
      `${text} は整数ではありません。IchigoJam の数は整数だけです。`,
      "10 倍や 100 倍の単位で数え、かけ算を先にしてください: x * 3 / 2",
    ],
  }),
  "number-too-large": (text: string) => ({
    en: [
      `${text} does not fit the board's numbers.`,
      "They run from -32768 to 32767. A bit pattern may be written in hex, up to 0xFFFF.",
    ],
    ja: [
      `${text} は IchigoJam の数に収まりません。`,
      "使えるのは -32768〜32767 です。ビットの並びなら 16 進数で 0xFFFF まで書けます。",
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
  "no-powers": () => ({
    en: ["** works only on constants, with an exponent of 0 or more.", "Write x * x, or 1 << n for a power of two."],
    ja: [
      "** が使えるのは定数どうしで、指数が 0 以上のときだけです。",
      "x * x と書くか、2 の累乗なら 1 << n を使ってください。",
    ],
  }),
  "no-radix": () => ({
    en: ["toString takes no base on the board.", "Print with hex(n) or bin(n)."],
    ja: ["IchigoJam では toString に基数を指定できません。", "hex(n) か bin(n) で表示してください。"],
  }),
  "number-or-boolean": () => ({
    en: [
      "This may be a number or a boolean, and the board cannot tell 0 from false.",
      "Make it one of them: compare with !== 0, or wrap it in Number(...).",
    ],
    ja: [
      "数にも真偽値にもなる値です。IchigoJam では 0 と false を区別できません。",
      "!== 0 で比べて真偽値にするか、Number(...) で数にしてください。",
    ],
  }),
  "string-or-number": () => ({
    en: [
      "This may be a string or a number, and such a value can only be printed.",
      "Make it one of them, for example with a number that stands for the special case.",
    ],
    ja: [
      "文字列にも数にもなる値は、表示にしか使えません。",
      "どちらかにそろえてください。特別な場合は -1 などの数で表せます。",
    ],
  }),
  "no-objects": () => ({
    en: [
      "The board has no objects.",
      "Use a variable for each field (playerX, playerY), an array for each field of many, or an enum.",
    ],
    ja: [
      "IchigoJam ではオブジェクトは使えません。",
      "項目ごとに変数 (playerX, playerY) か配列を作ります。定数の集まりなら enum が使えます。",
    ],
  }),
  "no-classes": () => ({
    en: ["The board has no classes.", "Keep the fields in variables or arrays, and make the methods functions."],
    ja: ["IchigoJam ではクラスは使えません。", "フィールドは変数か配列に、メソッドは関数にしてください。"],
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
      "Return a value that means failure, such as -1, or print a message and call exit().",
    ],
    ja: [
      "IchigoJam では例外は使えません。",
      "失敗を表す値 (-1 など) を返すか、メッセージを表示して exit() を呼んでください。",
    ],
  }),
  "no-null": () => ({
    en: ["The board has no null or undefined.", "Let a number stand for nothing: const NONE = -1;"],
    ja: ["IchigoJam に null や undefined はありません。", "「なし」を表す数を決めてください: const NONE = -1;"],
  }),
  "no-var": () => ({
    en: ["var is not supported.", "Write let, or const if it never changes."],
    ja: ["var は使えません。", "let と書いてください。値を変えないなら const です。"],
  }),
  "no-for-in": () => ({
    en: [
      "for...in gives the keys as strings, which the board cannot hold.",
      "Write for (const item of items), or count: for (let i = 0; i < items.length; i++).",
    ],
    ja: [
      "for...in はキーを文字列で返すので使えません。",
      "for (const item of items) か for (let i = 0; i < items.length; i++) と書いてください。",
    ],
  }),
  "no-enum-lookup": () => ({
    en: [
      "An enum cannot be indexed on the board.",
      'Write Colour.Red. For names to print, keep an array: const NAMES = ["RED", "BLUE"];',
    ],
    ja: [
      "IchigoJam では enum に [ ] は使えません。",
      'Colour.Red のように書きます。名前の表示には配列を使います: const NAMES = ["RED", "BLUE"];',
    ],
  }),
  "unsupported-syntax": (what: string) => ({
    en: [
      `${what} is not supported on the board.`,
      "Write it with numbers, arrays and functions. docs/language.md lists what there is.",
    ],
    ja: [
      `IchigoJam では ${what} は使えません。`,
      "数、配列、関数で書いてください。使える書き方は docs/language.md にあります。",
    ],
  }),
  "string-at-run-time": () => ({
    en: [
      "The board cannot build or change a string while it runs.",
      'Join the parts as you print: print("SCORE ", score). A variable can hold one of several constant strings.',
    ],
    ja: [
      "IchigoJam は、実行中に文字列を作ったり書き換えたりできません。",
      '表示するときに並べてください: print("SCORE ", score)。変数に入れられるのは、決まった文字列のどれかです。',
    ],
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
  "needs-constant": () => ({
    en: [
      "This must be known when the program is built.",
      "Write it out, or name it with const rather than let or a parameter.",
    ],
    ja: [
      "ここには、ビルドするときに決まっている値が必要です。",
      "値を直接書くか、let や引数ではなく const で名前を付けてください。",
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
  "empty-array": () => ({
    en: [
      "An array cannot grow, so an empty one can hold nothing.",
      "Make room for the most you need, and count: const items = new Int16Array(10); let count = 0;",
    ],
    ja: [
      "配列はあとから伸ばせないので、空の配列には何も入れられません。",
      "最大の長さで作り、個数は変数で数えます: const items = new Int16Array(10); let count = 0;",
    ],
  }),
  "unfilled-array": () => ({
    en: ["The elements of this array would be undefined.", "Write new Int16Array(10), or new Array(10).fill(0)."],
    ja: [
      "この配列の要素は undefined になってしまいます。",
      "new Int16Array(10) か new Array(10).fill(0) と書いてください。",
    ],
  }),
  "array-from": () => ({
    en: [
      "Array.from can only repeat a constant or a constant row.",
      "Write Array.from({ length: 8 }, () => new Int16Array(8)), and set other values in a loop.",
    ],
    ja: [
      "Array.from でできるのは、定数や定数の行のくり返しだけです。",
      "Array.from({ length: 8 }, () => new Int16Array(8)) と書き、ほかの値はループで入れてください。",
    ],
  }),
  "uneven-rows": () => ({
    en: ["The rows of this array differ in length.", "Pad the short rows, or make each an array of its own."],
    ja: ["配列の行の長さがそろっていません。", "短い行を埋めるか、行ごとに別の配列にしてください。"],
  }),
  "array-as-value": () => ({
    en: [
      "Which array a name means is fixed when building: one cannot be assigned, returned, chosen or nested.",
      "Pass the array to a function that fills it, copy the elements in a loop, or use rows: grid[which][i].",
    ],
    ja: [
      "配列はビルドのときに決まるので、代入したり、返したり、選んだり、別の配列に入れたりできません。",
      "関数に渡して書き込んでもらうか、ループでコピーするか、grid[which][i] のように行で使い分けてください。",
    ],
  }),
  "print-array": () => ({
    en: ["An array cannot be printed whole.", 'Print its elements: for (const item of items) write(item, " ");'],
    ja: [
      "配列をまるごと表示することはできません。",
      '要素を 1 つずつ表示してください: for (const item of items) write(item, " ");',
    ],
  }),
  "spread-here": () => ({
    en: [
      "... works on a named array, among arguments or in a new array.",
      "Give the array a name with const first, or write out the elements.",
    ],
    ja: [
      "... が使えるのは、名前の付いた配列を引数や新しい配列に並べるときだけです。",
      "先に const で名前を付けるか、要素を 1 つずつ書いてください。",
    ],
  }),
  "plain-patterns": () => ({
    en: [
      "A pattern can only list what receives each element.",
      "Write [a, b] = [b, a], with no defaults, nesting or rest.",
    ],
    ja: [
      "分割代入には、要素を受け取るものだけを並べられます。",
      "既定値、入れ子、... を使わずに [a, b] = [b, a] のように書いてください。",
    ],
  }),
  "plain-parameters": () => ({
    en: ["A parameter must be a plain name.", "Take an array, or a parameter for each value."],
    ja: ["引数にはふつうの名前しか書けません。", "配列を受け取るか、値ごとに引数を分けてください。"],
  }),
  "optional-parameter": (name: string) => ({
    en: [`${name} would be undefined in this call.`, `Give the parameter a default: ${name} = 0.`],
    ja: [`この呼び出しでは ${name} が undefined になります。`, `引数に既定値を付けてください: ${name} = 0`],
  }),
  "function-as-value": () => ({
    en: [
      "A function can be called, named with const or passed on, but not stored, chosen or returned.",
      "Keep a number or an enum, and choose what to call with switch.",
    ],
    ja: [
      "関数は、呼び出す、const で名前を付ける、引数に渡す、のどれかでしか使えません。",
      "数や enum を変数に入れておき、switch で呼び分けてください。",
    ],
  }),
  "no-value": () => ({
    en: [
      "This gives no value, or not on every path.",
      "Call it as a statement of its own, or make the function always return a value.",
    ],
    ja: [
      "これは値を返さないか、返さない場合があります。",
      "単独の文として呼び出すか、関数がいつも値を返すようにしてください。",
    ],
  }),
  "missing-return": (name: string) => ({
    en: [
      `${name} can end without returning a value.`,
      "End it with a return. A switch needs a default, since an enum may hold any number.",
    ],
    ja: [
      `${name} は値を返さずに終わることがあります。`,
      "最後に return を書いてください。enum にはどんな数も入るので、switch には default が必要です。",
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
    en: [`${name} may be read before it has a value.`, `Give it one where it is declared: let ${name} = 0;`],
    ja: [`${name} を、値を入れる前に読むことがあります。`, `宣言のときに値を入れてください: let ${name} = 0;`],
  }),
  "array-in-recursion": (name: string) => ({
    en: [
      `${name} calls itself, and its calls cannot each have their own array.`,
      "Declare the array outside the function, with a row for each depth if need be.",
    ],
    ja: [
      `${name} は再帰するので、呼び出しごとに配列を持つことはできません。`,
      "配列は関数の外で宣言してください。必要なら深さごとに行を分けます。",
    ],
  }),
  "closure-in-recursion": (name: string) => ({
    en: [
      `${name} calls itself, so a function inside it cannot share this variable.`,
      "Pass the value to the inner function as an argument.",
    ],
    ja: [`${name} は再帰するので、中の関数とこの変数を共有できません。`, "中の関数には引数で値を渡してください。"],
  }),
  "too-many-versions": (name: string, limit: number) => ({
    en: [
      `${name} is given more than ${limit} different arrays, strings or functions, and needs a copy for each.`,
      "Pass numbers instead. A function that calls itself must pass on the same ones that it was given.",
    ],
    ja: [
      `${name} に渡す配列、文字列、関数が ${limit} 通りを超えています。1 通りごとに関数のコピーが必要です。`,
      "かわりに数を渡してください。再帰では、受け取ったものをそのまま渡します。",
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
});
