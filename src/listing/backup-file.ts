import type { Program } from "../basic/program.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { EXTENSIONS } from "./listing.ts";
import { readListing } from "./read.ts";
import { writeListing } from "./write.ts";

interface BackupFile {
  readonly stem: string;
  readonly extension: string;
  readonly content: Uint8Array;
}

/** Local time, as in 20160401-153000. */
function timeStamp(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

function spelled(program: Program): string {
  return JSON.stringify(program, ["lines", "number", "text", "data", "address", "bytes"]);
}

/** Text where it reads back as exactly the program, and otherwise the memory image. */
export function backupFile(program: Program, firmware: Firmware, takenAt = Date.now(), slot?: number): BackupFile {
  const stem = `board-${timeStamp(takenAt)}${slot === undefined ? "" : `-slot${slot}`}`;
  try {
    const content = writeListing(program, "bas", firmware);
    const read = readListing(content, { file: stem, platform: firmware.platform }).program;
    if (spelled(read) === spelled(program)) return { stem, extension: EXTENSIONS.bas, content };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  return { stem, extension: EXTENSIONS.image, content: writeListing(program, "image", firmware) };
}
