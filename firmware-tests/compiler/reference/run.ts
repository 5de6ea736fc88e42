/** Runs a program as JavaScript. Nothing in this folder imports from src, so it shares no fault with the compiler. */
import { posix } from "node:path";
import type { Behaviour, World } from "../world.ts";
import { CutOff, Exit, javaScriptBoard } from "./board.ts";
import { Machine, Mistake } from "./machine.ts";
import { MACHINE, transpile } from "./transpile.ts";

export const ENTRY = "main.ts";

/** Sources by path. The program starts at ENTRY. */
export type Files = Readonly<Record<string, string>>;

export interface Expected extends Behaviour {
  /** What `input()` and `inputLine()` were given. */
  readonly answers: readonly (number | string)[];
  /** The program would have gone on. */
  readonly isCutOff?: boolean;
  /** The first thing that the language leaves undefined. The rest describes the run up to there. */
  readonly mistake?: Mistake;
}

export interface Bounds {
  /** How many calls may be in progress in a recursion. The oldest firmware's stack holds 10. */
  readonly calls?: number;
  /** Calls and passes of loops, after which `Endless` is thrown. */
  readonly steps?: number;
  /** Calls of board functions, after which the run is cut off. */
  readonly boardCalls?: number;
  /** Stores just past the end of a plain array that add an element, before one is a mistake. Given at all, stores are checked late. */
  readonly appends?: number;
}

/** Transpiles once, to run in any number of worlds. */
export function reference(files: Files): (world: World, bounds?: Bounds) => Expected {
  const modules = new Map(
    Object.entries(files).map(([path, text]) => [path, new Function("require", "module", MACHINE, transpile(text))]),
  );
  return (world, { calls = 9, steps = 50_000, boardCalls = Infinity, appends } = {}) => {
    const machine = new Machine(calls, steps, (limit) => board.module.random(limit));
    machine.appends = appends ?? 0;
    machine.checksStoresLate = appends !== undefined;
    const board = javaScriptBoard(world, machine, boardCalls);
    const loaded = new Map<string, { exports: object }>();

    function load(path: string): object {
      const known = loaded.get(path);
      if (known) return known.exports;
      const [run, module] = [modules.get(path), { exports: {} }];
      if (!run) throw new Error(`there is no ${path}`);
      loaded.set(path, module);
      const resolve = (name: string) => posix.join(posix.dirname(path), name.replace(/(\.[jt]s)?$/, ".ts"));
      run((name: string) => (name === "ichigo/board" ? board.module : load(resolve(name))), module, machine);
      return module.exports;
    }

    try {
      load(ENTRY);
    } catch (thrown) {
      if (thrown instanceof Mistake) return { ...board.seen, mistake: thrown };
      if (thrown instanceof CutOff) return { ...board.seen, isCutOff: true };
      if (!(thrown instanceof Exit)) throw thrown;
    }
    return board.seen;
  };
}
