import { type Capacity, PLATFORMS, type Platform } from "./platforms.ts";
import { FIRST_LIMITS, type InterpreterLimits, SERIES_TABLE, type Series } from "./releases.ts";
import { type Availability, TRAITS, type Trait } from "./traits.ts";
import { WORD_AVAILABILITY } from "./words.ts";

export type Limits = Capacity & InterpreterLimits;

/** A target: one release of IchigoJam BASIC on one platform. Ask it for a limit, a trait or a word; never compare versions. */
export interface Firmware {
  /** As a user names it: "1.2" for the oldest release of a series, otherwise "1.2.1". */
  readonly name: string;
  readonly series: Series;
  readonly release: string;
  /** The answer to `?VER()`. */
  readonly versionNumber: number;
  readonly platform: Platform;
  readonly limits: Limits;
  has(trait: Trait): boolean;
  /** Whether the release reads this word, spelled as in the word table ("GSB", "LEN("). */
  hasWord(word: string): boolean;
  /** Like `hasWord`, but false where that is only a guess. */
  surelyHasWord(word: string): boolean;
}

function rank(version: string): number {
  const [major = 0, minor = 0, patch = 0] = version.split(".").map(Number);
  return major * 10_000 + minor * 100 + patch;
}

function covers({ since, until }: Availability, release: string): boolean {
  return (since === undefined || rank(since) <= rank(release)) && (until === undefined || rank(release) < rank(until));
}

/** Answers each question when it is first asked, since most commands ask one release only a few. */
function remembered<Question>(answer: (question: Question) => boolean): (question: Question) => boolean {
  const answers = new Map<Question, boolean>();
  return (question) => answers.get(question) ?? (answers.set(question, answer(question)).get(question) as boolean);
}

function describe(series: Series, release: string, versionNumber: number, limits: InterpreterLimits): Firmware {
  const platform = PLATFORMS[SERIES_TABLE[series].platform];
  const wordIn = (word: string): Availability => WORD_AVAILABILITY.get(word) ?? {};
  const hasWord = remembered((word: string) => covers(wordIn(word), release));
  return {
    name: rank(release) === rank(series) ? series : release,
    series,
    release,
    versionNumber,
    platform,
    limits: { ...platform.capacity, ...limits },
    has: remembered((trait: Trait) => covers(TRAITS[trait], release)),
    hasWord,
    surelyHasWord: remembered((word: string) => hasWord(word) && covers({ since: wordIn(word).confirmed }, release)),
  };
}

function describeAll(): Firmware[] {
  let limits = FIRST_LIMITS;
  return Object.entries(SERIES_TABLE).flatMap(([series, entry]) => {
    limits = { ...limits, ...entry.limits };
    return Object.entries(entry.releases).map(([release, id]) => describe(series as Series, release, id, limits));
  });
}

/** Every release, oldest first. */
export const RELEASES: readonly Firmware[] = describeAll();

/** The oldest release of each series, oldest first. */
export const TARGETS: readonly Firmware[] = RELEASES.filter((firmware) => firmware.name === firmware.series);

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

export function firstRelease(test: (firmware: Firmware) => boolean): Firmware | undefined {
  return RELEASES.find(test);
}
