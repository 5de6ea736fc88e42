import { type Firmware, MAIN_LINE, OLDEST_FIRMWARE, RELEASES } from "./firmware.ts";
import { type NumberRange, PLATFORMS, type Platform, USUAL_PLATFORM } from "./platforms.ts";

export interface Identity {
  /** The answer to `?VER()`. */
  readonly versionNumber: number;
  /** The board's firmware, or the nearest older one if it is not recognised. */
  readonly firmware: Firmware;
  readonly recognised: boolean;
  /** The products that a board which is not recognised could be, if any are known. */
  readonly mayBe: readonly string[];
}

/** What a board has said besides its version. */
export interface Evidence {
  /** The answer to `?VER(1)`. */
  readonly platformNumber?: number;
  /** The answer to `?FREE()`. */
  readonly freeBytes?: number;
  /** Whether it has more array cells than is usual. */
  readonly hasMoreCells?: boolean;
}

type Product = Pick<Platform, "name" | "numbers" | "versionNumbers">;

/** A beta, between 1.3.1 and 1.4. */
const FIRST_WITH_PLATFORM_NUMBER = 13208;

const each = (...numbers: number[]): NumberRange[] => numbers.map((number) => [number, number]);
const ANY_THAT_SAYS: NumberRange[] = [[FIRST_WITH_PLATFORM_NUMBER, 15999]];

/** Relatives whose memory map or serial port nobody has published. Some share a version with a beta of the IchigoJam. */
const RELATIVES: readonly Product[] = [
  {
    name: "IchigoJam RPi",
    numbers: [2],
    versionNumbers: [...each(12011, 12314, 12415, 13207), [12516, 12522], [12623, 12624], ...ANY_THAT_SAYS],
  },
  { name: "IchigoJam PC", numbers: [0], versionNumbers: each(11015) },
  { name: "IchigoJam web", numbers: [3], versionNumbers: ANY_THAT_SAYS },
  { name: "IchigoJam ap", numbers: [4], versionNumbers: ANY_THAT_SAYS },
  { name: "SPRESENSE", numbers: [8], versionNumbers: ANY_THAT_SAYS },
  { name: "IchigoJam console / MCX", numbers: [10], versionNumbers: ANY_THAT_SAYS },
];

export function tellsPlatform(versionNumber: number): boolean {
  return versionNumber >= FIRST_WITH_PLATFORM_NUMBER;
}

/** What a board is. It is recognised when the evidence leaves one platform and no relative. */
export function identify(
  versionNumber: number,
  { platformNumber, freeBytes = 0, hasMoreCells }: Evidence = {},
): Identity {
  const usual = USUAL_PLATFORM.capacity;
  const answersSo = ({ numbers, versionNumbers }: Product): boolean =>
    versionNumbers.some(([least, most]) => versionNumber >= least && versionNumber <= most) &&
    (platformNumber === undefined || numbers.includes(platformNumber));
  const hasRoom = ({ programBytes, arrayCells } = usual): boolean =>
    freeBytes <= programBytes && (hasMoreCells === undefined || hasMoreCells === arrayCells > usual.arrayCells);
  const platforms = Object.values(PLATFORMS).filter((platform) => answersSo(platform) && hasRoom(platform.capacity));
  const products = [...platforms, ...(hasRoom() ? RELATIVES.filter(answersSo) : [])];
  const recognised = platforms.length === 1 && products.length === 1;
  const line = recognised ? RELEASES.filter(({ platform }) => platform === platforms[0]) : MAIN_LINE;
  // A beta counts as the release before it, unless its board had none yet.
  const firmware = line.findLast((release) => release.versionNumber <= versionNumber) ?? line[0] ?? OLDEST_FIRMWARE;
  return { versionNumber, firmware, recognised, mayBe: recognised ? [] : products.map(({ name }) => name) };
}

export function isSameRelease(first: Identity, second: Identity): boolean {
  return first.versionNumber === second.versionNumber;
}
