import type { Compilation, CompileOptions } from "../../src/compiler/compilation.ts";
import { compile } from "../../src/compiler/compile.ts";
import { verify } from "../../src/compiler/ir/verify.ts";
import { type Firmware, findFirmware, releasesFrom } from "../../src/firmware/firmware.ts";
import { NODE_HOST } from "../../src/source/compiler-host.ts";
import { ENTRY, type Files } from "./reference/run.ts";

export function release(name: string): Firmware {
  const firmware = findFirmware(name);
  if (!firmware) throw new Error(`there is no release ${name}`);
  return firmware;
}

/** The targets for which the compiler writes different BASIC. */
export const DISTINCT_TARGETS = ["1.0", "1.1", "1.2", "1.4"].map(release);

/** All pairings of target and mode take minutes, so they are tried only on request. */
export const EVERY_BUILD = Boolean(process.env.EVERY_BUILD);

/** Each mode with one target, taken in turn so that two modes get an old and a new one. */
export function buildsOf(since: string, turn: number, modes: readonly Partial<CompileOptions>[]): CompileOptions[] {
  const targets = releasesFrom(release(since)).filter(
    (firmware, at) => at === 0 || DISTINCT_TARGETS.includes(firmware),
  );
  return modes.flatMap((mode, index) =>
    (EVERY_BUILD ? targets : [targets[(turn + 2 * index) % targets.length]]).map((target) => ({ ...mode, target })),
  );
}

export function build(files: Files, options: CompileOptions): Compilation {
  return compile(NODE_HOST, { entry: ENTRY, read: (path) => files[path] }, { ...options, afterPass: verify });
}

export function describeOptions({ target, optimise = true, checked = false }: CompileOptions): string {
  return `for ${target.name}${optimise ? "" : ", not optimised"}${checked ? ", checked" : ""}`;
}
