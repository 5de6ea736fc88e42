import { defineMessages } from "../message.ts";

/** Reading and writing listings. docs/file-formats.md explains each. */
export const listingMessages = defineMessages({
  "no-program": (file: string) => ({
    en: [
      `There is no program in "${file}".`,
      "Each line of a listing starts with its number, as in 10 CLS. TypeScript is read only from a .ts file.",
    ],
    ja: [
      `「${file}」にプログラムがありません。`,
      "プログラムの各行は 10 CLS のように行番号で始めます。TypeScript は .ts ファイルからだけ読みます。",
    ],
  }),
  "not-a-listing": (file: string, kind: string) => ({
    en: [`"${file}" is not a listing: it looks like ${kind}.`, "Open it, and copy the program into a plain text file."],
    ja: [
      `「${file}」はプログラムリストではなく、${kind} のようです。`,
      "開いて、プログラムをテキストファイルにコピーしてください。",
    ],
  }),
  "damaged-image": (file: string) => ({
    en: [
      `"${file}" is neither text nor a whole memory image.`,
      "It may be cut short, or another kind of file. If it is text, name its encoding with --encoding.",
    ],
    ja: [
      `「${file}」はテキストでも、完全なメモリーイメージでもありません。`,
      "途中で切れているか、別の種類のファイルのようです。テキストなら --encoding で文字コードを指定してください。",
    ],
  }),
  "bad-encoding": (file: string, encoding: string, line: number) => ({
    en: [
      `Line ${line} of "${file}" is not valid ${encoding}.`,
      "Save the file again as UTF-8, or name its encoding with --encoding (raw is the board's own bytes).",
    ],
    ja: [
      `「${file}」の ${line} 行目は ${encoding} として読めません。`,
      "UTF-8 で保存し直すか、--encoding で文字コードを指定してください (raw は本体の文字コードそのままです)。",
    ],
  }),
  "ambiguous-encoding": (chosen: string, other: string, otherReading: string) => ({
    en: [
      `The file was read as ${chosen}, but could be ${other}, in which this line is: ${otherReading}`,
      `Say which with --encoding ${chosen} or --encoding ${other}.`,
    ],
    ja: [
      `${chosen} として読みましたが、${other} かもしれません。その場合この行は次のようになります: ${otherReading}`,
      `--encoding ${chosen} か --encoding ${other} で指定してください。`,
    ],
  }),
  "unknown-character": (character: string, code: string, inComment: boolean) => ({
    en: [
      `The board has no character ${character} (${code}).`,
      inComment
        ? "Write the comment in kana, or on a line without a number. --trim-comments leaves such comments out."
        : "It has ASCII, katakana and its own graphics. If the file was misread, name its encoding with --encoding.",
    ],
    ja: [
      `本体には「${character}」(${code}) という文字がありません。`,
      inComment
        ? "コメントはカナで書くか、行番号のない行に書いてください。--trim-comments を付けると、このようなコメントを省いて読みます。"
        : "使えるのは英数字・記号、カタカナ、本体の絵文字です。文字化けなら --encoding で文字コードを指定してください。",
    ],
  }),
  "comment-trimmed": (character: string) => ({
    en: [`The text of this comment was left out, since the board has no character ${character}.`],
    ja: [`本体には「${character}」という文字がないため、このコメントの文を省きました。`],
  }),
  "ambiguous-character": (character: string, chosen: string, other: string, spelling: string) => ({
    en: [`${character} was read as byte ${chosen}, but may stand for ${other}.`, `For ${other}, write ${spelling}`],
    ja: [
      `「${character}」を ${chosen} として読みましたが、${other} のつもりかもしれません。`,
      `${other} なら ${spelling} と書いてください。`,
    ],
  }),
  "stand-in": (character: string, byte: string) => ({
    en: [`${character} was read as the board's character ${byte}, and others like it likewise.`],
    ja: [`「${character}」は本体の文字 ${byte} として読みました (同じような文字は以降も同様です)。`],
  }),
  "hex-in-brackets": (text: string, picture: string) => ({
    en: [
      `${text} was kept as five characters.`,
      `If the page meant one graphic by it, read the file with --hex-glyphs, or write ${picture}`,
    ],
    ja: [
      `${text} は 5 文字のまま読みました。`,
      `絵文字 1 文字のつもりなら、--hex-glyphs を付けて読むか、${picture} と書いてください。`,
    ],
  }),
  "several-programs": (count: number, starts: string) => ({
    en: [
      `The file holds more than one program: ${count}, starting at its lines ${starts}.`,
      "Pick one with --program 1, --program 2 and so on. --program all enters every line, as typing the file would.",
    ],
    ja: [
      `ファイルに複数のプログラムがあります (${count} 個、ファイルの ${starts} 行目から)。`,
      "--program 1、--program 2 のように選んでください。--program all なら、すべての行を順に入力します。",
    ],
  }),
  "several-slots": (file: string, count: number) => ({
    en: [
      `"${file}" holds more than one program: ${count} images.`,
      `If they are the parts of one program, name their slots, as in --slots 0-${count - 1}. Otherwise pick one, as in --program 1.`,
    ],
    ja: [
      `「${file}」には複数のプログラムがあります (イメージ ${count} 個)。`,
      `1 つのプログラムのパートなら、--slots 0-${count - 1} のようにスロットを指定してください。そうでなければ --program 1 のように選んでください。`,
    ],
  }),
  "numbered-notes": () => ({
    en: [
      "The line numbers start again, and these lines look like notes, not BASIC.",
      "Pick the program alone with --program 1, or put ' before each note.",
    ],
    ja: [
      "行番号が途中で戻っています。ここは BASIC ではなく説明文のようです。",
      "--program 1 でプログラムだけを選ぶか、説明の各行の先頭に ' を付けてください。",
    ],
  }),
  "no-such-program": (asked: number, count: number) => ({
    en: [`There is no program ${asked}: the file holds ${count}.`, "Programs are counted from 1."],
    ja: [`${asked} 番目のプログラムはありません (全部で ${count} 個です)。`, "番号は 1 から数えます。"],
  }),
  "bad-line-number": (most: number) => ({
    en: [`A line number must be from 1 to ${most}.`, "If this line is a note, put ' before it."],
    ja: [`行番号は 1 から ${most} までです。`, "説明文なら、先頭に ' を付けてください。"],
  }),
  "split-line-number": (number: number) => ({
    en: [`Spaces do not end a number, so the board takes this as line ${number}.`, "Remove the stray digits."],
    ja: [`空白では数が区切られないため、本体はこの行を ${number} 行として読みます。`, "余分な数字を消してください。"],
  }),
  "line-out-of-order": (previous: number) => ({
    en: [`This line comes after line ${previous} in the file; the board sorts it into place.`],
    ja: [`ファイルでは ${previous} 行より後にあります。本体では行番号の順に並びます。`],
  }),
  "line-replaced": (fileLine: number) => ({
    en: [`This replaces the line with the same number at line ${fileLine} of the file.`, "Renumber it to keep both."],
    ja: [`ファイルの ${fileLine} 行目にある同じ番号の行を置き換えます。`, "両方残すなら行番号を変えてください。"],
  }),
  "line-deleted": () => ({
    en: ["A number alone stores nothing, and deletes any line with that number."],
    ja: ["行番号だけの行は保存されず、同じ番号の行があれば削除します。"],
  }),
  "line-left-out": () => ({
    en: ["This looks like text around the listing, so it was left out.", "If it is a program line, move it there."],
    ja: ["リストの前後の文章とみなして、読み飛ばしました。", "プログラムの行なら、リストの中に移してください。"],
  }),
  "doubtful-line": () => ({
    en: ["This was read as a program line, but does not look like BASIC.", "If it is a note, put ' before it."],
    ja: ["プログラムの行として読みましたが、BASIC ではないようです。", "説明文なら、先頭に ' を付けてください。"],
  }),
  "blocks-joined": () => ({
    en: ["The line numbers carry on from an earlier code block, so both were read as one program."],
    ja: ["行番号が前のコードブロックから続いているため、1 つのプログラムとして読みました。"],
  }),
  "wrapped-line": () => ({
    en: ["This has no line number, so it was left out.", "If it is the rest of the line above, join the two."],
    ja: ["行番号がないため、読み飛ばしました。", "上の行の続きなら、1 行につなげてください。"],
  }),
  "direct-command": () => ({
    en: [
      "This direct command is not part of the program, and is not sent to the board.",
      "If the program needs it, give it a line number or type it yourself.",
    ],
    ja: [
      "このダイレクトコマンドはプログラムに含まれず、本体にも送られません。",
      "必要なら、行番号を付けるか、自分で入力してください。",
    ],
  }),
  "data-overlaps-program": (address: string, end: string) => ({
    en: [`This POKE writes to ${address}, but the program's lines reach ${end}.`, "Move the data, or shorten them."],
    ja: [
      `この POKE は ${address} に書き込みますが、プログラムは ${end} まであります。`,
      "データを後ろに移すか、プログラムを短くしてください。",
    ],
  }),
  "too-many-remarks": (id: string, count: number) => ({
    en: [`${count} more of [${id}] are not shown.`],
    ja: [`[${id}] はほかに ${count} 件あります。`],
  }),
  "byte-not-writable": (byte: string, position: number, format: string, other: string) => ({
    en: [
      `The form "${format}" cannot hold byte ${byte}, character ${position} of this line.`,
      `Use --format ${other}, or change the line; CHR$ prints any byte.`,
    ],
    ja: [
      `この行の ${position} 文字目のバイト ${byte} は、${format} 形式では表せません。`,
      `--format ${other} を使うか、行を書き換えてください。CHR$ ならどのバイトでも表示できます。`,
    ],
  }),
  "line-not-storable": (length: number, most: number) => ({
    en: [`This line has ${length} characters, and a stored line holds at most ${most}.`, "Split it."],
    ja: [`この行は ${length} 文字ありますが、保存できるのは ${most} 文字までです。`, "行を分けてください。"],
  }),
  "data-for-other-board": (address: string, board: string) => ({
    en: [
      `The image keeps data at ${address}, outside the program area of ${board}.`,
      "It comes from another kind of board. Name that one with --target.",
    ],
    ja: [
      `イメージのデータは ${address} にあり、${board} のプログラム領域に収まりません。`,
      "別の機種のイメージです。その機種を --target で指定してください。",
    ],
  }),
  "image-overflow": (bytes: number, most: number) => ({
    en: [`The program takes ${bytes} bytes, ${bytes - most} more than an image holds.`, "Try: ichigo minify"],
    ja: [
      `プログラムは ${bytes} バイトで、イメージに入る大きさを ${bytes - most} バイト超えています。`,
      "ichigo minify を試してください。",
    ],
  }),
});
