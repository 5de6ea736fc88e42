import { lineCost } from "../../basic/program.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Operation } from "./instruction.ts";

/** Room on a line for its number, `IF`, two GOTOs and an ELSE, and for parting letters that would fuse. */
const LINE_ROOM = 36;

export function longestStatement(target: Firmware): number {
  return target.limits.lineLength - LINE_ROOM;
}

/** Bytes of data on a comment line. It is odd, so that a full line has no padding. */
export function longestData(target: Firmware): number {
  return (target.limits.lineLength - "99 '.".length - 1) | 1;
}

/** What lies between the last byte of data on one line and the first on the next. */
export function gapAfterData(length: number): number {
  return lineCost(length + "'".length) - length;
}

/** How deep an operand may nest, given that a store's index and a format's arguments stand in brackets already. */
export function allowedDepth(operation: Operation, index: number, limit: number): number {
  if (operation.kind === "native") return limit - 1;
  const isInBrackets =
    operation.kind === "write" ? operation.format !== undefined : operation.kind === "store" && index === 0;
  return limit - Number(isInBrackets);
}
