// Where the command and the library keep what a board held: a file for each program, and the uploader's journal.
import { join } from "node:path";
import type { Program } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { readCached, writeCached } from "../host/cache.ts";
import { unusedPath, writeWhole } from "../host/files.ts";
import { backupFile } from "../listing/backup-file.ts";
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

/** Writes a new file and gives its path. */
export function writeBackup(program: Program, firmware: Firmware, slot?: number, folder = BACKUP_FOLDER): string {
  try {
    const { stem, extension, content } = backupFile(program, firmware, Date.now(), slot);
    const path = unusedPath(join(folder, stem), extension);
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
