// Where the command and the library keep what a board held: a file for each program, and the uploader's journal.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Program } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { readCached, writeCached } from "../host/cache.ts";
import { writeWhole } from "../host/files.ts";
import { EXTENSIONS } from "../listing/listing.ts";
import { readListing } from "../listing/read.ts";
import { writeListing } from "../listing/write.ts";
import type { Journal } from "../serial/journal.ts";

export const BACKUP_FOLDER = "ichigo-backups";

const JOURNAL_FILE = "unfinished-flashes.json";

export const cachedJournal: Journal = {
  read() {
    try {
      const entries = JSON.parse(readCached(JOURNAL_FILE) ?? "[]") as ReturnType<Journal["read"]>;
      return entries.filter(({ from, to }) => [...from, ...to].every(({ text }) => typeof text === "string"));
    } catch {
      return [];
    }
  },
  write: (unfinished) => writeCached(JOURNAL_FILE, JSON.stringify(unfinished)),
};

/** Text where it reads back as exactly the program, and otherwise the memory image. */
function fileFor(program: Program, firmware: Firmware): [extension: string, content: Uint8Array] {
  try {
    const text = writeListing(program, "bas", firmware);
    const read = readListing(text, { file: EXTENSIONS.bas }).program;
    if (isDeepStrictEqual(read, program)) return [EXTENSIONS.bas, text];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  return [EXTENSIONS.image, writeListing(program, "image", firmware)];
}

/** Local time, as in 20160401-153000. */
function timeStamp(): string {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

/** Writes a new file and gives its path. */
export function writeBackup(program: Program, firmware: Firmware, folder = BACKUP_FOLDER): string {
  try {
    const [extension, content] = fileFor(program, firmware);
    const stem = join(folder, `board-${timeStamp()}`);
    let path = stem + extension;
    for (let count = 2; existsSync(path); count++) path = `${stem}-${count}${extension}`;
    writeWhole(path, content, { replace: false });
    return path;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const causes = error.diagnostics.map(({ message: { id, text } }) => ({
      severity: "note" as const,
      message: { id, text },
    }));
    throw new Failure([{ severity: "error", message: serialMessages["backup-failed"]() }, ...causes], error.blame);
  }
}
