// The folder that `site` writes. Its mark lists what was written, so that nothing else is ever replaced or removed.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { siteMessages } from "../../diagnostics/catalogue/site.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { errorCode, statusOf, writeWhole } from "../../host/files.ts";
import type { Files } from "../../server/snapshot.ts";

const MARK = "ichigo-site.json";
const FORMAT = 1;

/** By path. While a write is under way a file has two, so that one cut short can be done again. */
type Digests = Readonly<Record<string, readonly string[]>>;

const digest = (content: Uint8Array): string => createHash("sha256").update(content).digest("hex").slice(0, 16);

/** What an earlier run wrote there. Fails unless the folder is new, empty or marked. */
export function claimFolder(folder: string): Digests {
  try {
    // Hidden files, such as .git, are the system's.
    if (readdirSync(folder).every((name) => name.startsWith("."))) return {};
  } catch (error) {
    if (errorCode(error) === "ENOENT") return {};
    throw callFailure(commonMessages["file-unwritable"](folder, errorCode(error)));
  }
  try {
    const { format, files } = JSON.parse(readFileSync(join(folder, MARK), "utf8"));
    if (format === FORMAT && Object.values(files).every(Array.isArray)) return files;
  } catch {
    // A mark that is missing or damaged vouches for nothing.
  }
  throw callFailure(siteMessages["site-folder-foreign"](folder, MARK));
}

/** Writes nothing unless every file may be written. */
export function writeSite(folder: string, files: Files): void {
  const before = claimFolder(folder);
  const contents = new Map(Array.from(files, ([path, body]) => [path, Buffer.from(body, "latin1")]));
  const after: Digests = Object.fromEntries(Array.from(contents, ([path, content]) => [path, [digest(content)]]));
  const paths = Object.keys({ ...before, ...after }).filter((path) => !path.split(/[/\\]/).includes(".."));
  const either = Object.fromEntries(paths.map((path) => [path, [...(before[path] ?? []), ...(after[path] ?? [])]]));
  const isOurs = (path: string): boolean | undefined =>
    statusOf(join(folder, path))?.isFile() && either[path]?.includes(digest(readFileSync(join(folder, path))));
  const foreign = [...files.keys()].find((path) => statusOf(join(folder, path)) && !isOurs(path));
  if (foreign) throw callFailure(siteMessages["site-file-foreign"](join(folder, foreign)));

  const write = (path: string, content: Uint8Array | string): void =>
    writeWhole(join(folder, path), content, { replace: true });
  write(MARK, `${JSON.stringify({ format: FORMAT, files: either })}\n`);
  for (const [path, content] of contents) write(path, content);
  for (const path of paths) if (!files.has(path) && isOurs(path)) rmSync(join(folder, path));
  write(MARK, `${JSON.stringify({ format: FORMAT, files: after })}\n`);
}
