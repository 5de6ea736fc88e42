// Remembers which files a build wrote, so that the next may replace them and nothing else.
// The record is kept in the user's cache: a listing has no room for a mark, and their folders stay clean.
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { MAX_FILE_BYTES, makeFolder } from "./files.ts";

function digest(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

function recordOf(path: string): string {
  const cache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
  return join(cache, "ichigo", "built", digest(realpathSync(path)));
}

export function rememberBuilt(path: string, content: Uint8Array): void {
  try {
    const record = recordOf(path);
    makeFolder(dirname(record));
    writeFileSync(record, digest(content));
  } catch {
    // Without the record, the next build asks for --force.
  }
}

/** Whether writing `content` here would lose anything but an earlier build's untouched output. */
export function wouldLoseWork(path: string, content: Uint8Array): boolean {
  let present = false;
  try {
    const stats = statSync(path);
    present = stats.isFile() && stats.size > 0;
    if (!present || stats.size > MAX_FILE_BYTES) return present;
    const old = digest(readFileSync(path));
    return old !== digest(content) && old !== readFileSync(recordOf(path), "utf8");
  } catch {
    return present;
  }
}
