import { readdirSync, realpathSync, statSync } from "node:fs";
import { extname, isAbsolute, relative, resolve, sep } from "node:path";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import { callFailure, programFailure } from "../diagnostics/diagnostic.ts";
import { errorCode, readInput } from "../host/files.ts";
import { HELP_ENDING } from "../listing/help.ts";

/** The files that may be served. Plain data, so that it can be handed to a thread. Both paths are free of links. */
export interface Folder {
  readonly root: string;
  readonly inbox?: string;
  /** The bundled games, where only those are offered. */
  readonly only?: readonly string[];
}

const PROGRAM_EXTENSIONS = [".ts", ".bas"];
/** These hold a program as often as not, so their content decides. */
const GENERAL_EXTENSIONS = [".txt", ".md", ".log", ".bin", ".img"];

export function extensionOf(file: string): string {
  return extname(file).toLowerCase();
}

export function isNamedAsProgram(file: string): boolean {
  return PROGRAM_EXTENSIONS.includes(extensionOf(file));
}

export function mayHoldProgram(file: string): boolean {
  if (/^\.|\.(d|test)\.ts$/i.test(file) || file.toLowerCase().endsWith(HELP_ENDING)) return false;
  return isNamedAsProgram(file) || GENERAL_EXTENSIONS.includes(extensionOf(file));
}

export function realFolder(path: string): string {
  try {
    readdirSync(path);
    return realpathSync.native(path);
  } catch (error) {
    throw callFailure(serverMessages["not-a-folder"](path, errorCode(error)));
  }
}

/** The steps down from a folder to a path, or undefined when the path lies elsewhere. */
function stepsInto(folder: string, path: string): string[] | undefined {
  const route = relative(folder, path);
  const steps = route.split(sep);
  return isAbsolute(route) || steps[0] === ".." ? undefined : steps;
}

function isPublic({ root, inbox }: Folder, path: string): boolean {
  const inInbox = inbox !== undefined && stepsInto(root, inbox) && stepsInto(inbox, path);
  return !inInbox && (stepsInto(root, path)?.every((step) => !step.startsWith(".")) ?? false);
}

/** Where a file really is, or undefined when there is none. Fails if it may not be served, there or by its name. */
function locate(folder: Folder, file: string): string | undefined {
  const named = resolve(folder.root, file);
  const refuse = (): never => {
    throw programFailure(serverMessages["outside-served-folder"](file));
  };
  // Refused before looking, so that the answer does not tell which files exist elsewhere.
  if (!isPublic(folder, named)) refuse();
  let real: string;
  try {
    real = realpathSync.native(named);
  } catch {
    return undefined;
  }
  if (!isPublic(folder, real)) refuse();
  return statSync(real, { throwIfNoEntry: false })?.isFile() ? real : undefined;
}

/** Undefined when there is no such file. A failure names it as the page may, without the folder. */
export function readServed(folder: Folder, file: string): Uint8Array | undefined {
  const real = locate(folder, file);
  return real === undefined ? undefined : readInput(real, file);
}

function leadsInside(folder: Folder, link: string): boolean {
  try {
    return locate(folder, link) !== undefined;
  } catch {
    return false;
  }
}

/** The files at the top of the folder that may hold a program. A folder that has gone holds none. */
export function listFiles(folder: Folder): string[] {
  if (folder.only) return [...folder.only];
  try {
    return readdirSync(folder.root, { withFileTypes: true })
      .filter((entry) => mayHoldProgram(entry.name) && (entry.isFile() || leadsInside(folder, entry.name)))
      .map(({ name }) => name);
  } catch {
    return [];
  }
}

/** Changes when the file is edited, replaced, made or removed. */
export function stampOf(folder: Folder, file: string): string {
  const path = resolve(folder.root, file);
  if (!isPublic(folder, path)) return "";
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}
