import { type Firmware, RELEASES } from "./firmware.ts";

export interface Identity {
  /** The answer to `?VER()`. */
  readonly versionNumber: number;
  /** The board's firmware, or the nearest older one if it is not recognised. */
  readonly firmware: Firmware;
  readonly recognised: boolean;
}

/** Typing as for this one is safe on every board. */
export const OLDEST_FIRMWARE = RELEASES[0] as Firmware;

/** IchigoCake's answers to `VER()` and to `VER(1)`. It has another memory map. */
const CAKE = { versionNumbers: [13207, 14102, 14103, 14104, 14105], platformNumber: 6 };

const seriesOf = (versionNumber: number): number => Math.floor(versionNumber / 1000);

/** What a board is, from its answers to `?VER()` and `?VER(1)`. A beta counts as the release before it. */
export function identify(versionNumber: number, platformNumber?: number): Identity {
  const nearest = RELEASES.findLast((release) => release.versionNumber <= versionNumber);
  const isCake = platformNumber === CAKE.platformNumber || CAKE.versionNumbers.includes(versionNumber);
  const isLater = seriesOf(versionNumber) > seriesOf((RELEASES.at(-1) as Firmware).versionNumber);
  return {
    versionNumber,
    firmware: nearest ?? OLDEST_FIRMWARE,
    recognised: nearest !== undefined && !isCake && !isLater,
  };
}

export function isSameRelease(first: Identity, second: Identity): boolean {
  return first.versionNumber === second.versionNumber;
}
