/** The statements that list, keep and fetch whole programs. */

import { FIRST_EEPROM_SLOT } from "../../../firmware/memory.ts";
import { Halt } from "../../halt.ts";
import type { Machine, Task } from "../../machine.ts";
import { HEADER_BYTES } from "../../program-store.ts";
import { isOwnSlot, lastEepromSlot, readSlot, slotBytes, writeSlot } from "../../slots.ts";
import { expression, optionalArgument } from "../expression.ts";
import type { Statements } from "../statement.ts";
import { endProgram, hasArgument, startProgram } from "./flow.ts";
import { renumber } from "./renumber.ts";

/** A plain LIST hides the lines above this. */
const LAST_PLAIN_LINE = 16384;
const LIST_PAUSE_FRAMES = 40;
const FILES_PAUSE_FRAMES = 60;

export function printLine(machine: Machine, line: number): void {
  machine.print(`${machine.program.numberAt(line)} `);
  machine.printMemory(line + HEADER_BYTES, machine.program.textLength(line));
  machine.print("\n");
}

function listRange(machine: Machine): [first: number, last: number] {
  const first = hasArgument(machine) ? expression(machine) : 0;
  const last = optionalArgument(machine);
  machine.scanner.expectEnd();
  if (!machine.firmware.has("listRanges")) return last === undefined ? [0, first || Infinity] : [first, last];
  if (last === undefined && first !== 0) return first < 0 ? [0, -first] : [first, first];
  if (last) return [first, last < 0 ? Infinity : last];
  return [first, first >= 0 && first <= LAST_PLAIN_LINE ? LAST_PLAIN_LINE : Infinity];
}

function* list(machine: Machine): Task {
  const { program, screen } = machine;
  const [first, last] = listRange(machine);
  let rowsShown = 0;
  for (const line of program.lines()) {
    const number = program.numberAt(line);
    if ((number & 0xffff) > last) return;
    if (number < first) continue;
    const rows = Math.floor((`${number} \n`.length + program.textLength(line)) / screen.width) + 1;
    rowsShown += rows;
    const pageIsFull = rowsShown >= screen.height - 1;
    if (pageIsFull) rowsShown = rows;
    yield machine.frames(pageIsFull ? LIST_PAUSE_FRAMES : 0, true);
    if (machine.keyboard.escaped) return;
    printLine(machine, line);
  }
}

function slotArgument(machine: Machine): number {
  return machine.scanner.atEnd() ? machine.lastSlot : expression(machine);
}

function save(machine: Machine): void {
  const slot = slotArgument(machine);
  machine.scanner.expectEnd();
  if (!writeSlot(machine.persistent, slot, machine.program.image())) machine.scanner.fail("File error");
  machine.lastSlot = slot;
  machine.reply(`Saved ${machine.program.ownBytes}byte`);
}

function erase(machine: Machine): void {
  machine.scanner.expectEnd();
  machine.program.clear();
  machine.loadedSlot = undefined;
  endProgram(machine);
}

/** The program in memory is gone even when the slot turns out to be empty. False when the slot holds no lines. */
function load(machine: Machine, slot: number): boolean {
  erase(machine);
  const image = readSlot(machine.persistent, slot, slotBytes(machine.firmware));
  if (image || isOwnSlot(machine.firmware, slot)) machine.lastSlot = slot;
  if (!image) throw Object.assign(new Halt("File error"), { missing: { slot } });
  machine.loadedSlot = slot;
  return machine.load(image);
}

function loadAndRun(machine: Machine): void {
  const slot = slotArgument(machine);
  const number = optionalArgument(machine) ?? 0;
  if (!load(machine, slot) || machine.program.size === 0) return;
  const line = number === 0 ? machine.program.start : number > 0 && machine.program.find(number);
  if (!line) throw Object.assign(new Halt("Line error"), { missing: { slot, line: number } });
  startProgram(machine, line);
}

/** For a statement that may fail after it has erased its own line. */
function keepingPlace(statement: (machine: Machine) => void): (machine: Machine) => void {
  return (machine) => {
    const place = machine.placeInProgram();
    try {
      statement(machine);
    } catch (halt) {
      if (halt instanceof Halt) halt.place = place;
      throw halt;
    }
  };
}

function filesRange(machine: Machine): [first: number, last: number] {
  if (!hasArgument(machine)) return [0, machine.firmware.limits.flashSlots - 1];
  const first = expression(machine);
  const last = optionalArgument(machine, "filesRange");
  machine.scanner.expectEnd();
  if (last === undefined) return [0, first || lastEepromSlot(machine.firmware)];
  return [first, last === 0 && !machine.firmware.has("filesSlotZero") ? lastEepromSlot(machine.firmware) : last];
}

/** As much of a slot's first line as fits beside its number. */
function printTitle(machine: Machine, image: Uint8Array, room: number): void {
  const [low = 0, high = 0, length = 0] = image;
  if (high >= 0x80 || low + high === 0) return;
  machine.print(" ");
  for (const byte of image.subarray(HEADER_BYTES, HEADER_BYTES + Math.min(length, room))) {
    if (byte === 0) return;
    machine.put(byte);
  }
}

function* files(machine: Machine): Task {
  const { screen } = machine;
  const [first, last] = filesRange(machine);
  let rowsShown = 0;
  for (let slot = first; slot <= last && !machine.keyboard.escaped; slot++) {
    if (slot >= machine.firmware.limits.flashSlots && slot < FIRST_EEPROM_SLOT) continue;
    const image = readSlot(machine.persistent, slot, screen.width);
    machine.print(String(slot));
    if (image) printTitle(machine, image, screen.width - HEADER_BYTES - String(slot).length);
    machine.print("\n");
    if (++rowsShown % (screen.height - 2) === 0) yield machine.frames(FILES_PAUSE_FRAMES, true);
  }
}

export const PROGRAMS: Statements = {
  NEW: erase,
  LIST: list,
  RENUM: renumber,
  SAVE: save,
  LOAD: keepingPlace((machine) => {
    if (load(machine, slotArgument(machine))) machine.reply(`Loaded ${machine.program.ownBytes}byte`);
  }),
  LRUN: keepingPlace(loadAndRun),
  FILES: files,
};
