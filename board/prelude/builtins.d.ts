// What the prelude is built on. The compiler knows these, and no program can import them.

/** In a function tagged `@writer`, adds to the string that the function stands for. */
export function put(...parts: unknown[]): void;
/** The length of a string in the board's bytes. */
export function count(text: string): number;
/** `text[index]`, which `--checked` traps as it does the user's own. */
export function checkedAt(text: string, index: number): string;
/** `code`, but refused for a string whose codes JavaScript would give otherwise. */
export function plainCode(text: string, index: number): number;
/** The number that a string spells, if `isSpelledNumber`. */
export function spelledNumber(text: string): number;

/** A new array of the same kind, which may take the source's place. So `item(i)` reads no element before the i-th. */
export function remake<T, U>(source: T[], length: number, item?: (index: number) => U): U[];
/** Sets a length that is no greater than it was. A string must be one that nothing else holds. */
export function shorten(array: unknown[] | string, length: number): void;
/** Says that the array never has two elements with one key, which bounds its length if the keys are few. */
export function hasOneFor(array: unknown[], key: unknown): void;
export function fillAll<T>(array: T[], value: T): void;

export function absolute(value: number): number;
export function asNumber(value: unknown): number;
/** The halves of 32 bits. A function tagged `@wide` may hold such numbers, though its arithmetic has 16 bits. */
export function high(value: number): number;
export function low(value: number): number;
export function wide(high: number, low: number): number;

// Each of these is answered when building, and the code for the other answer is left out.
/** For code that can be written two ways. The compiler tries both, and keeps the shorter. */
export function isFirstWay(): boolean;
export function isLeftOut(argument: unknown): argument is undefined;
export function isConstant(value: unknown): boolean;
/** Whether a number always fits 16 bits. */
export function isShort(value: number): boolean;
export function isCharacter(text: string): boolean;
export function isSpelledNumber(text: string): boolean;
export function isNeverResized(array: unknown[]): boolean;
export function isTyped(array: unknown[]): boolean;
/** Whether naming each element is shorter than a loop. */
export function isListable(array: readonly unknown[]): boolean;
/** Whether this copy of the function is the one for `@int32`. */
export function isWide(): boolean;
/** The first of the program's slots. A program that names none is refused. */
export function firstSlot(): number;
/** The address of the saved value. */
export function savedAt(): number;
