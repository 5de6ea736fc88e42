import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { wiringMessages } from "../diagnostics/catalogue/wiring.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { followLinks, readInput, statusOf } from "./files.ts";

const INDEXES = ["index.txt", "index.html"];

/** Only names that the folder lists are followed, so `..` leads nowhere. A board types capitals, so case is ignored. */
function find(path: string, [name, ...rest]: readonly string[]): string | undefined {
  if (!statusOf(path)?.isDirectory()) return name === undefined && statusOf(path)?.isFile() ? path : undefined;
  const entries = namesIn(path).filter((entry) => !entry.startsWith("."));
  const entry =
    name === undefined
      ? INDEXES.find((index) => entries.includes(index))
      : (entries.find((each) => each === name) ?? entries.find((each) => each.toLowerCase() === name.toLowerCase()));
  return entry && find(join(path, entry), rest);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A folder in place of the web: `host/path?query` is its file `host/path`, or else `path`. */
export function pagesIn(folder: string): (address: string) => Uint8Array | undefined {
  if (!statusOf(folder)?.isDirectory()) throw callFailure(wiringMessages["pages-folder-missing"](folder));
  const root = followLinks(folder);
  return (address) => {
    const names = address
      .trim()
      .replace(/^https?:\/\/|[?#].*/gis, "")
      .split("/")
      .filter(Boolean);
    const [host = "", ...path] = names;
    const file = find(root, [host.replace(/:\d+$/, ""), ...path]) ?? find(root, path);
    return file && followLinks(file).startsWith(join(root, sep)) ? readInput(file) : undefined;
  };
}
