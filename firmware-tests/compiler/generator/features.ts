/** What programs can be made of. A name is `core`, a feature such as `records`, or one kit such as `records/tuples`. */
import { arithmetic } from "./features/arithmetic.ts";
import { arrays } from "./features/arrays.ts";
import { classes } from "./features/classes.ts";
import { collections } from "./features/collections.ts";
import { devices } from "./features/devices.ts";
import { grids } from "./features/grids.ts";
import { int32 } from "./features/int32.ts";
import { memory } from "./features/memory.ts";
import { optionals } from "./features/optionals.ts";
import { records } from "./features/records.ts";
import { shapes } from "./features/shapes.ts";
import { strings } from "./features/strings.ts";
import { types } from "./features/types.ts";
import type { Feature, Kit } from "./kit.ts";

const FEATURES: Readonly<Record<string, Feature>> = {
  types,
  memory,
  devices,
  records: { ...records, ...shapes },
  classes,
  optionals,
  arrays: { ...arrays, ...grids },
  collections,
  strings,
  arithmetic,
  int32,
};

export const KITS: ReadonlyMap<string, Kit> = new Map(
  Object.entries(FEATURES).flatMap(([feature, kits]) =>
    Object.entries(kits).map(([name, kit]) => [`${feature}/${name}`, kit] as const),
  ),
);

export interface Mix {
  /** Whether some programs use no kit. */
  readonly hasCore: boolean;
  readonly kits: readonly Kit[];
  /** Whether the programs are rewritten to be mostly machine code. */
  readonly isNative?: boolean;
}

/** Also takes `all`, and `-NAME` to leave something out. */
export function mixOf(names: readonly string[]): Mix {
  const known = ["core", ...KITS.keys()];
  const meant = (name: string): string[] => {
    const found = known.filter((each) => name === "all" || each === name || each.startsWith(`${name}/`));
    if (found.length === 0) throw new RangeError(`There is no feature "${name}". Choose from: ${known.join(" ")}`);
    return found;
  };
  const unwanted = names.flatMap((name) => (name.startsWith("-") ? meant(name.slice(1)) : []));
  const wanted = names.flatMap((name) => (name.startsWith("-") ? [] : meant(name)));
  const chosen = known.filter((name) => wanted.includes(name) && !unwanted.includes(name));
  return { hasCore: chosen.includes("core"), kits: chosen.flatMap((name) => KITS.get(name) ?? []) };
}
