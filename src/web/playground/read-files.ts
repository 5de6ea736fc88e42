// A user's files, in any form that the commands read, as work for the editor.

import { attempt } from "../../assist/failures.ts";
import { MOST_PARTS } from "../../basic/parts.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import { decodeText } from "../../listing/encoding.ts";
import { stemOf } from "../../listing/help.ts";
import { isTextOfParts, type Listing, type ReadOptions, readListing, readParts } from "../../listing/read.ts";
import { listingText, writeParts } from "../../listing/write.ts";
import { isTypeScriptFile, loneFile, MOST_WORK_FILES, type Work, type WorkFile } from "../work.ts";

export interface UserFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Opened {
  /** The first goes into the editor, and the others among the drafts. */
  readonly works: readonly Work[];
  /** What the reader has to say that the editor will not find again. */
  readonly diagnostics?: readonly Diagnostic[];
}

const FIRST_SLOTS = Array.from({ length: MOST_PARTS }, (_, slot) => slot);
const runsAnother = ({ program }: Listing): boolean => program.lines.some(({ text }) => /LRUN/i.test(text));

/** The program is the file that no other imports. */
function readTypeScript(given: readonly UserFile[], target: string): Opened {
  const files = given.map(({ name, bytes }) => ({ name, text: decodeText(bytes, name) }));
  const imports = ({ text }: WorkFile, { name }: WorkFile): boolean =>
    Array.from(text.matchAll(/["']\.\/(.+?)(?:\.[jt]s)?["']/g), ([, stem]) => stem).includes(stemOf(name));
  const imported = files.filter((file) => files.some((other) => imports(other, file)));
  const programs = imported.length === files.length ? files.slice(0, 1) : files.filter((it) => !imported.includes(it));
  const works = programs.map((file): Work => {
    if (!imported.some((other) => imports(file, other))) return loneFile(stemOf(file.name), "ts", file.text, target);
    return { name: stemOf(file.name), target, files: [file, ...imported.filter((it) => it !== file)], devices: [] };
  });
  return { works };
}

/** Each program of a file that holds several. */
function programsIn(bytes: Uint8Array, options: ReadOptions): Listing[] {
  return attempt(
    () => [readListing(bytes, options)],
    (failure) => {
      if (!/^(several-|numbered-notes)/.test(failure.diagnostics[0]?.message.id ?? "")) throw failure;
      const listings: Listing[] = [];
      try {
        while (listings.length < 2 * MOST_WORK_FILES)
          listings.push(readListing(bytes, { ...options, program: listings.length + 1 }));
      } catch (error) {
        if (!(error instanceof Failure && error.diagnostics[0]?.message.id === "no-such-program")) throw error;
      }
      return listings;
    },
  );
}

function readBasic({ name, bytes }: UserFile, target: string): Opened {
  const firmware = requireFirmware(target);
  const options = { file: name, platform: firmware.platform };
  const isText = /\.(bas|txt)$/i.test(name);
  const asTyped = (text = bytes): Opened => ({
    works: [loneFile(stemOf(name), "bas", decodeText(text, name), target)],
  });
  return attempt(
    () => {
      const listings = programsIn(bytes, options);
      // A plain text keeps its notes and its spelling.
      if (isText && listings[0]?.encoding === "utf-8" && (listings.length === 1 || isTextOfParts(bytes)))
        return asTyped();
      // An image does not say which slots it came from. Its programs belong together if one runs another.
      const inSlots = listings.length > 1 && listings.some(runsAnother) && readParts(bytes, FIRST_SLOTS, options);
      if (inSlots)
        return asTyped(
          writeParts(
            inSlots.map(({ slot, listing }) => ({ slot, program: listing.program })),
            "bas",
            firmware,
          ),
        );
      const works = listings.map(({ program }, index) =>
        loneFile(stemOf(name) + (listings.length > 1 ? ` ${index + 1}` : ""), "bas", listingText(program), target),
      );
      return { works, diagnostics: listings.flatMap(({ diagnostics }) => diagnostics) };
    },
    (failure) => {
      // The editor is the place to put a wrong line right.
      if (failure.diagnostics.some(({ place }) => place) && isText) return asTyped();
      throw failure;
    },
  );
}

/** Throws a Failure, and opens nothing, if any of them cannot be read. */
export function readFiles(files: readonly UserFile[], target: string): Opened {
  const sources = files.filter(({ name }) => isTypeScriptFile(name));
  const listings = files.filter((file) => !sources.includes(file));
  const opened = [readTypeScript(sources, target), ...listings.map((file) => readBasic(file, target))];
  return {
    works: opened.flatMap(({ works }) => works),
    diagnostics: opened.flatMap(({ diagnostics = [] }) => diagnostics),
  };
}
