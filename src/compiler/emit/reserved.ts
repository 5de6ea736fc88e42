/** The end of the program area: two zeros that end the lines, any machine code, and last the value that `saveValue` keeps. */
import { SAVED_BYTES } from "../../basic/parts.ts";
import type { DataRun } from "../../basic/program.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { type Unit, visitExpressions } from "../ir/unit.ts";

const END_MARK_BYTES = 2;

export function savedValueAddress({ platform }: Firmware): number {
  return platform.memory.programEnd - SAVED_BYTES;
}

export function isSavedValueAddress(address: number, target: Firmware): boolean {
  return address >= savedValueAddress(target) && address < target.platform.memory.programEnd;
}

/** Saving reads it first, too. */
export function usesSavedValue(unit: Unit): boolean {
  let uses = false;
  if (unit.parts > 0)
    visitExpressions(unit, (part) => {
      uses ||=
        part.kind === "board" &&
        part.args[0]?.kind === "constant" &&
        isSavedValueAddress(part.args[0].value, unit.target);
    });
  return uses;
}

export function reservedBytes(target: Firmware, machineCode: DataRun | undefined, savesValue: boolean): number {
  if (!machineCode && !savesValue) return 0;
  return END_MARK_BYTES + target.platform.memory.programEnd - (machineCode?.address ?? savedValueAddress(target));
}
