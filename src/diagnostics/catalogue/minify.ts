import { defineMessages } from "../message.ts";

const MOST_LISTED = 8;
const listed = (lines: readonly number[]): string =>
  lines.slice(0, MOST_LISTED).join(", ") + (lines.length > MOST_LISTED ? ", ..." : "");

/** Why a line stops a renumbering, and the way out. */
const OBSTACLES = {
  computed: {
    en: ["its jump works out a line number as the program runs", "Use IF and plain jumps in its place."],
    ja: ["飛び先の行番号を実行中に計算しています", "IF と定数の飛び先に書き換えてください。"],
  },
  missing: {
    en: ["its jump has no line to go to", "Mend it first; ichigo lint says how."],
    ja: ["飛び先の行がありません", "先に直してください。ichigo lint で直し方が分かります。"],
  },
  value: {
    en: ["it uses a line number as a value", "Take LINE() or the label out of it."],
    ja: ["行番号を値として使っています", "LINE() やラベルを取り除いてください。"],
  },
  chained: {
    en: ["another program may enter this one at a line, by LRUN", "Renumber the programs together, by hand."],
    ja: [
      "別のプログラムが LRUN で行を指定して入るかもしれません",
      "関係するプログラムをまとめて、手で付け直してください。",
    ],
  },
  unclear: {
    en: [
      "not every firmware from the target on reads it alike",
      "Mend it, or choose another --target; ichigo lint says how.",
    ],
    ja: [
      "対象以降のファームウェアに、読めないものや読み方の違うものがあります",
      "直すか、--target を変えてください。ichigo lint で直し方が分かります。",
    ],
  },
  string: {
    en: ["new jump numbers would move the string whose address it uses", "Move the string above every jump."],
    ja: [
      "飛び先を書き換えると、アドレスとして使っている文字列が動きます",
      "文字列をどのジャンプよりも前の行に移してください。",
    ],
  },
  "self-reading": {
    en: ["it reads or writes the listing, of which the numbers are part", "Leave out --renumber."],
    ja: ["行番号を含むリストそのものを読み書きしています", "--renumber を外してください。"],
  },
} as const;

export type Obstacle = keyof typeof OBSTACLES;

/** Why minify and format hold back. */
export const minifyMessages = defineMessages({
  "kept-self-reading": (through: number | undefined) => ({
    en: [
      `The program reads or writes its own listing, so ${through ? `the lines up to ${through} stay as they are` : "no line is changed"}.`,
      "Comments, spaces and the order of lines are its data. Data in the first lines, read at fixed addresses, holds back least.",
    ],
    ja: [
      `プログラムが自分のリストを読み書きしているため、${through ? `${through} 行までは` : "どの行も"}変更しません。`,
      "コメントや空白、行の順序もデータです。データを先頭の行に置いて固定のアドレスで読めば、残りは書き換えられます。",
    ],
  }),
  "kept-string-address": (closed: boolean) => ({
    en: [
      `This string is used for its address in the listing, so ${closed ? "the lines up to here stay as they are" : "no line is changed"}.`,
      closed
        ? "Move it to an early line, and the rest can be rewritten."
        : "Close it with a quote if the data ends there.",
    ],
    ja: [
      `この文字列はリスト内のアドレスとして使われているため、${closed ? "この行までは" : "どの行も"}変更しません。`,
      closed ? "前の方の行に移すと、残りを書き換えられます。" : "データがそこで終わるなら、引用符で閉じてください。",
    ],
  }),
  "kept-listing-word": (word: string) => ({
    en: [
      `What ${word} does depends on the listing itself, so no line is changed.`,
      `Take ${word} out to have the program rewritten.`,
    ],
    ja: [
      `${word} の結果はリストそのものに左右されるため、どの行も変更しません。`,
      `書き換えるには ${word} を取り除いてください。`,
    ],
  }),
  "kept-computed-jump": () => ({
    en: [
      "This jump works out its line number, so every line stays under its number.",
      "With plain jumps, lines could be joined and dropped.",
    ],
    ja: [
      "飛び先の行番号を計算しているため、すべての行と行番号を残します。",
      "飛び先が定数なら、行の結合や削除ができます。",
    ],
  }),
  "kept-line-numbers": (word: string) => ({
    en: [
      `${word === "@" ? "A label as a value" : word} makes line numbers matter here, so every line stays under its number.`,
    ],
    ja: [
      `ここでは${word === "@" ? "値としてのラベル" : ` ${word} `}が行番号に依存するため、すべての行と行番号を残します。`,
    ],
  }),
  "kept-other-entry": () => ({
    en: [
      "RUN never leads here, but another program may enter by LRUN, so every line stays under its number.",
      "If none does, delete these lines.",
    ],
    ja: [
      "RUN ではここに来ませんが、別のプログラムが LRUN で入るかもしれないため、すべての行と行番号を残します。",
      "入らないなら、これらの行を削除してください。",
    ],
  }),
  "kept-missing-line": () => ({
    en: [
      "This jump has no line to go to, so every line stays under its number.",
      "Mend it first; ichigo lint says how.",
    ],
    ja: [
      "飛び先の行がないため、すべての行と行番号を残します。",
      "先に直してください。ichigo lint で直し方が分かります。",
    ],
  }),
  "kept-faulty-line": (target: string) => ({
    en: [
      `Firmware ${target} cannot read this line, so it stays as it is, and every line stays under its number.`,
      "Mend it first, or choose another --target; ichigo lint says how.",
    ],
    ja: [
      `ファームウェア ${target} はこの行を読めないため、この行はそのままにし、すべての行と行番号を残します。`,
      "先に直すか、--target を変えてください。ichigo lint で直し方が分かります。",
    ],
  }),
  "kept-ambiguous-line": (keepsAll: boolean) => ({
    en: [
      `Firmware versions may read this line differently, so ${keepsAll ? "no line is changed" : "it stays as it is, and every line stays under its number"}.`,
      "ichigo lint --target all shows the difference.",
    ],
    ja: [
      `この行はファームウェアによって読み方が違うことがあるため、${keepsAll ? "どの行も変更しません" : "そのままにし、すべての行と行番号を残します"}。`,
      "違いは ichigo lint --target all で確認できます。",
    ],
  }),
  "kept-differing-run": () => ({
    en: [
      "On the emulator the rewritten program behaved differently, so no line is changed.",
      "It probably reads its own listing at a computed address. If it does not, please report it.",
    ],
    ja: [
      "書き換えたプログラムがエミュレーターで違う動きをしたため、どの行も変更しません。",
      "計算したアドレスで自分のリストを読んでいるようです。そうでなければ、報告してください。",
    ],
  }),
  "cannot-renumber": (obstacle: Obstacle) => {
    const { en, ja } = OBSTACLES[obstacle];
    return {
      en: [`This line keeps the program from being renumbered: ${en[0]}.`, en[1]],
      ja: [`この行のために行番号を付け直せません。${ja[0]}。`, ja[1]],
    };
  },
  "renumbered-run-differs": () => ({
    en: [
      "On the emulator the renumbered program behaved differently, so nothing is written.",
      "It probably reads its own listing at a computed address. Leave out --renumber.",
    ],
    ja: [
      "行番号を付け直したプログラムがエミュレーターで違う動きをしたため、何も書き出しません。",
      "計算したアドレスで自分のリストを読んでいるようです。--renumber を外してください。",
    ],
  }),
  "avoid-renum": () => ({
    en: [
      "Do not use the board's RENUM on the result: it would turn GOTO2 into GOT20.",
      "ichigo format --renumber is safe.",
    ],
    ja: [
      "この結果に本体の RENUM を使わないでください。GOTO2 が GOT20 に壊れます。",
      "ichigo format --renumber なら安全です。",
    ],
  }),
  "dropped-lines": (lines: readonly number[]) => ({
    en: [
      `Dropped code that RUN never leads to: ${listed(lines)}.`,
      "If it is started from the prompt or by LRUN, add --keep-lines.",
    ],
    ja: [
      `RUN しても実行されない行を削除しました: ${listed(lines)}`,
      "直接 GOTO したり LRUN で入ったりする行なら、--keep-lines を付けてください。",
    ],
  }),
  "still-too-large": (over: number) => ({
    en: [`The program still does not fit: it is ${over} bytes too large.`, "ichigo lint shows the costliest lines."],
    ja: [`まだ ${over} バイト多く、本体に入りません。`, "大きい行は ichigo lint で確認できます。"],
  }),
  "kept-dense": (lines: readonly number[]) => ({
    en: [
      `Spaced in full, these lines would be too long to type: ${listed(lines)}.`,
      "Add --wide to space them all the same.",
    ],
    ja: [
      `空白をすべて入れると長すぎて入力できない行があります: ${listed(lines)}`,
      "それでも空白を入れるには --wide を付けてください。",
    ],
  }),
  "for-reading-only": (bytes: number) => ({
    en: [
      `With its spaces (${bytes} bytes) the program is for reading: a board has no room for it.`,
      "ichigo minify shrinks it again.",
    ],
    ja: [
      `空白を入れたプログラム (${bytes} バイト) は読むためのもので、本体には入りません。`,
      "ichigo minify でまた小さくできます。",
    ],
  }),
  "too-large-to-rewrite": (bytes: number, length: number) => ({
    en: [
      `A program over ${bytes} bytes, or with a line over ${length} characters, is not rewritten.`,
      "A board holds 1,024 bytes. Split the program.",
    ],
    ja: [
      `${bytes} バイトを超えるプログラムや、${length} 文字を超える行は書き換えられません。`,
      "本体に入るのは 1,024 バイトです。プログラムを分けてください。",
    ],
  }),
});
