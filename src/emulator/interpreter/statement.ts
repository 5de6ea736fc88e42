import type { Machine, Task } from "../machine.ts";

/** Runs once its word has been taken. One that may have to wait gives a task. */
export type Statement = ((machine: Machine) => void) | ((machine: Machine) => Task);

/** By word. A key lists a word's spellings, with spaces between. */
export type Statements = Readonly<Record<string, Statement>>;
