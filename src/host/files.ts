import {
  type BigIntStats,
  closeSync,
  linkSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { buildMessages } from "../diagnostics/catalogue/cli.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure, Failure, programFailure } from "../diagnostics/diagnostic.ts";
import { windowsDevice } from "./windows.ts";

export const MAX_FILE_BYTES = 1024 * 1024;
export const STANDARD_INPUT = "-";

/** A path inside the installed package, wherever the calling code was bundled to. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("ichigo/package.json")), ...parts);
}

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? String(error);
}

const scratch = Buffer.allocUnsafe(MAX_FILE_BYTES + 1);

function readBounded(descriptor: number): Uint8Array | undefined {
  let size = 0;
  while (size < scratch.length) {
    try {
      const count = readSync(descriptor, scratch, size, scratch.length - size, null);
      if (count === 0) break;
      size += count;
    } catch (error) {
      // Windows ends a pipe with an error, and a non-blocking pipe may have nothing yet.
      if (errorCode(error) === "EOF") break;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
  return size > MAX_FILE_BYTES ? undefined : new Uint8Array(scratch.subarray(0, size));
}

/** Reads a user's file, or standard input for `-`. Stops at the size limit rather than reading on. */
export function readInput(path: string, shownAs = path): Uint8Array {
  let descriptor = 0;
  try {
    if (path !== STANDARD_INPUT) descriptor = openSync(path, "r");
    const bytes = readBounded(descriptor);
    if (!bytes) throw programFailure(commonMessages["file-too-large"](shownAs));
    return bytes;
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (errorCode(error) === "ENOENT") throw callFailure(commonMessages["file-missing"](shownAs));
    throw callFailure(commonMessages["file-unreadable"](shownAs, errorCode(error)));
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

/** Undefined whatever the reason: nothing there, a name too long, a loop of links, no permission. */
export function statusOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** The name itself, or with -2, -3 and so on, whichever is the first that nothing has. */
export function unusedPath(stem: string, extension: string): string {
  let path = stem + extension;
  for (let count = 2; statusOf(path); count++) path = `${stem}-${count}${extension}`;
  return path;
}

/** Whether two paths lead to one file, through links or a case-blind file system too. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [statusOf(first), statusOf(second)];
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

/** The file that writing to a path would change. */
export function followLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** No output may take the place of TypeScript, even with --force. `aliases` are other names of the same file. */
export function refuseTypeScript(path: string, ...aliases: string[]): void {
  if ([path, followLinks(path), ...aliases].some((name) => /\.([cm]?ts|tsx)$/i.test(name))) {
    throw callFailure(buildMessages["would-overwrite-source"](path));
  }
}

/** With its parents. Node's own recursive form never returns on a file system that answers ENOENT to every mkdir. */
export function makeFolder(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw error;
  }
}

/** Writes a file whole or not at all, making its folder. Without `replace`, an existing file is a failure. */
export function writeWhole(path: string, content: Uint8Array | string, { replace }: { replace: boolean }): void {
  if (replace) refuseTypeScript(path);
  const device = process.platform === "win32" ? windowsDevice(path) : undefined;
  if (device === "NUL" && basename(path).toUpperCase() === device) return;
  if (device) throw callFailure(commonMessages["reserved-name"](path, device));
  let draft: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Renaming onto a device such as /dev/null would replace it.
    if (existing && !existing.isFile()) {
      writeFileSync(path, content);
      return;
    }
    const destination = existing ? realpathSync(path) : path;
    makeFolder(dirname(destination));
    // Not made from the file's own name, which may already be as long as a name can be.
    const name = join(dirname(destination), `.ichigo-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    const descriptor = openSync(name, "wx", existing?.mode);
    draft = name;
    try {
      writeFileSync(descriptor, content);
    } finally {
      closeSync(descriptor);
    }
    if (replace) renameSync(draft, destination);
    else placeNew(draft, destination);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw callFailure(commonMessages["file-unwritable"](path, errorCode(error)));
  } finally {
    if (draft) rmSync(draft, { force: true });
  }
}

/** A link cannot replace a file that appeared meanwhile. FAT drives have no links, so there we look first. */
function placeNew(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch {
    if (statSync(path, { throwIfNoEntry: false })) throw callFailure(commonMessages["would-overwrite"](path));
    renameSync(draft, path);
  }
}
