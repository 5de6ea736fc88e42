import { lackedSlot, parseSlots } from "../basic/parts.ts";
import { partMessages } from "../diagnostics/catalogue/parts.ts";
import { callFailure, Failure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";

/** The slots that a user named, as `0-3` or as numbers. */
export function readSlots(named: string | readonly number[]): number[] {
  const slots = parseSlots(String(named));
  if (slots) return slots;
  throw callFailure(partMessages["bad-slots"](String(named)));
}

export function requireSlots(slots: readonly number[], firmware: Firmware): void {
  const lacked = lackedSlot(slots, firmware);
  if (lacked) throw callFailure(lacked);
}

/** Whether a build failed for a reason that another firmware may not have. */
export function rulesOutFirmware(error: unknown): error is Failure {
  if (!(error instanceof Failure)) return false;
  return error.blame === "program" || error.diagnostics[0]?.message.id === "board-lacks-slot";
}
