import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/message.ts";
import type { Helps } from "../listing/help.ts";

/** What the server tells its own page. No program's name can begin with `-`. */
export const PAGE_PREFIX = "/-/";
export const INDEX_PATH = `${PAGE_PREFIX}index.json`;

export function buildPath(name: string, target: string): string {
  return `${PAGE_PREFIX}${target}/${name}`;
}

/** One file made ready for one firmware. Without a program, the diagnostics say why. */
export interface Build {
  readonly program?: Program;
  /** Set for a program that runs only from slots. `program` is then the first part. */
  readonly parts?: readonly Part[];
  readonly diagnostics: readonly Diagnostic[];
  readonly help?: Helps;
}

export interface Summary {
  readonly name: string;
  /** From its help. */
  readonly title?: Text;
  /** The oldest target that gets a bundled game whole. Older ones get it cut down. */
  readonly preferred?: string;
  /** More than one is a clash. */
  readonly files: readonly string[];
  readonly state: "building" | "ready" | "broken" | "clash";
  /** The oldest target that it fits, when ready. */
  readonly oldest?: string;
  /** The targets that it has been found not to fit. */
  readonly unfit: readonly string[];
  /** Changes with every edit. */
  readonly revision: string;
}

export interface Index {
  /** Where a board can reach the server, likeliest first. */
  readonly hosts: readonly string[];
  readonly port: number;
  readonly hasInbox: boolean;
  readonly programs: readonly Summary[];
}
