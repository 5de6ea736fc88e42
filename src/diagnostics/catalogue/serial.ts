import { defineMessages } from "../message.ts";

/** Each error and warning has a heading in docs/flashing.md. */
export const serialMessages = defineMessages({
  "no-adapter": () => ({
    en: [
      "No USB serial adapter was found.",
      "Plug one in, or name its port with --port; `ichigo ports` lists them.\nTo try without a board, add --virtual 1.4.",
    ],
    ja: [
      "USB シリアル変換器が見つかりません。",
      "変換器をつなぐか、--port でポートを指定してください。一覧は `ichigo ports` で見られます。\n本体なしで試すなら --virtual 1.4 を付けてください。",
    ],
  }),
  "several-adapters": (paths: string) => ({
    en: ["More than one adapter could be the board.", `Choose with --port or ICHIGO_PORT: ${paths}`],
    ja: ["本体がつながっていそうな変換器が複数あります。", `--port か ICHIGO_PORT で選んでください: ${paths}`],
  }),
  "port-missing": (path: string) => ({
    en: [
      `There is no serial port "${path}".`,
      "Plug the adapter in; `ichigo ports` lists the names. To try without a board, use --virtual 1.4.",
    ],
    ja: [
      `シリアルポート「${path}」がありません。`,
      "変換器をつないでください。名前は `ichigo ports` で見られます。本体なしで試すなら --virtual 1.4 を使います。",
    ],
  }),
  "port-denied": (path: string) => ({
    en: [
      `You have no permission to open "${path}".`,
      "On Linux, join the port's group (sudo usermod -aG dialout $USER), then log in again.",
    ],
    ja: [
      `「${path}」を開く権限がありません。`,
      "Linux では、ポートのグループに入って (sudo usermod -aG dialout $USER)、ログインし直してください。",
    ],
  }),
  "port-busy": (path: string) => ({
    en: [`Another program is using "${path}".`, "Close the terminal, browser tab or other ichigo that has it open."],
    ja: [
      `「${path}」は別のプログラムが使っています。`,
      "ポートを開いているターミナル、ブラウザーのタブ、別の ichigo を閉じてください。",
    ],
  }),
  "port-unusable": (path: string, cause: string) => ({
    en: [
      `Cannot use "${path}" as a serial port.`,
      `Check the name with \`ichigo ports\`, and plug the adapter in again.\n${cause}`,
    ],
    ja: [
      `「${path}」はシリアルポートとして使えません。`,
      `\`ichigo ports\` で名前を確かめ、変換器を挿し直してください。\n${cause}`,
    ],
  }),
  "board-silent": () => ({
    en: [
      "The board does not answer.",
      "Check its power, and the wires: TXD to RXD, RXD to TXD, GND to GND.\nThen switch it off and on, which undoes BPS and UART but loses an unsaved program.",
    ],
    ja: [
      "本体から応答がありません。",
      "電源と配線 (TXD と RXD、RXD と TXD、GND と GND) を確かめてください。\n電源を入れ直すと BPS や UART の設定は元に戻りますが、保存していないプログラムは消えます。",
    ],
  }),
  "line-noise": () => ({
    en: [
      "Only noise comes from the board.",
      "Its speed may differ: type BPS 0 on its keyboard, or give --baud. Check the GND wire too.",
    ],
    ja: [
      "本体から届くのはノイズだけです。",
      "通信速度が違うようです。本体のキーボードで BPS 0 と打つか、--baud を指定してください。GND の線も確かめてください。",
    ],
  }),
  "no-prompt": () => ({
    en: [
      "The device talks, but gives no BASIC prompt.",
      "A program may have turned ESC off: press ESC on the board's keyboard. Or this port is not an IchigoJam.",
    ],
    ja: [
      "データは届きますが、BASIC の入力待ちになりません。",
      "プログラムが ESC を無効にしているなら、本体のキーボードで ESC を押してください。IchigoJam ではない機器かもしれません。",
    ],
  }),
  "connection-lost": () => ({
    en: ["The connection to the board was lost.", "Check the cable and the board's power, then run the command again."],
    ja: ["本体との接続が切れました。", "ケーブルと本体の電源を確かめて、もう一度実行してください。"],
  }),
  "unreliable-link": (retries: number) => ({
    en: [
      `Data was still damaged after ${retries} retries.`,
      "Use shorter wires, check GND, and try --method type. --trace FILE records the traffic.",
    ],
    ja: [
      `${retries} 回やり直しても、データが正しく届きません。`,
      "配線を短くし、GND を確かめて、--method type を試してください。--trace FILE で通信を記録できます。",
    ],
  }),
  interrupted: () => ({
    en: ["Stopped before the end.", "Run the command again to finish."],
    ja: ["途中で中止しました。", "最後まで行うには、もう一度実行してください。"],
  }),
  "unknown-firmware": (versionNumber: number, assumed: string, ...mayBe: string[]) => ({
    en: [
      `The board reports an unknown version, ${versionNumber}.`,
      `${mayBe.length > 0 ? `It may be ${mayBe.join(" or ")}. ` : ""}It is taken for ${assumed}, gets typing only, and nothing that needs its memory map; --target overrides that.`,
    ],
    ja: [
      `本体のバージョン ${versionNumber} は未対応です。`,
      `${mayBe.length > 0 ? `${mayBe.join(" か ")} かもしれません。` : ""}${assumed} とみなして 1 文字ずつ送り、メモリーマップに頼るものは送りません。--target で変更できます。`,
    ],
  }),
  "build-needs-map": (target: string) => ({
    en: [
      `The build for ${target} uses addresses that may be wrong on this board.`,
      `If you gave --target, leave it out. If the board is unknown and has the memory map of ${target}, give --target ${target}.`,
    ],
    ja: [
      `${target} 向けのビルドは、この本体では違うかもしれないアドレスを使っています。`,
      `--target を付けているなら外してください。未対応の本体で、メモリーマップが ${target} と同じなら --target ${target} を付けます。`,
    ],
  }),
  "target-is-other-board": (target: string, board: string) => ({
    en: [
      `The target ${target} has another memory map than the board's ${board}.`,
      "The program may not run. Leave out --target to build for the board.",
    ],
    ja: [
      `ターゲット ${target} は、本体の ${board} とメモリーマップが違います。`,
      "動かないかもしれません。--target を外すと本体に合わせます。",
    ],
  }),
  "target-is-newer": (target: string, board: string) => ({
    en: [
      `The target ${target} is newer than the board's ${board}.`,
      "The program may not run. Leave out --target to build for the board.",
    ],
    ja: [
      `ターゲット ${target} は本体の ${board} より新しいバージョンです。`,
      "動かないかもしれません。--target を外すと本体に合わせます。",
    ],
  }),
  "screen-too-small": () => ({
    en: ["The board's screen is too small to take a program.", "It needs 16x6 characters. Type SWITCH 0 on the board."],
    ja: [
      "本体の画面が小さすぎて、プログラムを送れません。",
      "16x6 文字以上が必要です。本体で SWITCH 0 と打ってください。",
    ],
  }),
  "too-large-to-send": (bytes: number, room: number) => ({
    en: [`The program takes ${bytes} bytes, and the board has ${room}.`, "`ichigo minify` may make it fit."],
    ja: [
      `プログラムは ${bytes} バイトですが、本体には ${room} バイトしか入りません。`,
      "`ichigo minify` で収まるかもしれません。",
    ],
  }),
  "line-not-sendable": () => ({
    en: [
      "The board's editor cannot take this line.",
      "It is too long, begins with a digit or holds a control code. Split it, or use CHR$.",
    ],
    ja: [
      "この行は本体のエディターに入力できません。",
      "長すぎるか、数字で始まるか、制御コードを含んでいます。行を分けるか、CHR$ を使ってください。",
    ],
  }),
  "data-not-sendable": () => ({
    en: [
      "The program's data has no safe place on this board.",
      "Move the POKEs past the last line. For an unknown board, give --target.",
    ],
    ja: [
      "プログラムのデータを安全に置ける場所がありません。",
      "POKE 先を最後の行より後ろにしてください。未対応の本体では --target を指定してください。",
    ],
  }),
  "unreadable-program": () => ({
    en: [
      "The board's memory does not hold a readable program.",
      "POKE may have damaged it. SAVE it on the board to keep it; flash --no-backup overwrites it.",
    ],
    ja: [
      "本体のメモリーをプログラムとして読めません。",
      "POKE で壊れたのかもしれません。残すなら本体で SAVE してください。flash --no-backup で上書きできます。",
    ],
  }),
  "backup-failed": () => ({
    en: [
      "The board's program could not be backed up.",
      "Choose another folder with --backup-dir, or do without by --no-backup.",
    ],
    ja: [
      "本体のプログラムをバックアップできませんでした。",
      "--backup-dir で別のフォルダーを選ぶか、不要なら --no-backup を付けてください。",
    ],
  }),
  "no-such-slot": (slot: number, firmware: string, last: number) => ({
    en: [`Firmware ${firmware} has no slot ${slot}.`, `Choose one from 0 to ${last}, or from 100 with an EEPROM.`],
    ja: [
      `ファームウェア ${firmware} にスロット ${slot} はありません。`,
      `0 から ${last} の中から選んでください。EEPROM があれば 100 以降も使えます。`,
    ],
  }),
  "slot-occupied": (slot: number, title: string) => ({
    en: [
      `Slot ${slot} already holds a program.`,
      `It begins: ${title}\nChoose another slot, or add --force to replace it.`,
    ],
    ja: [
      `スロット ${slot} にはプログラムが入っています。`,
      `先頭: ${title}\n別のスロットを選ぶか、置き換えるなら --force を付けてください。`,
    ],
  }),
  "slot-holds-data": (slot: number) => ({
    en: [
      `Slot ${slot} is in use, though FILES shows no title.`,
      "It may hold data or machine code. Choose another slot, or add --force to replace it.",
    ],
    ja: [
      `スロット ${slot} は、FILES に名前が出ませんが使用中です。`,
      "データかマシン語が入っているようです。別のスロットを選ぶか、置き換えるなら --force を付けてください。",
    ],
  }),
  "slot-empty": (slot: number) => ({
    en: [`Slot ${slot} is empty.`, "FILES on the board shows which slots are in use."],
    ja: [`スロット ${slot} は空です。`, "本体で FILES と打つと、使用中のスロットがわかります。"],
  }),
  "board-empty": () => ({
    en: ["The board holds no program.", "Switching off empties its memory. --slot N reads a saved program."],
    ja: ["本体にプログラムがありません。", "電源を切るとメモリーは空になります。保存したものは --slot N で読めます。"],
  }),
  "flags-conflict": (first: string, second: string) => ({
    en: [`${first} cannot be used with ${second}.`, "Leave one of them out."],
    ja: [`${first} と ${second} は同時に使えません。`, "どちらかを外してください。"],
  }),
  "one-board-only": (what: string) => ({
    en: [`${what} works with one board at a time.`, "Give --port or --virtual once."],
    ja: [`${what} で扱える本体は 1 台だけです。`, "--port や --virtual は 1 回だけ指定してください。"],
  }),
  "trace-exists": (path: string) => ({
    en: [`The trace file "${path}" exists already.`, "Give --trace a new name, or none to log to stderr."],
    ja: [
      `記録先の「${path}」はすでにあります。`,
      "--trace に新しい名前を指定してください。省略すると標準エラー出力に出ます。",
    ],
  }),
  "report-exists": (path: string) => ({
    en: [`The report "${path}" exists already.`, "Give --out a new name, or leave it out."],
    ja: [`結果のファイル「${path}」はすでにあります。`, "--out に新しい名前を指定するか、--out を外してください。"],
  }),

  "fragment-found": () => ({
    en: ["The board holds only what an unfinished transfer left, so it gets no new backup. Keep the one made then."],
    ja: [
      "本体にあるのは中断した書き込みの残りだけなので、バックアップは作りません。そのときのバックアップを使ってください。",
    ],
  }),
  "board-unchanged": () => ({
    en: ["The program on the board was not changed."],
    ja: ["本体のプログラムは変更していません。"],
  }),
  "board-incomplete": () => ({
    en: ["The board's memory may hold only part of a program. Its slots were not changed."],
    ja: ["本体のメモリーには、プログラムの一部しか入っていないかもしれません。スロットは変更していません。"],
  }),
  "board-complete": () => ({
    en: ["The whole program had reached the board and was verified."],
    ja: ["プログラムはすべて本体に届き、照合も済んでいました。"],
  }),
  "slot-uncertain": () => ({
    en: ["The slot was being written and has not been checked. Do not rely on it, or on the board's memory."],
    ja: ["スロットは書き込みの途中で、照合できていません。スロットもメモリーも、正しいとは限りません。"],
  }),
  "slots-uncertain": () => ({
    en: ["Only some of the slots may have been written, so the program is not ready. Keep any backups that were made."],
    ja: [
      "一部のスロットしか書き込めていないかもしれず、プログラムはまだ使えません。作られたバックアップは残しておいてください。",
    ],
  }),
});
