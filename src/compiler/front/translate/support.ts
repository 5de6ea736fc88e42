/** Whether the target, and every later firmware, can do something. */
import { libraryMessages } from "../../../diagnostics/catalogue/typescript-library.ts";
import { type Firmware, firstRelease } from "../../../firmware/firmware.ts";
import { everyRelease } from "../board-functions.ts";
import type { Frame } from "./frame.ts";

/** Refuses `what` unless the target and every later release pass the test. */
export function requireSupport(frame: Frame, what: string, test: (firmware: Firmware) => boolean): void {
  const { target } = frame.translation;
  if (everyRelease(target, test)) return;
  const first = firstRelease((firmware) => everyRelease(firmware, test), target);
  frame.refuse(
    first
      ? libraryMessages["needs-firmware"](what, first.name, target.name)
      : libraryMessages["bad-board-argument"](what),
  );
}
