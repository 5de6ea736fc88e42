// A program as the playground holds it. Drafts, links and hand-ins all carry this, and docs/file-formats.md promises its form.
import { DEFAULT_TARGET, type Firmware, findFirmware, firmwareOf } from "../firmware/firmware.ts";

export interface WorkFile {
  readonly name: string;
  readonly text: string;
}

export interface Work {
  readonly name: string;
  /** The name of a firmware. */
  readonly target: string;
  /** The program comes first, then what it imports. */
  readonly files: readonly [WorkFile, ...WorkFile[]];
  /** What is wired to the emulator. */
  readonly devices: readonly string[];
}

/** Characters in all of its files. */
export const LARGEST_WORK = 200_000;
export const MOST_WORK_FILES = 16;
export const LONGEST_NAME = 60;
/** Relative, never hidden, and fit for any file system. */
const FILE_NAME = /^(?:[^\p{C}./\\:*?"<>|][^\p{C}/\\:*?"<>|]{0,99}(?:\/|$)){1,8}(?<=\.(?:ts|bas))$/iu;

const isText = (value: unknown): value is string => typeof value === "string";

export const isTypeScriptFile = (name: string): boolean => /\.[cm]?ts$/i.test(name);

export function isBasic({ files }: Pick<Work, "files">): boolean {
  return !isTypeScriptFile(files[0].name);
}

/** Without what a draft adds to it. */
export function bareWork({ name, target, files, devices }: Work): Work {
  return { name, target, files, devices };
}

/** A later release may know firmware that this one does not. */
export function targetOf({ target }: Pick<Work, "target">): Firmware {
  return findFirmware(target) ?? firmwareOf(DEFAULT_TARGET);
}

export function loneFile(name: string, ending: "ts" | "bas", text: string, target: string): Work {
  return { name, target, files: [{ name: `main.${ending}`, text }], devices: [] };
}

/** Only the known fields of what came from outside. Undefined unless it is work within the limits. */
export function workFrom(value: unknown): Work | undefined {
  const { name, target, files, devices } = Object(value) as Record<string, unknown>;
  if (!isText(name) || !isText(target) || !Array.isArray(devices) || !devices.every(isText)) return undefined;
  if (!Array.isArray(files) || files.length > MOST_WORK_FILES) return undefined;
  const all: WorkFile[] = files.map((file) => ({ name: file?.name, text: file?.text }));
  if (!all.every((file) => isText(file.name) && FILE_NAME.test(file.name) && isText(file.text))) return undefined;
  const [first, ...rest] = all;
  const size = all.reduce((sum, { text }) => sum + text.length, 0);
  if (!first || size > LARGEST_WORK || new Set(all.map((file) => file.name)).size < all.length) return undefined;
  return { name: name.slice(0, LONGEST_NAME), target, files: [first, ...rest], devices };
}
