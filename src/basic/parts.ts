import { partMessages } from "../diagnostics/catalogue/parts.ts";
import type { Message } from "../diagnostics/message.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { faultOfArgument, workingValues } from "./arguments.ts";
import type { Program } from "./program.ts";

/** What one slot holds of a program that lives in slots. */
export interface Part {
  readonly slot: number;
  readonly program: Program;
}

/** A program is cut into no more than this, since the build would take too long. */
export const MOST_PARTS = 16;
/** In the largest EEPROM. A board's own limit is checked once the board is known. */
export const LAST_SLOT = 227;
/** A program that saves itself keeps its value in this many bytes at the end of its first slot. */
export const SAVED_BYTES = 2;

/** Reads `0-3`, `2` or `1,100-103`. Undefined for anything else, and when a slot is named twice. */
export function parseSlots(text: string): number[] | undefined {
  const slots: number[] = [];
  for (const item of text.split(",")) {
    const [, first, last = first] = (/^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(item) ?? []) as (string | undefined)[];
    if (!(Number(first) <= Number(last) && Number(last) <= LAST_SLOT)) return undefined;
    for (let slot = Number(first); slot <= Number(last); slot++) slots.push(slot);
  }
  return new Set(slots).size === slots.length ? slots : undefined;
}

/** The shortest text that `parseSlots` reads as these. */
export function spellSlots(slots: readonly number[]): string {
  const follows = (index: number): boolean => slots[index] === (slots[index - 1] ?? NaN) + 1;
  const pieces = slots.map((slot, index) => (!follows(index) ? `,${slot}` : follows(index + 1) ? "" : `-${slot}`));
  return pieces.join("").slice(1);
}

/** Whether it holds a SAVE, as the first part of a program that keeps a value does. */
export function savesItself({ lines }: Program): boolean {
  return lines.some(({ text }) => /SAVE/i.test(text.replace(/"[^"]*"?|'.*/gs, "")));
}

/** False for a program that runs from memory alone, and writes no slot. */
export function needsSlots(parts: readonly Part[]): boolean {
  return parts.length > 1 || parts.some(({ program }) => savesItself(program));
}

/** Says which of the slots the board does not have, if any. */
export function lackedSlot(slots: readonly number[], firmware: Firmware): Message | undefined {
  const lacked = slots.find((slot) => faultOfArgument("LRUN", [slot], 0, firmware));
  if (lacked === undefined) return undefined;
  const known = workingValues("LRUN", [lacked], 0, firmware).replaceAll("..", "-");
  return partMessages["board-lacks-slot"](lacked, firmware.name, known);
}
