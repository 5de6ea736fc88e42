/** The tunes that PLAY takes. Before the trait `modernTunes`, `>` went up, the first octave was 4 and `#` was no sign. */
import type { Firmware } from "../firmware/firmware.ts";

/** The characters of a tune that are played before `modernTunes`. */
export const OLD_TUNE_LENGTH = 128;

export interface TuneSign {
  /** The board stops playing at a stray. */
  readonly kind: "note" | "octave" | "other" | "stray";
  readonly text: string;
  readonly index: number;
  /** In force once the sign has been read. */
  readonly octave: number;
}

export function readTune(tune: string, modern: boolean): TuneSign[] {
  let octave = modern ? 3 : 4;
  const kindOf = (text: string): TuneSign["kind"] => {
    if (/^[O<>]/i.test(text)) return "octave";
    if (/[A-G]/i.test(text)) return "note";
    return /[LNRT\d .+$-]/i.test(text) || (modern && text === "#") ? "other" : "stray";
  };
  return [...tune.matchAll(/O *\d+|./gis)].map(({ 0: text, index }) => {
    const kind = kindOf(text);
    if (text === "<" || text === ">") octave += (text === "<") === modern ? 1 : -1;
    else if (kind === "octave") octave = Number(text.slice(1));
    return { kind, text, index, octave };
  });
}

export function hasOctave(octave: number, firmware: Firmware): boolean {
  return octave >= 1 && octave <= (firmware.has("sixthOctave") ? 6 : 5);
}
