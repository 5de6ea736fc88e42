/**
 * The routines that machine code brings along, and the gate by which it can leave from any depth. Nothing of the
 * firmware is called: its table is missing on IchigoJam P, and how much stack its routines take is not published.
 */
import type { Range } from "../../algebra/expression.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Register } from "./machine.ts";
import { shortConstant } from "./thumb.ts";

/** A stretch of finished code. */
export interface Piece {
  readonly label: string;
  readonly lines: readonly string[];
  /** The labels that it calls, jumps to or runs on into. */
  readonly needs: readonly string[];
  readonly changes: readonly Register[];
  /** Bytes of stack. */
  readonly frame: number;
}

/** The most stack that a call of USR may take. */
export const STACK_BYTES = 256;
/** r2 and r8, r4 to r7, and the way back. */
export const GATE_BYTES = 28;
/** Stands for the bytes of stack that recursion may use, until they are known. */
export const ROOM = "(room)";

/** The addresses at which PEEK and POKE reach RAM, on the target and all later firmware. */
export function reachOf(target: Firmware): Range {
  const { writableGlyphs, end, lineBuffer, keyCount } = target.platform.memory;
  const after = target.has("lineBufferInMemory") ? end : target.has("keyBufferInMemory") ? lineBuffer : keyCount;
  return { min: writableGlyphs, max: after - 1 };
}

/** From this round address, a load or store reaches every letter. */
export const lettersFrom = (target: Firmware): number => target.platform.memory.variables & ~15;

export const constantInto = (register: string, value: number): string[] =>
  shortConstant(register, value) ?? [`ldr ${register}, =${value}`];

/** `offset` counts from the address in ip. */
export function addressInto(register: string, offset: number): string[] {
  if (offset > 0 || offset < -255) return [...constantInto(register, offset), `add ${register}, ip`];
  return [`mov ${register}, ip`, ...(offset < 0 ? [`subs ${register}, #${-offset}`] : [])];
}

/** At an entry, r1 has the real address of #000. */
export function baseInto(register: string, base: number): string[] {
  if (base === 0) return register === "r1" ? [] : [`movs ${register}, r1`];
  return [...constantInto("r3", base), `adds ${register}, r1, r3`];
}

export const usesBase = (lines: readonly string[]): boolean => lines.some((line) => line.endsWith(", ip"));

/** r8 then holds the least that sp may be, and the saved registers stand above that by `ROOM`. */
export const OPENING_GATE = [
  "mov r3, r8",
  "push {r2, r3, r4, r5, r6, r7, lr}",
  "mov r3, sp",
  `subs r3, #${ROOM}`,
  "mov r8, r3",
];
export const CHECKING_STACK = ["cmp sp, r8", "bcc overflow"];

export interface Surroundings {
  readonly target: Firmware;
  readonly base: number;
  /** The name of the variable that tells BASIC why the code stopped, and the number of each reason. */
  readonly status: string;
  readonly reasons: { readonly overflow: number; readonly divisor: number };
}

/** In an order in which each may run on into the next. */
export function runtimeFor({ target, base, status, reasons }: Surroundings): Piece[] {
  const { memory, screen } = target.platform;
  const { min, max } = reachOf(target);
  const piece = (label: string, needs: string, changes: number, text: string | string[], frame = 0): Piece => ({
    label,
    needs: needs.split(" ").filter((it) => it !== ""),
    changes: [0, 1, 2, 3].slice(0, changes),
    lines: [`${label}:`, ...[text].flat().flatMap((each) => each.split("; "))],
    frame,
  });
  const inRam = (register: string, otherwise: string): string[] => [
    ...constantInto(register, min),
    `subs r0, r0, ${register}`,
    ...constantInto(register, max - min + 1),
    `cmp r0, ${register}; bcs ${otherwise}`,
    ...addressInto(register, min - base),
  ];
  /** r0 by r1. The quotient comes back in r2 and the remainder in r0. */
  const dividing = (label: string, needs: string, text: string, frame = 0): Piece[] => [
    piece(`${label}_checked`, `${label} by_zero`, 4, "cmp r1, #0; beq by_zero"),
    piece(label, needs, 4, text, frame),
  ];
  return [
    piece("by_zero", "stop", 0, `movs r0, #${reasons.divisor}; b stop`),
    piece("overflow", "stop", 0, `movs r0, #${reasons.overflow}`),
    piece("stop", "leave", 0, [...addressInto("r1", lettersFrom(target) - base), `strh r0, [r1, #${status}]`]),
    piece("leave", "", 0, `mov sp, r8; add sp, #${ROOM}; pop {r2, r3, r4, r5, r6, r7}; mov r8, r3; pop {pc}`),
    ...dividing(
      "divide_any",
      "divide_signed",
      "cmp r1, #0; bge divide_signed; push {lr}; negs r1, r1; bl divide_signed; negs r2, r2; pop {pc}",
      4,
    ),
    ...dividing(
      "divide_signed",
      "divide",
      "cmp r0, #0; bge divide; push {lr}; negs r0, r0; bl divide; negs r0, r0; negs r2, r2; pop {pc}",
      4,
    ),
    ...dividing(
      "divide",
      "",
      "movs r3, r1; lsrs r2, r0, #1; b .fits; .raise:; lsls r1, r1, #1; .fits:; cmp r1, r2; bls .raise; movs r2, #0; " +
        ".bit:; cmp r0, r1; bcc .zero; subs r0, r0, r1; .zero:; adcs r2, r2; lsrs r1, r1, #1; cmp r1, r3; bcs .bit; bx lr",
    ),
    piece("poke", "", 3, [...inRam("r2", ".poked"), "strb r1, [r2, r0]; .poked:; bx lr"]),
    piece("char_at", "nothing", 2, [
      `cmp r0, #${screen.columns}; bcs nothing; cmp r1, #${screen.rows}; bcs nothing`,
      `lsls r1, r1, #${Math.log2(screen.columns)}; adds r0, r0, r1`,
      ...addressInto("r1", memory.screen - base),
      "ldrb r0, [r1, r0]; bx lr",
    ]),
    // The gate has saved the font's address.
    piece("peek_any", "peek leave", 2, [
      `lsrs r1, r0, #8; cmp r1, #${min >> 8}; bcs peek`,
      `mov r1, r8; adds r1, #${ROOM}; ldr r1, [r1, #0]; ldrb r0, [r1, r0]; bx lr`,
    ]),
    piece("peek", "nothing", 2, [...inRam("r1", "nothing"), "ldrb r0, [r1, r0]; bx lr"]),
    piece("nothing", "", 0, "movs r0, #0; bx lr"),
  ];
}
