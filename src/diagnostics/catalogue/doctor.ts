// What `doctor` prints.
import type { Phrases } from "../message.ts";

export const checkNames = {
  "program-size": { en: "Room for the program", ja: "プログラムの容量" },
  "array-size": { en: "Size of the array", ja: "配列の大きさ" },
  "array-fill": { en: "LET and CLV across the array", ja: "配列への LET と CLV" },
  "memory-map": { en: "Addresses of program, variables and screen", ja: "プログラム、変数、画面のアドレス" },
  "line-length": { en: "The longest line that ichigo writes", ja: "ichigo が書くいちばん長い行" },
  "longer-line": { en: "A longer line", ja: "それより長い行" },
  "gosub-depth": { en: "Depth of GOSUB", ja: "GOSUB の深さ" },
  "for-depth": { en: "Depth of FOR", ja: "FOR の深さ" },
  "for-rules": { en: "How FOR reads its end", ja: "FOR の終わりの値の扱い" },
  "if-else": { en: "IF and ELSE", ja: "IF と ELSE" },
  "second-if": { en: "ELSE behind a second IF or a comment", ja: "2 つめの IF やコメントの後の ELSE" },
  arithmetic: { en: "Division, overflow and precedence", ja: "割り算、あふれ、優先順位" },
  shifts: { en: "Shifts", ja: "シフト" },
  "long-shifts": { en: "A shift by more than 31", ja: "32 以上のシフト" },
  "spaces-in-words": { en: "Spaces inside words and numbers", ja: "命令や数の途中の空白" },
  "hex-before-word": { en: "A hex number before ELSE or AND", ja: "ELSE や AND の前の 16 進数" },
  "second-spellings": { en: "&&, ||, MOD and ><", ja: "&&、||、MOD、><" },
  "print-formats": { en: "PRINT's comma and formats", ja: "PRINT のコンマと書式" },
  "string-values": { en: "Strings as values", ja: "値としての文字列" },
  "random-numbers": { en: "RND after SRND", ja: "SRND の後の RND" },
  "control-codes": { en: "Control codes on the screen", ja: "画面の制御コード" },
  "error-words": { en: "The words of errors", ja: "エラーの文言" },
  "loop-time": { en: "Frames that a loop takes", ja: "ループにかかるフレーム数" },
  "lrun-keeps": { en: "What LRUN keeps", ja: "LRUN の後に残るもの" },
  "key-buffer": { en: "Size of the key buffer", ja: "キーバッファーの大きさ" },
  "editor-pace": { en: "Frames that the editor takes over keys", ja: "キー入力にかかるフレーム数" },
  "keys-after-command": { en: "Keys that wait behind a command", ja: "命令の後に待っているキー" },
  "keys-after-line": { en: "Keys that wait behind a stored line", ja: "行の入力の後に待っているキー" },
  "keys-after-error": { en: "Keys that wait behind an error", ja: "エラーの後に待っているキー" },
  "typable-bytes": { en: "Graphics and kana in a line", ja: "行の中の記号とカナ" },
  "bulk-route": { en: "Sending in bulk", ja: "一括送信" },
  "compiled-sort": { en: "A compiled sort", ja: "コンパイルした並べ替え" },
  "compiled-recursion": { en: "A compiled recursion", ja: "コンパイルした再帰" },
  "compiled-tables": { en: "Compiled tables and texts", ja: "コンパイルした表と文字列" },
  usr: { en: "Machine code through USR", ja: "USR によるマシン語" },
  "bracket-depth": { en: "Depth of brackets", ja: "かっこの深さ" },
} satisfies Phrases;

/** What a difference means for the board's owner. */
export const consequences = {
  programs: {
    en: "A compiled or minified program that uses this may go wrong on your board. Try each one there before a lesson.",
    ja: "これを使うプログラムは、コンパイルや minify の後、この本体で正しく動かないかもしれません。授業の前に本体で試してください。",
  },
  lint: {
    en: "lint and run may misjudge a listing that relies on this.",
    ja: "これに頼るリストは、lint や run の判断が外れるかもしれません。",
  },
  flashing: {
    en: "flash still verifies all that it sends, but may be slower. If it fails, try --method type.",
    ja: "flash は送ったものを必ず照合しますが、遅くなるかもしれません。失敗するなら --method type を試してください。",
  },
  timing: {
    en: "A program runs at another speed than in the emulator. Pace games with WAIT or TICK().",
    ja: "プログラムの速さがエミュレーターと違います。ゲームの速さは WAIT か TICK() で決めてください。",
  },
  emulator: {
    en: "The emulator shows something else here than your board does. Flashing is not affected.",
    ja: "ここはエミュレーターと本体で結果が違います。書き込みには影響しません。",
  },
} satisfies Phrases;

export const doctorWords = {
  heading: (name: string, firmware: string, versionNumber: number) => ({
    en: `${name}: firmware ${firmware} (VER() is ${versionNumber})`,
    ja: `${name}: ファームウェア ${firmware} (VER() は ${versionNumber})`,
  }),
  agrees: { en: "agrees ", ja: "一致  " },
  differs: { en: "DIFFERS", ja: "不一致" },
  skipped: { en: "skipped", ja: "省略  " },
  board: { en: "board:   ", ja: "本体:          " },
  emulator: { en: "emulator:", ja: "エミュレーター:" },
  totals: (agreeing: number, all: number) => ({
    en: `${agreeing} of ${all} checks agree with the emulator.`,
    ja: `${all} 項目のうち ${agreeing} 項目がエミュレーターと一致しました。`,
  }),
  restored: {
    en: "The board's program is back in place, and verified.",
    ja: "本体のプログラムは元に戻し、照合しました。",
  },
  notRestored: (backup: string) => ({
    en: `To put the program back, switch the board off and on, then run: ichigo flash "${backup}"`,
    ja: `プログラムを戻すには、本体の電源を入れ直して次を実行してください: ichigo flash "${backup}"`,
  }),
  written: (path: string) => ({
    en: `The report is in ${path}. It holds nothing personal.`,
    ja: `結果を ${path} に保存しました。個人の情報は入っていません。`,
  }),
  pleaseSend: {
    en: "Please send it to ichigo's maintainers, even if everything agrees.",
    ja: "すべて一致していても、ichigo の開発者に送ってもらえると助かります。",
  },
  onlyVirtual: {
    en: "A virtual board is the emulator itself, so this says nothing about a real one.",
    ja: "仮想の本体はエミュレーターそのものなので、実機についての証拠にはなりません。",
  },
} satisfies Phrases;

export const doctorHelp = {
  about: {
    en: "Compare a board with the emulator, and write a report",
    ja: "本体をエミュレーターと比べて、結果を保存する",
  },
  out: {
    en: "the report's file (default: a new ichigo-doctor-VERSION.json)",
    ja: "結果のファイル (既定: 新しい ichigo-doctor-バージョン.json)",
  },
  risky: {
    en: "end with the depth of brackets, which may freeze the board",
    ja: "最後にかっこの深さも調べる (本体が止まることがある)",
  },
} satisfies Phrases;
