/** What the debugger asks of a program, be it TypeScript or a listing. */
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";

/** A line of a file. A listing's `file` is "" in memory or the number of its slot, and its lines are BASIC's own. */
export type SourceLine = Pick<Place, "file" | "line"> & {
  /** It stands for a function, and so counts once a call. */
  readonly isEntry?: boolean;
};

export interface StackFrame {
  /** The function's. A listing has none. */
  readonly name: string;
  readonly place: Place;
}

export interface Variable {
  readonly name: string;
  /** A number, string, boolean, array, object, Set or Map, or an `Opaque`. It is a copy. */
  readonly value: unknown;
  readonly kind: "local" | "module" | "constant";
}

/** One call, compared by identity. */
export interface Activation {
  at?: Place;
  /** On this line, since it was entered. */
  hasStopped?: boolean;
}

/** What a subject tells the debugger, which may then hold the board. */
export interface Listener {
  /** Before a statement. `call.at` is still the one before it. */
  reach(place: Place, call: Activation, pauses?: boolean): void;
  /** After a function has returned. */
  leave(): void;
  find(finding: Diagnostic): void;
}

export interface Subject {
  /** Outermost first. */
  readonly calls: readonly Activation[];
  /** Innermost first. */
  stack(): StackFrame[];
  /** Those that a frame of the stack can see, innermost first. */
  variables(frame: number): { readonly name: string; readonly kind: Variable["kind"]; read(): unknown }[];
  /** Throws a Failure that says why not. */
  lookUp(name: string, frame: number): unknown;
  /** Throws a Failure unless the name is a variable's, somewhere in the program. */
  requireName(name: string): void;
  /** Where to stop for a line's number or a function's name. Throws a Failure if that is nowhere. */
  resolve(file: string | undefined, where: number | string): SourceLine[];
  /** A file's lines, by number. */
  linesOf(file: string): Map<number, string>;
}

/** Up to two of the numbers: the nearest below and above. */
export function nearest(numbers: readonly number[], to: number): string {
  const sorted = numbers.toSorted((a, b) => a - b);
  return [sorted.findLast((it) => it < to), sorted.find((it) => it > to)].filter(Boolean).join(", ");
}
