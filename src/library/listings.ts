import type { Program } from "../basic/program.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { type Diagnostic, programFailure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { MAX_FILE_BYTES } from "../host/files.ts";
import { lintParts } from "../lint/lint.ts";
import type { Listing, ReadChoices } from "../listing/listing.ts";
import { fromProgram, readListing as read } from "../listing/read.ts";
import { minify as minifyProgram } from "../minify/minify.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";

/** A listing's text, the bytes of a file in any form, or a program from another call. */
export type ListingInput = string | Uint8Array | Program;

export interface ReadOptions extends ReadChoices {
  /** The name that diagnostics show. */
  readonly file?: string;
  /** "1.0" to "1.6", "cake", or a release such as "1.2.1". The default is "1.4". */
  readonly target?: string;
}

export interface LintOptions extends ReadOptions {
  /** Ids of rules to leave out. */
  readonly disabled?: readonly string[];
}

export interface Linted {
  readonly programBytes: number;
  /** Negative when the program does not fit. */
  readonly freeBytes: number;
  /** An error means that the board would fail there. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface MinifyOptions extends ReadOptions {
  /** Keep a first line that is a comment, which FILES shows as the title. */
  readonly keepTitle?: boolean;
  /** Keep every line under its number. */
  readonly keepLines?: boolean;
}

function toListing(input: ListingInput, { file = "listing", target, ...choices }: ReadOptions): Listing {
  if (typeof input === "string")
    return toListing(new TextEncoder().encode(input), { ...choices, file, target, encoding: "utf-8" });
  if ("lines" in input) return fromProgram(input, file);
  if (input.length > MAX_FILE_BYTES) throw programFailure(commonMessages["file-too-large"](file));
  return read(input, { ...choices, file, platform: requireFirmware(target).platform });
}

/** What the board would store, unchecked. */
export function readListing(input: ListingInput, options: ReadOptions = {}): Outcome {
  const { program, diagnostics } = toListing(input, options);
  return outcomeOf(program, diagnostics);
}

/** Finds what the board would find, in a listing or in all the parts of an outcome. It throws only when a listing cannot be read. */
export function lint(input: ListingInput | Pick<Outcome, "program" | "parts">, options: LintOptions = {}): Linted {
  const { target, disabled = [] } = options;
  const { program, parts } = typeof input === "object" && "parts" in input ? input : { program: input, parts: [] };
  const listing = toListing(program, options);
  const listed = new Map(
    parts.map(({ slot, program }) => [slot, fromProgram(program, `${listing.file} (slot ${slot})`)]),
  );
  const reports = lintParts(
    { program: listing.program, parts },
    {
      target: requireFirmware(target),
      disabled,
      locate: (line, span, slot = -1) => (listed.get(slot) ?? listing).placeOf(line, span),
    },
  );
  const fromReading = listing.diagnostics.filter(({ message }) => !disabled.includes(message.id));
  return {
    programBytes: reports.reduce((sum, { usage }) => sum + usage.bytes, 0),
    freeBytes: Math.min(...reports.map(({ usage }) => usage.freeBytes)),
    diagnostics: [...fromReading, ...reports.flatMap(({ diagnostics }) => diagnostics)],
  };
}

/** The same behaviour in fewer bytes. */
export function minify(input: ListingInput, options: MinifyOptions = {}): Outcome {
  const { target, keepTitle, keepLines } = options;
  const listing = toListing(input, { trimComments: true, ...options });
  const { program, diagnostics } = minifyProgram(listing.program, {
    target: requireFirmware(target),
    keepTitle,
    keepLines,
    locate: listing.placeOf,
  });
  return outcomeOf(program, [...listing.diagnostics, ...diagnostics]);
}
