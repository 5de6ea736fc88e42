import type { Program } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";

/** `raw` is text in the board's own bytes, and `image` a copy of its program area. */
export const ENCODINGS = ["utf-8", "utf-16le", "utf-16be", "shift_jis", "euc-jp", "raw", "image"] as const;
export type Encoding = (typeof ENCODINGS)[number];
export type TextEncoding = Exclude<Encoding, "image">;

export const FORMATS = ["bas", "bin", "image"] as const;
export type Format = (typeof FORMATS)[number];

export const EXTENSIONS: Readonly<Record<Format, string>> = { bas: ".bas", bin: ".bin", image: ".img" };

/** What a user may say about a file when the reader cannot tell. */
export interface ReadChoices {
  readonly encoding?: Encoding;
  /** Which of several programs, from 1; "all" enters every line, as typing the file would. */
  readonly program?: number | "all";
  /** Leave out the text of a comment that holds a character which the board lacks, rather than refuse the file. */
  readonly trimComments?: boolean;
  /** In strings and comments, read `(#F9)` as that one byte. */
  readonly hexGlyphs?: boolean;
}

export interface Listing {
  readonly file: string;
  /** What the file was read as. Absent when it is not text. */
  readonly encoding?: TextEncoding;
  /** What the board would store. It may be over budget, or not BASIC at all. */
  readonly program: Program;
  /** Warnings and notes, in file order. Errors are thrown. */
  readonly diagnostics: readonly Diagnostic[];
  /** Where a stretch of a line's stored text stands in the file. With no span, where its number does. */
  placeOf(lineNumber: number, span?: Span): Place | undefined;
}

export interface ListedPart {
  readonly slot: number;
  readonly listing: Listing;
}

/** A byte or an address as the board writes it. */
export function hex(value: number): string {
  return `#${value.toString(16).toUpperCase().padStart(2, "0")}`;
}
