import { type Capacity, PLATFORMS, type Platform } from "./platforms.ts";
import { FIRST_LIMITS, type InterpreterLimits, LIMIT_CHANGES, SERIES_TABLE, type Series } from "./releases.ts";
import { type Availability, TRAITS, type Trait } from "./traits.ts";
import { WORD_AVAILABILITY } from "./words.ts";

export type Limits = Capacity & InterpreterLimits;

/** A target: one release of IchigoJam BASIC on one platform. Ask it for a limit, a trait or a word; never compare versions. */
export interface Firmware {
  /** As a user names it: "1.2" or "cake" for the oldest release of a series, otherwise "1.2.1" or "cake-1.4.0". */
  readonly name: string;
  readonly series: Series;
  readonly release: string;
  /** The answer to `?VER()`. */
  readonly versionNumber: number;
  readonly platform: Platform;
  readonly limits: Limits;
  /** Set on a roomy board, to the one that it stands for. */
  readonly real?: Firmware;
  has(trait: Trait): boolean;
  /** Whether the release reads this word, spelled as in the word table ("GSB", "LEN("). */
  hasWord(word: string): boolean;
  /** Like `hasWord`, but false where that is only a guess. */
  surelyHasWord(word: string): boolean;
}

function rank(version: string): number {
  const [major = 0, minor = 0, patch = 0] = (version.match(/\d+/g) ?? []).map(Number);
  return major * 10_000 + minor * 100 + patch;
}

function covers({ since, until, on }: Availability, release: string, platform: Platform): boolean {
  if (on && platform.id in on) return on[platform.id] === true;
  return (since === undefined || rank(since) <= rank(release)) && (until === undefined || rank(release) < rank(until));
}

/** Answers each question when it is first asked, since most commands ask one release only a few. */
function remembered<Question>(answer: (question: Question) => boolean): (question: Question) => boolean {
  const answers = new Map<Question, boolean>();
  return (question) => answers.get(question) ?? (answers.set(question, answer(question)).get(question) as boolean);
}

function describe(series: Series, release: string, versionNumber: number, isOldest: boolean): Firmware {
  const platform = PLATFORMS[SERIES_TABLE[series].platform];
  const has = (availability: Availability): boolean => covers(availability, release, platform);
  const wordIn = (word: string): Availability => WORD_AVAILABILITY.get(word) ?? {};
  const hasWord = remembered((word: string) => has(wordIn(word)));
  const changes = Object.entries(LIMIT_CHANGES).map(([since, change]) => (has({ since }) ? change : {}));
  return {
    name: isOldest ? series : release,
    series,
    release,
    versionNumber,
    platform,
    limits: Object.assign({ ...platform.capacity, ...FIRST_LIMITS }, ...changes),
    has: remembered((trait: Trait) => has(TRAITS[trait])),
    hasWord,
    surelyHasWord: remembered((word: string) => hasWord(word) && has({ since: wordIn(word).confirmed })),
  };
}

/** Every release, platform by platform. Only `releasesFrom` says which are later than which. */
export const RELEASES: readonly Firmware[] = Object.entries(SERIES_TABLE).flatMap(([series, { releases }]) =>
  Object.entries(releases).map(([release, id], index) => describe(series as Series, release, id, index === 0)),
);

/** The oldest release of each series. */
export const TARGETS: readonly Firmware[] = RELEASES.filter((firmware) => firmware.name === firmware.series);

/** Typing as for this one is safe on every board. */
export const OLDEST_FIRMWARE = RELEASES[0] as Firmware;

/** The releases that descend from the first, oldest first. IchigoCake, with another memory map, stands apart. */
export const MAIN_LINE: readonly Firmware[] = releasesFrom(OLDEST_FIRMWARE);

/** What "all" means as a target. */
export const MAIN_TARGETS: readonly Firmware[] = TARGETS.filter((target) => MAIN_LINE.includes(target));

export const DEFAULT_TARGET: Series = "1.4";

/** Finds "1.2" or "1.2.1". */
export function findFirmware(name: string): Firmware | undefined {
  return RELEASES.find((firmware) => firmware.name === name || firmware.release === name);
}

export function firmwareOf(series: Series): Firmware {
  return findFirmware(series) as Firmware;
}

/** The release itself and the later ones on which a build for it must run. */
export function releasesFrom(firmware: Firmware): readonly Firmware[] {
  const { buildsRunOn } = firmware.platform;
  return RELEASES.filter(
    ({ platform, release }) => buildsRunOn.includes(platform.id) && rank(release) >= rank(firmware.release),
  );
}

/** Whether any release of the same series has the trait, for where a user has named only the series. */
export function seriesHas({ series }: Firmware, trait: Trait): boolean {
  return RELEASES.some((release) => release.series === series && release.has(trait));
}

/** The first release that passes the test: after `from` if there is one, and otherwise on any board. */
export function firstRelease(test: (firmware: Firmware) => boolean, from = OLDEST_FIRMWARE): Firmware | undefined {
  return releasesFrom(from).find(test) ?? RELEASES.find(test);
}
