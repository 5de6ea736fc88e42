import type { Firmware } from "../../firmware/firmware.ts";
import type { Operation } from "./instruction.ts";

/** Room on a line for its number, `IF`, two GOTOs and an ELSE, and for parting letters that would fuse. */
const LINE_ROOM = 36;

export function longestStatement(target: Firmware): number {
  return target.limits.lineLength - LINE_ROOM;
}

/** How deep an operand may nest, given that a store's index and a format's arguments stand in brackets already. */
export function allowedDepth(operation: Operation, index: number, limit: number): number {
  const isInBrackets =
    operation.kind === "write" ? operation.format !== undefined : operation.kind === "store" && index === 0;
  return limit - Number(isInBrackets);
}
