import { emulatorMessages } from "../../diagnostics/catalogue/emulator.ts";
import { strictFault } from "../halt.ts";
import type { Machine } from "../machine.ts";
import { HEADER_BYTES } from "../program-store.ts";

/** In strict mode, stops at a line that the release may not take. */
export function checkLineLength({ persistent, firmware }: Machine, length: number): void {
  const limit = firmware.limits.lineLength;
  if (persistent.strict && length > limit) {
    throw strictFault(emulatorMessages["strict-line-length"](length, limit, firmware.name));
  }
}

/** Each line as LIST shows it, since a program that was loaded as an image has never been typed. */
export function checkProgramLengths(machine: Machine): void {
  const { program, scanner } = machine;
  if (!machine.persistent.strict) return;
  for (const line of program.lines()) {
    scanner.position = line + HEADER_BYTES;
    checkLineLength(machine, `${program.numberAt(line)} `.length + program.textLength(line));
  }
}
