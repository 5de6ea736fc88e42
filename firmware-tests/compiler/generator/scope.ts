import type { Dice } from "./dice.ts";
import type { Copy, Kit } from "./kit.ts";

/** Every array, table and string has at least this many elements. */
export const SHORTEST_ARRAY = 4;

export interface Row {
  readonly name: string;
  readonly length: number;
  readonly kind: "array" | "table" | "string";
}

export interface Callee {
  readonly name: string;
  readonly parameters: number;
  readonly returns: boolean;
  /** Whether its last parameter is an array. */
  readonly takesArray?: boolean;
  /** Makes the first argument of a recursive function, which says how much deeper it may go. */
  readonly depth?: () => string;
}

/** What all scopes of a program share. */
export interface Draft {
  readonly dice: Dice;
  /** How many more statements and operators there is room for. */
  room: number;
  names: number;
  /** Whether indexes, divisors and shifts may go unguarded. */
  readonly careless: boolean;
  /** Whether a kit may round a value. A quotient in that must then have dropped its fraction in so many words. */
  readonly hasKits: boolean;
  /** The kits that have yet to be opened, in some function or block. */
  readonly kits: Kit[];
  /** What the opened kits may need at the top of the file. */
  readonly helpers: string[];
}

/** What a piece of the program may use. */
export class Scope {
  readable: string[] = [];
  writable: string[] = [];
  /** Variables that always hold an index that suits every array. */
  indexes: string[] = [];
  flags: string[] = [];
  /** Variables that hold one of several strings. */
  texts: string[] = [];
  rows: Row[] = [];
  callees: Callee[] = [];
  copies: Copy[] = [];
  /** Expressions and conditions used before, so that some recur. */
  usedValues: string[] = [];
  usedConditions: string[] = [];
  /** The `break` and `continue` statements that are allowed here. */
  jumps: string[] = [];
  returns: "value" | "nothing" | undefined;
  /** A function that calls itself cannot have an array of its own. */
  isRecursive = false;
  nesting = 0;

  constructor(readonly draft: Draft) {}

  get dice(): Dice {
    return this.draft.dice;
  }

  inner(): Scope {
    const copies = Object.entries(this).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]);
    return Object.assign(new Scope(this.draft), Object.fromEntries(copies), { nesting: this.nesting + 1 });
  }

  fresh(prefix: string): string {
    return `${prefix}${this.draft.names++}`;
  }

  declare(name: string): string {
    this.readable.push(name);
    this.writable.push(name);
    return name;
  }

  /** Takes room for something, if there is any. */
  spend(cost: number): boolean {
    this.draft.room -= cost;
    return this.draft.room > 0;
  }
}
