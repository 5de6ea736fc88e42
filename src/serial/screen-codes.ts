import { type BoardText, Control } from "../firmware/charset.ts";

/** How many bytes at the start of the text are one code for CLS, LOCATE or SCROLL. It may be more than there are. */
export function screenCodeLength(text: BoardText): number {
  const first = text.charCodeAt(0);
  if (first === Control.Home || first === Control.ClearBelow) return 1;
  if (first !== Control.Locate) return 0;
  return text.charCodeAt(1) < 0x20 ? 2 : 3;
}

export function keys(...codes: number[]): BoardText {
  return String.fromCharCode(...codes);
}
