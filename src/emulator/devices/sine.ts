import { toInt16 } from "../../firmware/memory.ts";

/** SIN: 256 times the sine. */
export function sine(degrees: number): number {
  const exact = 256 * Math.sin((toInt16(degrees) * Math.PI) / 180);
  return Math.sign(exact) * Math.round(Math.abs(exact));
}
