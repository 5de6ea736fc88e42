// Small records in the user's cache folder. Each may be missing, or fail to be written, without harm.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { writeWhole } from "./files.ts";

function pathOf(name: string): string {
  return join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache"), "ichigo", name);
}

export function readCached(name: string): string | undefined {
  try {
    return readFileSync(pathOf(name), "utf8");
  } catch {
    return undefined;
  }
}

export function writeCached(name: string, text: string): void {
  try {
    writeWhole(pathOf(name), text, { replace: true });
  } catch {
    // Whoever misses the record takes the careful way.
  }
}
