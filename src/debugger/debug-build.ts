/**
 * A debug build runs on a roomy board in place of the real one, and tells the debugger what it does through probes.
 * All here is plain data, so that it can come from a worker. A number called `cell`, `store`, `scope` or `routine` is a
 * position in the list of that name.
 */
import type { Program } from "../basic/program.ts";
import type { Place } from "../diagnostics/diagnostic.ts";

export interface DebugBuild {
  /** The real build, or its first part. */
  readonly real: Program;
  readonly program: Program;
  /** Those at which it overflows when the real build would. */
  readonly limits: { readonly arrayCells: number; readonly gosubDepth: number };
  /** Whether a mistake ends the program. */
  readonly checked: boolean;
  /** A probe is a statement that costs no time. It gives its position here, and then its values. */
  readonly probes: readonly Probe[];
  /** Where each of its statements came from, in order. */
  readonly mappings: readonly { readonly line: number; readonly offset: number; readonly place: Place }[];
  /** The text of each file, the entry first. */
  readonly files: ReadonlyMap<string, string>;
  /** These are empty in a build that only checks. The main program is routine 0. */
  readonly routines: readonly { readonly name: string; readonly place: Place }[];
  readonly scopes: readonly Scope[];
  readonly cells: readonly Cells[];
  readonly stores: readonly Store[];
}

export type Probe =
  /** Before a statement of the source. */
  | { readonly kind: "step"; readonly place: Place; readonly scope: number; readonly pauses: boolean }
  | { readonly kind: "enter"; readonly routine: number }
  /** After `tail`, the function leaves when its callee does. */
  | { readonly kind: "leave" | "tail" }
  /** Around a call of what is machine code in the real build, and BASIC in this one. */
  | { readonly kind: "native"; readonly enters: boolean }
  /** The value, then the first index and how many, if they are not 0 and 1. */
  | { readonly kind: "set"; readonly cell: number }
  /** The number of a new object. It may start as the one whose place it takes. */
  | { readonly kind: "allocate"; readonly pool: number; readonly inherits: boolean }
  /** These variables are declared anew, or point to rows that may have been built over. */
  | { readonly kind: "forget"; readonly cells: readonly number[] }
  | Check;

/** Its values are those of the requirement, or the unknowns of the formula. */
export type Check = { readonly kind: "check"; readonly place: Place; readonly isShared: boolean } & (
  | { readonly what: Mistake; readonly name: string; readonly trap: string }
  | { readonly what: "overflow"; readonly formula: Formula }
);

export type Mistake = "index" | "room" | "divisor" | "shift" | "address" | "case";

export type Formula =
  | number
  | { readonly unknown: number }
  | { readonly operator: "+" | "-" | "*" | "<<"; readonly left: Formula; readonly right: Formula };

/** One copy of a function. */
export interface Scope {
  /** That in which it was written. */
  readonly outer: number | undefined;
  readonly bindings: readonly Binding[];
}

export interface Binding {
  readonly name: string;
  readonly declared: Place;
  /** Its block. A module's variable has none, and is seen everywhere. */
  readonly range?: { readonly from: Place; readonly to: Place };
  readonly isConstant: boolean;
  /** Undefined for a parameter that nothing reads. */
  readonly view: View | undefined;
}

/** A variable or an array of the compiled program. */
export interface Cells {
  /** The routine of which each call has its own. */
  readonly routine?: number;
  /** Set if it holds numbers of objects whose places are used again, `each` numbers to an object. */
  readonly pointsTo?: { readonly pool: number; readonly each: number };
  /** The pool whose objects it is part of. If it is a field, it has `each` cells to an object. */
  readonly keptBy?: { readonly pool: number; readonly each?: number };
}

/** A number of a value. In a store, it is read at the object's or the element's position. */
export type Term = number | { readonly cell: number } | { readonly table: readonly number[] };

/** How to read a value: `tag` says which of the cases it is. */
export interface View {
  readonly tag: Term;
  readonly cases: readonly Case[];
}

/** Objects that can meet have one set of fields between them, though each has only some. */
export interface Shape {
  readonly holds: "object" | "array" | "buffer";
  readonly fields: readonly (readonly [name: string, view: View])[];
  /** One for each place that makes objects: its class, its fields, and the constants that it may be known by. */
  readonly makers: readonly {
    readonly name: string;
    readonly has: readonly string[];
    readonly constants: readonly (readonly [name: string, value: unknown])[];
  }[];
}

export type Case =
  | { readonly kind: "constant"; readonly value: number | boolean | string | null | undefined }
  | { readonly kind: "function"; readonly name: string }
  | { readonly kind: "number" | "boolean" | "character"; readonly value: Term }
  | { readonly kind: "wide"; readonly low: Term; readonly high: Term }
  | ({ readonly kind: "record" } & Shape)
  /** The parts joined, or what that function of the prelude writes when given them. */
  | { readonly kind: "text"; readonly writer?: string; readonly parts: readonly View[] }
  | { readonly kind: "reference"; readonly store: number; readonly index: Term };

/** Objects, arrays or strings that are kept side by side. */
export interface Store extends Shape {
  /** Whether each maker makes one, whose number is its own. */
  readonly isFixed: boolean;
  /** Where each array's elements start: listed, or this far apart. */
  readonly starts: readonly number[] | Term;
  /** Without it, each element is a field. */
  readonly items?:
    | { readonly as: "column" | "bits" | "signed"; readonly view: View }
    | { readonly as: "parts"; readonly store: number }
    /** The board may write them, so they are read from its memory. */
    | { readonly as: "Int16Array" | "Uint8Array" | "Int8Array"; readonly address: Term };
}
