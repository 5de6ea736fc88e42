// Remembers which files a build wrote, so that the next may replace them and nothing else.
// The record is kept in the user's cache: a listing has no room for a mark, and their folders stay clean.
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { readCached, writeCached } from "./cache.ts";
import { MAX_FILE_BYTES, statusOf } from "./files.ts";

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
