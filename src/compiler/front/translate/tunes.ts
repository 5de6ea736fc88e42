/**
 * PLAY changed in 1.2: `<` and `>` swapped, the first octave went from 4 to 3, and `#` came. A tune is written the
 * modern way. For an older target every octave is spelled out, which all releases read alike.
 */
import { hasOctave, OLD_TUNE_LENGTH, readTune } from "../../../basic/tunes.ts";
import { libraryMessages } from "../../../diagnostics/catalogue/typescript-library.ts";
import type { BoardText } from "../../../firmware/charset.ts";
import type { Frame } from "./frame.ts";
import { requireSupport } from "./support.ts";

/** The tune with `O` before every note whose octave is not certain, and the octaves that its notes are in. */
function spellOctaves(tune: string): { spelled: string; octaves: Set<number>; drifts: boolean } {
  const octaves = new Set<number>();
  let [spelled, last] = ["", 0];
  let written: number | undefined;
  let repeat: { readonly octave: number; readonly rest: string } | undefined;
  for (const { text, index, octave, kind } of readTune(tune, true)) {
    last = octave;
    if (text === "$") [repeat, written] = [{ octave, rest: tune.slice(index) }, undefined];
    if (kind === "note") {
      if (written !== octave) spelled += `O${octave}`;
      written = octave;
      octaves.add(octave);
    }
    if (kind !== "octave") spelled += text === "#" ? "+" : text;
  }
  // A repeat that starts in another octave the second time cannot be spelled once.
  const drifts = repeat !== undefined && repeat.octave !== last && !/^[^A-G]*O/i.test(repeat.rest);
  return { spelled, octaves, drifts };
}

export function tuneFor(frame: Frame, tune: BoardText): BoardText {
  const stray = readTune(tune, true).find(({ kind }) => kind === "stray");
  if (stray) frame.refuse(libraryMessages["bad-tune"](stray.index + 1));
  const { spelled, octaves, drifts } = spellOctaves(tune);
  for (const octave of octaves) {
    requireSupport(frame, `play("O${octave}…")`, (it) => hasOctave(octave, it));
  }
  if (frame.translation.target.has("modernTunes")) return tune;
  if (drifts) requireSupport(frame, 'play("$…<…")', (it) => it.has("modernTunes"));
  if (spelled.length > OLD_TUNE_LENGTH) {
    requireSupport(frame, `play(length > ${OLD_TUNE_LENGTH})`, (it) => it.has("modernTunes"));
  }
  return spelled;
}
