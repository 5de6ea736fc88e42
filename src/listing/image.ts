import { fromImage, fromSlot, listedLine, type Program, programBytes } from "../basic/program.ts";
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { callFailure, programFailure } from "../diagnostics/diagnostic.ts";
import { toUnicode } from "../firmware/charset.ts";
import { PLATFORMS, type Platform, USUAL_PLATFORM } from "../firmware/platforms.ts";
import type { Listing, ReadChoices } from "./listing.ts";

const USUAL_BYTES = USUAL_PLATFORM.capacity.programBytes;

/** What each slot of a dump holds, or undefined for one that is erased. */
export function slotsOf(bytes: Uint8Array, platform: Platform, mayBeData = false): (Program | undefined)[] | undefined {
  const size = platform.capacity.programBytes;
  // Only the usual images are also found with their last zeros cut off.
  if ((size !== USUAL_BYTES || mayBeData) && bytes.length % size !== 0) return undefined;
  const programs: (Program | undefined)[] = [];
  for (let start = 0; start < bytes.length; start += size) {
    const slot = bytes.subarray(start, start + size);
    const isErased = slot.every((byte) => byte === 0xff) || slot.every((byte) => byte === 0);
    const program = isErased ? undefined : (mayBeData ? fromSlot : fromImage)(slot, platform);
    if (!isErased && !mayBeData && !program?.lines.length) return undefined;
    programs.push(program);
  }
  return programs;
}

/**
 * The programs in one image, or in a dump of several slots. Undefined when the bytes are something else.
 * IchigoCake's image is as long as four usual ones. Where both readings are sound, it is the `expected` platform's,
 * unless the lines run on past the first usual slot.
 */
export function programsInImage(bytes: Uint8Array, expected: Platform): Program[] | undefined {
  const readings = [expected, ...Object.values(PLATFORMS)].map((platform) =>
    slotsOf(bytes, platform)?.filter((program) => program !== undefined),
  );
  const runsOn = readings.find((programs) => programBytes(programs?.[0]?.lines ?? []) > USUAL_BYTES);
  return runsOn ?? readings.find((programs) => programs !== undefined);
}

export function chooseSlot(programs: readonly Program[], file: string, choice: ReadChoices["program"]): Program {
  if (programs.length === 0) throw programFailure(listingMessages["no-program"](file));
  if (typeof choice !== "number" && programs.length > 1) {
    throw programFailure(listingMessages["several-slots"](file, programs.length));
  }
  const asked = typeof choice === "number" ? choice : 1;
  const program = programs[asked - 1];
  if (!program) throw callFailure(listingMessages["no-such-program"](asked, programs.length));
  return program;
}

/** For a program with no text of its own, places are those of what LIST would show. */
export function listedPlaces({ lines }: Program, file: string): Listing["placeOf"] {
  return (lineNumber, span) => {
    const index = lines.findIndex(({ number }) => number === lineNumber);
    const line = lines[index];
    if (!line) return undefined;
    const listed = listedLine(line);
    const textStart = listed.length - line.text.length;
    const columnOf = (at: number): number => toUnicode(listed.slice(0, textStart + at)).length;
    const [start, end] = span ? [columnOf(span.start), columnOf(span.end)] : [0, textStart - 1];
    return { file, line: index + 1, column: start + 1, length: Math.max(1, end - start), lineText: toUnicode(listed) };
  };
}
