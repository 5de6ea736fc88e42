import { fromImage, IMAGE_BYTES, listedLine, type Program } from "../basic/program.ts";
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { callFailure, programFailure } from "../diagnostics/diagnostic.ts";
import { toUnicode } from "../firmware/charset.ts";
import type { Listing, ReadChoices } from "./listing.ts";

/** The programs in one image, or in a dump of several slots. Undefined when the bytes are something else. */
export function programsInImage(bytes: Uint8Array): Program[] | undefined {
  const programs: Program[] = [];
  for (let start = 0; start < bytes.length; start += IMAGE_BYTES) {
    const slot = bytes.subarray(start, start + IMAGE_BYTES);
    const isErased = slot.every((byte) => byte === 0xff) || slot.every((byte) => byte === 0);
    if (isErased) continue;
    const program = fromImage(slot);
    if (!program?.lines.length) return undefined;
    programs.push(program);
  }
  return programs;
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
