// Remembers which files a build wrote, so that the next may replace them and nothing else.
// The record is kept in the user's cache: a listing has no room for a mark, and their folders stay clean.
import { createHash } from "node:crypto";
import { lstatSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { readCached, writeCached } from "./cache.ts";
import { isSameFile, MAX_FILE_BYTES, statusOf } from "./files.ts";

function digest(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

function recordOf(path: string): string {
  return `built/${digest(realpathSync(path))}`;
}

export function rememberBuilt(path: string, content: Uint8Array): void {
  if (statusOf(path)?.isFile()) writeCached(recordOf(path), digest(content));
}

/** Whether writing `content` here would lose anything but an earlier build's untouched output. */
export function wouldLoseWork(path: string, content: Uint8Array): boolean {
  let present = false;
  try {
    const stats = statSync(path);
    present = stats.isFile() && stats.size > 0;
    if (!present || stats.size > MAX_FILE_BYTES) return present;
    const old = digest(readFileSync(path));
    return old !== digest(content) && old !== readCached(recordOf(path));
  } catch {
    return present;
  }
}

function removeIfUntouched(path: string): boolean {
  try {
    const stats = lstatSync(path);
    const isOurs =
      stats.isFile() && stats.size <= MAX_FILE_BYTES && digest(readFileSync(path)) === readCached(recordOf(path));
    if (isOurs) rmSync(path);
    return isOurs;
  } catch {
    return false;
  }
}

/**
 * A program goes into `whole`, or into a file for each part beside it. This removes, and names, those files of its
 * last build that have been neither written again nor touched, and are not among `kept`.
 */
export function removeLeftovers(whole: string, written: readonly string[], kept: readonly string[]): string[] {
  const record = `parts/${digest(resolve(whole))}`;
  const before = readCached(record)?.split("\0") ?? [];
  if (before.length > 1 || written.length > 1) writeCached(record, written.map((path) => resolve(path)).join("\0"));
  return [resolve(whole), ...before].filter(
    (path) => !kept.some((other) => isSameFile(other, path)) && removeIfUntouched(path),
  );
}
