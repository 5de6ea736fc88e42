import type { Compilation, CompileOptions } from "../../src/compiler/compilation.ts";
import { compile } from "../../src/compiler/compile.ts";
import { type Firmware, findFirmware, releasesFrom } from "../../src/firmware/firmware.ts";
import { ENTRY, type Files } from "./reference/run.ts";

export function release(name: string): Firmware {
  const firmware = findFirmware(name);
  if (!firmware) throw new Error(`there is no release ${name}`);
  return firmware;
}

/** The targets for which the compiler writes different BASIC. */
export const DISTINCT_TARGETS = ["1.0", "1.1", "1.2", "1.4"].map(release);

/**
 * The builds to try of a test's program: optimised for its oldest target, and with each of `modes` for the targets in
 * turn. All the pairings take three times as long, so they are tried only when EVERY_BUILD is set.
 */
export function buildsOf(since: string, turn: number, modes: readonly Partial<CompileOptions>[]): CompileOptions[] {
  const [oldest, ...releases] = releasesFrom(release(since));
  const later = releases.filter((firmware) => DISTINCT_TARGETS.includes(firmware));
  const builds = modes.flatMap((mode, index) => {
    const targets = Object.keys(mode).length === 0 ? later : [oldest, ...later];
    const chosen = targets.filter((_, at) => process.env.EVERY_BUILD || at === (turn + index) % targets.length);
    return chosen.map((target) => ({ ...mode, target }));
  });
  return [{ target: oldest }, ...builds];
}

export function build(files: Files, options: CompileOptions): Compilation {
  return compile({ entry: ENTRY, read: (path) => files[path] }, options);
}

export function describeOptions({ target, optimise = true, checked = false }: CompileOptions): string {
  return `for ${target.name}${optimise ? "" : ", not optimised"}${checked ? ", checked" : ""}`;
}
