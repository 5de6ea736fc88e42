import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Language, Text } from "../diagnostics/message.ts";
import { type Helps, stemOf } from "../listing/help.ts";
import type { WorkFile } from "./work.ts";

/** What the server tells its own page. No program's name can begin with `-`. */
export const PAGE_PREFIX = "/-/";
export const INDEX_PATH = `${PAGE_PREFIX}index.json`;
/** A pupil's name follows. */
export const HAND_IN_PATH = `${PAGE_PREFIX}hand-in/`;
/** At the top of a static site, since a service worker answers only for its own folder. */
export const OFFLINE_SCRIPT = "offline.js";

export function sourcesPath(name: string): string {
  return `${PAGE_PREFIX}sources/${name}`;
}

/** A program's TypeScript, or the lines of a listing that has errors. Empty for other listings, and where it is kept private. */
export interface Sources {
  readonly files: readonly WorkFile[];
}

export interface Receipt {
  readonly number: number;
}

/** Added to a program's name, it gives the address that writes its slots. */
export const INSTALL_ENDING = ".install";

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
  /** The slots that its build for the oldest target needs, if any. */
  readonly slots?: readonly number[];
  /** The targets that it has been found not to fit. */
  readonly unfit: readonly string[];
  /** Changes with every edit. */
  readonly revision: string;
}

/** Without a language, the name of its file. */
export function titleOf({ title, files, name }: Summary, language?: Language): string {
  return (language && title?.[language]) ?? stemOf(files[0] ?? name).normalize("NFC");
}

export interface Index {
  /** Where a board can reach the server, likeliest first. */
  readonly hosts: readonly string[];
  readonly port: number;
  readonly hasInbox: boolean;
  /** Written by `site`: it never changes, and its host has no routes but files. */
  readonly isStatic?: boolean;
  readonly programs: readonly Summary[];
}
