import { defineMessages, type Text } from "../message.ts";

interface InSlot {
  readonly line: number;
  readonly slot: number;
}

const EXPECTED: Readonly<Record<string, Text>> = {
  statement: { en: "a command or an assignment", ja: "コマンドか代入" },
  expression: { en: "a value", ja: "値" },
  variable: { en: "a variable", ja: "変数" },
  end: { en: "the end of the statement", ja: "文の終わり" },
};

const SYNTAX_ADVICE: Readonly<Record<string, Text>> = {
  ":": {
    en: "After this command the colon is needed even before ELSE.",
    ja: "このコマンドの後には、ELSE の前でも : が必要です。",
  },
  statement: {
    en: "Check the spelling. A variable is one letter, and a comment starts with ' or REM.",
    ja: "つづりを確かめてください。変数は 1 文字です。コメントは ' か REM で始めます。",
  },
  end: {
    en: "Put : between statements and before a comment, and ; between the parts of PRINT. A variable is one letter.",
    ja: "文の間とコメントの前には : を、PRINT の項目の間には ; を入れてください。変数は 1 文字です。",
  },
};

const OTHER_SYNTAX_ADVICE: Text = {
  en: "Look for a missing bracket, comma or value at the mark or just before it.",
  ja: "印の場所かその直前に、かっこ・カンマ・値の抜けがないか確かめてください。",
};

/** Why the board does not read what other languages do. */
const HABITS = {
  radix: { en: "Hex starts with #, and binary with `.", ja: "16 進数は # で、2 進数は ` で始めます。" },
  fraction: {
    en: "There are no fractions. Multiply first and divide after, as in *33/10, or count in tenths.",
    ja: "小数は使えません。*33/10 のように先に掛けてから割るか、10 倍した数で計算してください。",
  },
  brackets: { en: "A function needs its brackets, and gives a number.", ja: "関数にはかっこが必要で、結果は数です。" },
  dollar: { en: "This word ends in $.", ja: "この命令の名前には $ が付きます。" },
  stringVariable: {
    en: 'There are no string variables. A key is a number, as in K=ASC("Y").',
    ja: '文字列変数はありません。キーは K=ASC("Y") のように数で扱います。',
  },
  prompt: { en: "A comma follows the words of INPUT.", ja: "INPUT のメッセージの後にはカンマを書きます。" },
  comparison: { en: "The = comes second.", ja: "= は後ろに書きます。" },
  comment: { en: "A comment starts with ', after a colon.", ja: "コメントは、コロンの後の ' で始めます。" },
} satisfies Record<string, Text>;

export type HabitKind = keyof typeof HABITS;

const hex = (byte: number): string => `#${byte.toString(16).toUpperCase().padStart(2, "0")}`;

/** One message for each lint rule, under the rule's id. */
const QUIRKS = {
  unwired: { en: "That board lacks the hardware for it.", ja: "その機種には、この機能がありません。" },
  pwmPeriod: { en: "The period is always 20 ms there.", ja: "周期はいつも 20 ミリ秒になります。" },
  lcdOutput: { en: "It does nothing there.", ja: "何も起こりません。" },
  i2cWriteUnbroken: {
    en: "A STOP comes between the command and the data. Put both in one block, and send that.",
    ja: "コマンドとデータの間に STOP が入ります。両方をひと続きに並べて送ってください。",
  },
  namedReceiveModes: {
    en: "There, receive modes 2, 4 and 6 drop all input, 3 and 7 ignore ESC, and CR is never turned into LF.",
    ja: "受信モード 2、4、6 は入力をすべて捨て、3 と 7 は ESC を無視します。CR は LF に変換されません。",
  },
  ticksAllLines: {
    en: "It counts 14,400 a second there, not 15,700.",
    ja: "1 秒に 15,700 ではなく 14,400 進みます。",
  },
  keysHeldInMemory: {
    en: "The keys held are not at this address there. Use BTN(-1).",
    ja: "押されているキーは、このアドレスには入りません。BTN(-1) を使ってください。",
  },
};

export const lintMessages = defineMessages({
  "out-of-memory": (bytes: number, limit: number) => ({
    en: [
      `Memory runs out at this line. The program takes ${bytes} bytes, ${bytes - limit} more than the board's ${limit}.`,
      "Try ichigo minify, or shorten the costliest lines. With --slots 0-3 it may fill several slots.",
    ],
    ja: [
      `この行でメモリーが足りなくなります。プログラムは ${bytes} バイトで、本体の ${limit} バイトを ${bytes - limit} バイト超えています。`,
      "ichigo minify を試すか、大きい行を短くしてください。--slots 0-3 を付けると、複数のスロットに分けられます。",
    ],
  }),
  "line-too-long": (length: number, limit: number, target: string, known: boolean) => ({
    en: [
      `The line has ${length} characters, and firmware ${target} ${known ? "takes" : "is only known to take"} ${limit}.`,
      "Split it into two lines. The line number and the space after it count.",
    ],
    ja: [
      `この行は ${length} 文字です。ファームウェア ${target} で${known ? "入力できる" : "動くと分かっている"}のは ${limit} 文字までです。`,
      "2 行に分けてください。行番号とその後の空白も数えます。",
    ],
  }),
  "untypable-byte": (byte: number) => ({
    en: [`The byte ${hex(byte)} cannot be typed into a line: the editor acts on it.`, `Print it with CHR$(${byte}).`],
    ja: [`${hex(byte)} はエディターが操作として扱うため、行に入力できません。`, `CHR$(${byte}) で表示してください。`],
  }),
  "bracket-depth": (depth: number, limit: number, target: string) => ({
    en: [
      `Brackets nest ${depth} deep. Past ${limit}, firmware ${target} may stop with "Complex expression" or freeze.`,
      "Work out the inner part first, in a variable.",
    ],
    ja: [
      `かっこが ${depth} 重です。${limit} 重を超えると、ファームウェア ${target} は Complex expression で止まるか固まることがあります。`,
      "内側を先に計算して、変数に入れてください。",
    ],
  }),
  "index-out-of-range": (index: number, last: number) => ({
    en: [`There is no array cell [${index}].`, `The array runs from [0] to [${last}].`],
    ja: [`配列に [${index}] はありません。`, `配列は [0] から [${last}] までです。`],
  }),
  "gosub-depth": (depth: number, limit: number, target: string) => ({
    en: [
      `GOSUB nests ${depth} deep through here, and firmware ${target} allows ${limit}.`,
      "Where a subroutine ends in GOSUB and RETURN, use GOTO instead.",
    ],
    ja: [
      `ここを通ると GOSUB が ${depth} 段になります。ファームウェア ${target} は ${limit} 段までです。`,
      "サブルーチンの最後の GOSUB と RETURN は、GOTO に置き換えられます。",
    ],
  }),
  "for-depth": (depth: number, limit: number, target: string) => ({
    en: [
      `FOR nests ${depth} deep through here, and firmware ${target} allows ${limit}.`,
      "Write one of the loops with IF and GOTO. Loops in subroutines, and loops left by GOTO, count too.",
    ],
    ja: [
      `ここを通ると FOR が ${depth} 重になります。ファームウェア ${target} は ${limit} 重までです。`,
      "どれかのループを IF と GOTO で書いてください。サブルーチン内のループや、GOTO で抜けたループも数えます。",
    ],
  }),

  "syntax-error": (expected: string, found: string, habit: HabitKind | undefined, cure: string | undefined) => {
    if (habit) {
      return {
        en: [
          `Syntax error: the board does not read "${found}".`,
          `${cure ? `Write ${cure} instead. ` : ""}${HABITS[habit].en}`,
        ],
        ja: [
          `文法エラー: 本体は「${found}」を読めません。`,
          `${cure ? `${cure} と書いてください。` : ""}${HABITS[habit].ja}`,
        ],
      };
    }
    return {
      en: [
        `Syntax error: expected ${EXPECTED[expected]?.en ?? `"${expected}"`}, but ${found ? `found "${found}"` : "the line ends"}.`,
        (SYNTAX_ADVICE[expected] ?? OTHER_SYNTAX_ADVICE).en,
      ],
      ja: [
        `文法エラー: ${EXPECTED[expected]?.ja ?? `「${expected}」`}のはずの場所${found ? `に「${found}」があります` : "で行が終わっています"}。`,
        (SYNTAX_ADVICE[expected] ?? OTHER_SYNTAX_ADVICE).ja,
      ],
    };
  },
  "then-line-number": (number: string) => ({
    en: ["A line number alone does not jump.", `Write GOTO ${number}.`],
    ja: ["行番号だけではジャンプしません。", `GOTO ${number} と書いてください。`],
  }),
  "next-variable": () => ({
    en: ["NEXT takes no variable.", "Write NEXT alone, once for each loop."],
    ja: ["NEXT に変数は付けられません。", "ループごとに NEXT だけを書いてください。"],
  }),
  "missing-word": (word: string, target: string, since: string | undefined, board?: string) => ({
    en: [
      `Firmware ${target} has no ${word === "@" ? "labels" : word}.`,
      since
        ? `Do without, or use firmware ${since} or later.`
        : `Only ${board ?? "older firmware"} has it. Do without.`,
    ],
    ja: [
      `ファームウェア ${target} には${word === "@" ? "ラベル" : ` ${word} `}がありません。`,
      since
        ? `使わずに書くか、ファームウェア ${since} 以降を使ってください。`
        : `${board ? `${board} ` : "古いファームウェア"}にしかありません。使わずに書いてください。`,
    ],
  }),
  "missing-form": (target: string, since: string) => ({
    en: [
      `Firmware ${target} cannot read the statement in this form.`,
      `Write it another way, or use firmware ${since} or later.`,
    ],
    ja: [
      `ファームウェア ${target} は、この書き方を読めません。`,
      `別の書き方にするか、ファームウェア ${since} 以降を使ってください。`,
    ],
  }),
  "unconfirmed-word": (word: string, target: string, other: string) => ({
    en: [`No reference says that firmware ${target} has ${word}.`, `${other} means the same in every firmware.`],
    ja: [
      `ファームウェア ${target} に ${word} があるかどうかは、資料で確認できていません。`,
      `${other} なら、どのファームウェアでも同じ意味です。`,
    ],
  }),

  "missing-line": (number: number, following: number | undefined, slot?: number) => ({
    en: [
      `There is no line ${number}${slot === undefined ? "" : ` in slot ${slot}`}.`,
      `A jump needs the exact number.${following ? ` The next line is ${following}.` : ""}`,
    ],
    ja: [
      `${slot === undefined ? "" : `スロット ${slot} に `}${number} 行はありません。`,
      `飛び先には正確な行番号が必要です。${following ? `その次にあるのは ${following} 行です。` : ""}`,
    ],
  }),
  "missing-label": (label: string) => ({
    en: [
      `No line starts with the label ${label}.`,
      "A label stands first in its line, and capitals differ from small letters.",
    ],
    ja: [`ラベル ${label} で始まる行がありません。`, "ラベルは行の先頭に置きます。大文字と小文字は区別されます。"],
  }),
  "backwards-for": (start: number, end: number, step: number) => ({
    en: [
      `FOR cannot count from ${start} to ${end} in steps of ${step}: the board stops with "Illegal argument".`,
      `Write STEP ${-step}, or swap the two ends.`,
    ],
    ja: [
      `${start} から ${end} まで ${step} ずつでは数えられず、Illegal argument で止まります。`,
      `STEP ${-step} にするか、始めと終わりを入れ替えてください。`,
    ],
  }),
  "divide-by-zero": () => ({
    en: ['The board stops here with "Divide by 0".', "Divide by another number."],
    ja: ["ここで Divide by 0 になって止まります。", "0 以外の数で割ってください。"],
  }),
  "unmatched-return": (certain: boolean, lrun?: InSlot) => ({
    en: [
      `RETURN ${certain ? "is" : "may be"} reached without a GOSUB, and the board then stops with "Not match".`,
      lrun
        ? `The LRUN in line ${lrun.line} of slot ${lrun.slot} forgets every GOSUB. Keep the line to go back to in a variable.`
        : "Put END before the subroutine, and enter it only by GOSUB.",
    ],
    ja: [
      `GOSUB なしで RETURN に来て、Not match で止ま${certain ? "ります" : "ることがあります"}。`,
      lrun
        ? `スロット ${lrun.slot} の ${lrun.line} 行の LRUN で GOSUB の記録が消えます。戻り先の行番号は変数に入れておいてください。`
        : "サブルーチンの前に END を置き、GOSUB からだけ入るようにしてください。",
    ],
  }),
  "unmatched-next": (certain: boolean, lrun?: InSlot) => ({
    en: [
      `NEXT ${certain ? "is" : "may be"} reached without a FOR, and the board then stops with "Not match".`,
      lrun
        ? `The LRUN in line ${lrun.line} of slot ${lrun.slot} forgets every FOR. Count with a variable, IF and GOTO.`
        : "Look for a NEXT too many, a jump into the loop, or a FOR that an IF skips.",
    ],
    ja: [
      `FOR なしで NEXT に来て、Not match で止ま${certain ? "ります" : "ることがあります"}。`,
      lrun
        ? `スロット ${lrun.slot} の ${lrun.line} 行の LRUN で FOR の記録が消えます。変数と IF、GOTO で数えてください。`
        : "余分な NEXT、ループの中へのジャンプ、IF で飛ばされる FOR がないか確かめてください。",
    ],
  }),
  "for-leak": (limit: number) => ({
    en: [
      `This FOR can start again before NEXT has ended it. Past ${limit} open loops the board stops with "Stack overflow".`,
      "To leave a loop early, set its variable to the last value and let NEXT run.",
    ],
    ja: [
      `この FOR は、NEXT で終わらないまま再び始まることがあります。${limit} 個を超えてたまると Stack overflow で止まります。`,
      "途中で抜けるときは、変数を終わりの値にして NEXT を通してください。",
    ],
  }),
  "unbounded-recursion": (limit: number) => ({
    en: [
      `This GOSUB is reached again before its RETURN. Past ${limit} open calls the board stops with "Stack overflow".`,
      "Leave a subroutine by RETURN, not by GOTO. Where nothing is to come back, use GOTO rather than GOSUB.",
    ],
    ja: [
      `RETURN しないまま、またこの GOSUB に来ます。${limit} 段を超えると Stack overflow で止まります。`,
      "サブルーチンからは GOTO ではなく RETURN で戻ってください。戻らないなら GOSUB ではなく GOTO を使います。",
    ],
  }),
  "unreachable-line": (first: number, last: number) => ({
    en: [
      `RUN never leads to ${first === last ? "this line" : `lines ${first} to ${last}`}.`,
      "Add the missing jump, or delete the code, unless it is data or is started from the prompt.",
    ],
    ja: [
      `RUN しても${first === last ? "この行" : ` ${first}〜${last} 行`}は実行されません。`,
      "データや、直接 GOTO して使う行でなければ、ジャンプを足すか削除してください。",
    ],
  }),
  "unreachable-statement": (after: string) => ({
    en: [`What follows this ${after} never runs.`, "Move it, or delete it. ELSE needs an IF on its own line."],
    ja: [`この ${after} の後ろは実行されません。`, "移動するか削除してください。ELSE には同じ行の IF が必要です。"],
  }),

  "hex-swallows-letter": (number: string) => ({
    en: [`The board reads this as one number, ${number}.`, "Put THEN or : after the number, or write it in decimal."],
    ja: [
      `本体はここを 1 つの数 ${number} として読みます。`,
      "数の後に THEN か : を入れるか、10 進数で書いてください。",
    ],
  }),
  "hex-loses-digit": (number: string, value: number) => ({
    en: [
      `Before L or N, ${number} loses its last digit and counts as ${value}.`,
      "Put THEN or : after the number, or write it in decimal.",
    ],
    ja: [
      `L や N の前では ${number} の最後の桁が落ちて、${value} になります。`,
      "数の後に THEN か : を入れるか、10 進数で書いてください。",
    ],
  }),
  "fused-keyword": (letters: string, word: string) => ({
    en: [
      `The board reads "${letters}" as the keyword ${word}.`,
      "Spaces separate nothing. Put the variable in brackets, or use THEN or :.",
    ],
    ja: [
      `本体は「${letters}」をキーワード ${word} として読みます。`,
      "空白は区切りになりません。変数をかっこで囲むか、THEN か : を使ってください。",
    ],
  }),
  "joined-digits": (digits: string, value: number) => ({
    en: [
      `The board reads "${digits}" as one number, ${value}.`,
      "Spaces separate nothing. Add the comma, or the GOTO, that is missing.",
    ],
    ja: [
      `本体は「${digits}」を 1 つの数 ${value} として読みます。`,
      "空白は区切りになりません。抜けているカンマや GOTO を足してください。",
    ],
  }),
  "label-prefix": (meant: string, found: string, line: number) => ({
    en: [
      `A jump to ${meant} finds ${found} in line ${line} first.`,
      "Rename one of them, so that no label begins with an earlier one.",
    ],
    ja: [
      `${meant} へのジャンプは、先に ${line} 行の ${found} に一致します。`,
      "前にあるラベルと同じ文字で始まらないよう、どちらかの名前を変えてください。",
    ],
  }),
  "ambiguous-else": (target: string) => ({
    en: [
      `This ELSE follows two IFs. When the first is false, firmware ${target} probably runs it; later versions skip it.`,
      "Join the conditions with AND, or give each IF its own line.",
    ],
    ja: [
      `2 つの IF の後の ELSE です。最初の IF が偽のとき、ファームウェア ${target} はおそらく実行しますが、後のバージョンは実行しません。`,
      "条件を AND でまとめるか、IF ごとに行を分けてください。",
    ],
  }),
  "operator-grouping": (reading: string) => ({
    en: [
      `The board groups this as ${reading}.`,
      "& ^ << >> bind like *, and | binds like +. Add brackets to say what you mean.",
    ],
    ja: [
      `本体はこれを ${reading} として計算します。`,
      "& ^ << >> は * と、| は + と同じ優先順位です。かっこで意図をはっきりさせてください。",
    ],
  }),

  "number-wraps": (meant: string, held: number, cure: string | undefined) => ({
    en: [
      `${meant} does not fit the board's numbers, and becomes ${held}.`,
      cure
        ? `For that speed, write BPS ${cure}.`
        : "They run from -32768 to 32767. Use a smaller number, or write a bit pattern in hex.",
    ],
    ja: [
      `${meant} は本体の数に収まらず、${held} になります。`,
      cure
        ? `この速度にするには BPS ${cure} と書いてください。`
        : "使えるのは -32768〜32767 です。小さい数にするか、ビットの並びなら 16 進数で書いてください。",
    ],
  }),
  "bad-argument": (word: string, value: number, target: string, working: string) => ({
    en: [
      `${word} does not work with ${value} here on firmware ${target}.`,
      working ? `It takes ${working}.` : "That board lacks the hardware.",
    ],
    ja: [
      `ファームウェア ${target} の ${word} は、ここが ${value} では動きません。`,
      working ? `使える値は ${working} です。` : "この機種にはその機能がありません。",
    ],
  }),
  "board-differs": (what: string, board: string, quirk: keyof typeof QUIRKS) => ({
    en: [`${what} works differently on ${board}.`, QUIRKS[quirk].en],
    ja: [`${what} は、${board} では動きが違います。`, QUIRKS[quirk].ja],
  }),
  "other-memory-map": (board: string) => ({
    en: [
      `On ${board} this address is in the array, not in the program.`,
      "The program starts at #E00 there. Add #200 to the address, or build for this board.",
    ],
    ja: [
      `${board} では、このアドレスはプログラムではなく配列の中です。`,
      "プログラムは #E00 から始まります。アドレスに #200 を足すか、この機種向けにビルドしてください。",
    ],
  }),
  "bad-tune": (sign: string, fault: "stray" | "octave" | "length", target: string) => ({
    en: [
      `On firmware ${target}, ${fault === "octave" ? `this ${sign} is in an octave that makes no sound` : `the tune stops at this ${sign}`}.`,
      {
        stray: "A tune holds A to G, R, N, O, L, T, digits and + - . < > $, and from firmware 1.2 #.",
        octave: "The octaves are O1 to O5, and O6 from firmware 1.4. < goes up, but down before 1.2.",
        length: "Before firmware 1.2, only 128 characters are played.",
      }[fault],
    ],
    ja: [
      `ファームウェア ${target} では、この ${sign} ${fault === "octave" ? "は音の出ないオクターブにあります" : "で曲が止まります"}。`,
      {
        stray: "曲に使えるのは A〜G、R、N、O、L、T、数字、+ - . < > $ と、1.2 以降の # です。",
        octave: "オクターブは O1〜O5 で、1.4 以降は O6 も使えます。< で上がりますが、1.2 より前は下がります。",
        length: "1.2 より前のファームウェアは 128 文字までしか鳴らしません。",
      }[fault],
    ],
  }),
  "string-compared": (cure: string | undefined) => ({
    en: [
      "This compares with the address of the string, not with its letters.",
      cure ? `Write ${cure} instead.` : 'Compare one character at a time, as in K=ASC("Y").',
    ],
    ja: [
      "文字ではなく、文字列のアドレスと比べています。",
      cure ? `${cure} と書いてください。` : 'K=ASC("Y") のように、1 文字ずつ比べてください。',
    ],
  }),
  "copy-overlap": (distance: number, upwards: boolean) => ({
    en: [
      `COPY overwrites its source before reading it, and so repeats the first ${distance === 1 ? "byte" : `${distance} bytes`}.`,
      `To move the data, give the ${upwards ? "last addresses and a negative length (from firmware 1.2.2)" : "first addresses and a positive length"}.`,
    ],
    ja: [
      `COPY がコピー元を読む前に上書きするため、最初の ${distance} バイトの繰り返しになります。`,
      `データをずらすには、${upwards ? "末尾のアドレスとマイナスの長さ (1.2.2 以降)" : "先頭のアドレスとプラスの長さ"}を指定してください。`,
    ],
  }),

  "input-off-screen": (line: number) => ({
    en: [
      `Line ${line} may leave the cursor above the screen, and INPUT then stops with "Not match".`,
      "Bring the cursor back first, with LC 0,0 or CLS.",
    ],
    ja: [
      `${line} 行でカーソルが画面の外に出たままだと、INPUT は Not match で止まります。`,
      "先に LC 0,0 か CLS でカーソルを戻してください。",
    ],
  }),
  "sound-cut-off": (word: string, line: number) => ({
    en: [
      `The program does not wait for this sound, so ${word} in line ${line} cuts it off at once.`,
      "Join the tunes into one, or wait between them with WAIT or a line IF SOUND() CONT.",
    ],
    ja: [
      `音が終わるのを待たないため、${line} 行の ${word} ですぐに打ち切られます。`,
      "曲を 1 つにまとめるか、間に WAIT か IF SOUND() CONT の行を入れてください。",
    ],
  }),
  "screen-codes-before-command": (word: string, line: number) => ({
    en: [
      `${word} in line ${line} sends screen codes just ahead of this command, so the add-on may not recognise it.`,
      "Put UART 1 at the start of the program.",
    ],
    ja: [
      `${line} 行の ${word} の制御コードがこのコマンドの直前に送られるため、拡張ボードが認識しないことがあります。`,
      "プログラムの最初に UART 1 を入れてください。",
    ],
  }),
  "string-across-lrun": (name: string, line: number, slot: number) => ({
    en: [
      `${name} may hold a string from line ${line} of slot ${slot}, whose text LRUN has replaced.`,
      "Set it again in this part, or COPY the text into the array before the LRUN.",
    ],
    ja: [
      `${name} にはスロット ${slot} の ${line} 行の文字列が入っていることがありますが、その文字は LRUN で置き換わっています。`,
      "このパートで代入し直すか、LRUN の前に COPY で配列へ写してください。",
    ],
  }),
  "tune-across-lrun": (line: number) => ({
    en: [
      `The LRUN in line ${line} may replace this tune's text while it plays, and the board then plays the new bytes.`,
      "First stop it with PLAY alone, or wait for it with a line IF SOUND() CONT.",
    ],
    ja: [
      `演奏中に ${line} 行の LRUN で曲の文字が置き換わり、別のバイト列が演奏されることがあります。`,
      "先に引数なしの PLAY で止めるか、IF SOUND() CONT の行で終わるのを待ってください。",
    ],
  }),
});

/** What `lint --fix` did, or why it did not. */
export const fixMessages = defineMessages({
  fixed: (before: string, after: string) => ({
    en: [`Changed ${before} to ${after}`],
    ja: [`${before} を ${after} に直しました。`],
  }),
  "fix-needs-file": () => ({
    en: ["--fix changes a file, and standard input is none.", "Save the listing, and give its name."],
    ja: [
      "--fix はファイルを書き換えるため、標準入力には使えません。",
      "リストを保存して、その名前を指定してください。",
    ],
  }),
  "fix-not-in-place": (file: string) => ({
    en: [
      `Nothing was fixed in "${file}": its lines do not stand in it as plain text.`,
      "Make a .bas file with ichigo format, and fix that.",
    ],
    ja: [
      `「${file}」は行がそのままの文字で書かれていないため、直しませんでした。`,
      "ichigo format で .bas ファイルにしてから直してください。",
    ],
  }),
  "fix-moves-text": (file: string) => ({
    en: [
      `Nothing was fixed in "${file}": the program may read its own text, which would move.`,
      "Make the changes yourself, and check the addresses.",
    ],
    ja: [
      `「${file}」は自分のリストを読んでいるようです。文字の位置がずれるため、直しませんでした。`,
      "自分で直して、アドレスを確かめてください。",
    ],
  }),
  "fix-does-not-fit": (file: string) => ({
    en: [`Nothing was fixed in "${file}": a line or the program would grow too long.`, "Shorten it first."],
    ja: [`直すと行かプログラムが長くなりすぎるため、「${file}」は直しませんでした。`, "先に短くしてください。"],
  }),
});
