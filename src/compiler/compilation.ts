import type TS from "typescript";
import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Origin } from "./ir/instruction.ts";
import type { Watcher } from "./run-passes.ts";

/** What the compiler needs from where it runs, be that Node or a browser. */
export interface Host {
  readonly ts: typeof TS;
  /** TypeScript's own table of them. */
  japaneseMessages(): object;
  /** A file of the package's `board` folder: declarations, or a part of the prelude. */
  readShipped(path: string): string;
}

/** A TypeScript program's files. Paths use `/`, and an import resolves against the importer's path. */
export interface Sources {
  readonly entry: string;
  /** The file's text, or undefined when there is none. It may throw a Failure to refuse a path. */
  read(path: string): string | undefined;
}

export interface CompileOptions {
  readonly target: Firmware;
  /** Off, the program is translated plainly. On by default. */
  readonly optimise?: boolean;
  /** Stop with a message at the mistakes that are otherwise undefined. */
  readonly checked?: boolean;
  /** Off, functions marked `@native` are built as BASIC. On by default. */
  readonly native?: boolean;
  /** The slots that the program may use, in place of those of its `@slots` tag. It starts in the first. */
  readonly slots?: readonly number[];
  /** Off, every doubtful choice gets its usual answer, which takes half the time. On by default. */
  readonly search?: boolean;
  /** For tests, which force a small program into parts: given its size, how much a part may hold. */
  readonly partBytes?: (wholeBytes: number) => number;
  /** For tests, which verify the intermediate form. */
  readonly afterPass?: Watcher;
}

export interface Budget {
  readonly bytes: number;
  readonly longestLine: number;
  readonly bracketDepth: number;
  readonly arrayCells: number;
  readonly forDepth: number;
  /** With recursion, the depth when no function calls itself. */
  readonly gosubDepth: number;
}

/** The TypeScript that a stretch of a BASIC line came from. */
export interface Mapping {
  /** Set in a program that has parts. */
  readonly slot?: number;
  readonly line: number;
  /** Where the statement starts in the line's text. */
  readonly offset: number;
  readonly place: Place;
  readonly charge?: Origin["charge"];
}

/** What a debug build must do alike if it is to run out of room or of stack at the same moment. */
export interface Recipe {
  readonly answers: ReadonlyMap<string, boolean>;
  /** By a name that each room has in every build. */
  readonly rooms: ReadonlyMap<string, { readonly capacity: number; readonly mayRunOut: boolean }>;
  readonly largestFrame: number;
}

export interface Compilation {
  readonly recipe: Recipe;
  /** The whole program, or its first part. */
  readonly program: Program;
  /** Empty unless slots are named. */
  readonly parts: readonly Part[];
  readonly nativeBytes: number;
  /** The machine code as text, and its bytes for each function. Empty if there is none. */
  readonly assembly: readonly string[];
  readonly nativeFunctions: readonly { readonly name: string; readonly bytes: number }[];
  readonly nativeLoops: number;
  /** For each part, or the one program: what machine code and the saved value take from the end of its area. */
  readonly reservedBytes: readonly number[];
  readonly budget: Budget;
  readonly warnings: readonly Diagnostic[];
  /** In order of line and offset. */
  readonly mappings: readonly Mapping[];
  /** Functions, tables and named texts, costliest first. The sum is the size of the program's lines. */
  readonly functionBytes: readonly { readonly name: string; readonly bytes: number }[];
  /** What each letter or stretch of the array holds. */
  readonly storage: readonly { readonly location: string; readonly holds: readonly string[] }[];
  /** How much fits in whatever may run out of room. */
  readonly capacities: readonly { readonly name: string; readonly place: Place; readonly capacity: number }[];
}
