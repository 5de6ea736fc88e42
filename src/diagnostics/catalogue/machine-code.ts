import { defineMessages } from "../message.ts";

/** `at` is the address of the instruction. */
export const machineCodeMessages = defineMessages({
  "machine-code": (board: string) => ({
    en: [
      `${board} runs RISC-V machine code, which is not emulated.`,
      "Run this program on a real board. For Arm code, choose another --target.",
    ],
    ja: [
      `${board} のマシン語は RISC-V 用で、エミュレートしていません。`,
      "このプログラムは本体で実行してください。Arm 用のコードなら、別の --target を選んでください。",
    ],
  }),
  "machine-code-address": (at: string, address: string) => ({
    en: [
      `The machine code at ${at} uses the real address ${address}, where it has no memory.`,
      "Check that all the code was poked. From firmware 1.1, add r1 to an address that POKE knows.",
    ],
    ja: [
      `${at} のマシン語が、使えない実アドレス ${address} にアクセスしました。`,
      "コードをすべて POKE したか確認してください。ファームウェア 1.1 以降では、POKE のアドレスに r1 を足します。",
    ],
  }),
  "machine-code-unaligned": (at: string, address: string, width: number) => ({
    en: [
      `The machine code at ${at} moves ${width} bytes at ${address}, which is not a multiple of ${width}.`,
      "Align the data, or move a byte at a time.",
    ],
    ja: [
      `${at} のマシン語が、${width} の倍数でないアドレス ${address} で ${width} バイトを読み書きしました。`,
      "データの位置をそろえるか、1 バイトずつ読み書きしてください。",
    ],
  }),
  "machine-code-instruction": (at: string, opcode: string) => ({
    en: [`The processor cannot run ${opcode}, at ${at}.`, "Check that all the code was poked, and that it returns."],
    ja: [
      `${at} の ${opcode} は実行できない命令です。`,
      "コードをすべて POKE したか、戻る命令があるか確認してください。",
    ],
  }),
  "machine-code-jump": (at: string, address: string) => ({
    en: [
      `The jump at ${at} goes to ${address}, without the low bit that marks Thumb code.`,
      "Give USR an even address, and BX, BLX and POP an odd one.",
    ],
    ja: [
      `${at} のジャンプ先 ${address} に、Thumb コードを示す最下位ビットがありません。`,
      "USR には偶数の、BX・BLX・POP には奇数のアドレスを渡してください。",
    ],
  }),
  "machine-code-stack": (at: string, bytes: number) => ({
    en: [`The machine code at ${at} needs more than ${bytes} bytes of stack.`, "About 256 are safe on a board."],
    ja: [`${at} のマシン語が使うスタックが ${bytes} バイトを超えました。`, "本体で安全なのは 256 バイトほどです。"],
  }),
  "machine-code-hardware": (at: string, address: string) => ({
    en: [
      `The machine code at ${at} uses the chip's register ${address}, which is not emulated.`,
      "Run this program on a real board.",
    ],
    ja: [
      `${at} のマシン語が使うチップのレジスタ ${address} はエミュレートしていません。`,
      "このプログラムは本体で実行してください。",
    ],
  }),
  "machine-code-routine": (at: string, entry: string) => ({
    en: [
      `The machine code at ${at} calls the firmware's routine ${entry}, which is not emulated.`,
      "#E8 and #EA rewrite the chip's flash. Run this program on a real board.",
    ],
    ja: [
      `${at} のマシン語が呼び出すファームウェアのルーチン ${entry} はエミュレートしていません。`,
      "#E8 と #EA はチップのフラッシュを書き換えます。このプログラムは本体で実行してください。",
    ],
  }),
  "machine-code-endless": (at: string, millions: number) => ({
    en: [
      `The machine code has run ${millions} million cycles without returning or waiting, and is now at ${at}.`,
      "Esc cannot stop machine code on a board. Look for an endless loop.",
    ],
    ja: [
      `マシン語が ${millions * 100} 万サイクル実行しても戻らず、待機もしません。現在の位置は ${at} です。`,
      "本体ではマシン語を Esc で止められません。無限ループがないか確認してください。",
    ],
  }),
  "strict-register-changed": (register: string) => ({
    en: [
      `The machine code returned with ${register} changed, which may crash the firmware.`,
      "Restore r4 to r11 and sp before returning.",
    ],
    ja: [
      `マシン語が ${register} を書き換えたまま戻りました。ファームウェアが止まることがあります。`,
      "戻る前に r4〜r11 と sp を元に戻してください。",
    ],
  }),
});
