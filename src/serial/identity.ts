import { type Firmware, firmwareReporting, RELEASES } from "../firmware/firmware.ts";

export interface Identity {
  /** The answer to `?VER()`. */
  readonly versionNumber: number;
  /** The board's firmware, or the nearest older one if it is not recognised. */
  readonly firmware: Firmware;
  readonly recognised: boolean;
}

/** Typing as for this one is safe on every board. */
export const OLDEST_FIRMWARE = RELEASES[0] as Firmware;

/** IchigoCake's answer to `VER(1)`. It has another memory map. */
const CAKE_PLATFORM = 6;

export function identify(versionNumber: number, platform?: number): Identity {
  const firmware = platform === CAKE_PLATFORM ? undefined : firmwareReporting(versionNumber);
  if (firmware) return { versionNumber, firmware, recognised: true };
  const nearest = RELEASES.findLast((release) => release.versionNumber <= versionNumber);
  return { versionNumber, firmware: nearest ?? OLDEST_FIRMWARE, recognised: false };
}
