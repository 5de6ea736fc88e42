import type { Command } from "commander";
import { boardHelp } from "../../diagnostics/catalogue/help.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { BACKUP_FOLDER } from "../../library/backups.ts";
import { say } from "../console.ts";
import { wholeNumber } from "../options.ts";

export interface PortRequest {
  readonly port?: readonly string[];
  readonly virtual?: readonly Firmware[];
  readonly baud?: number;
  readonly trace?: string | true;
}

export interface BackupRequest {
  readonly backup: boolean;
  readonly backupDir?: string;
}

/** The options of every command that talks to a board. */
export function addPortOptions(command: Command): Command {
  return command
    .option("-p, --port <path>", say(boardHelp.port), (path, paths: string[] = []) => [...paths, path])
    .option("--virtual <version>", say(boardHelp.virtual), (name, boards: Firmware[] = []) => [
      ...boards,
      requireFirmware(name),
    ])
    .option("--baud <rate>", say(boardHelp.baud), wholeNumber("--baud", 1200, 3_000_000))
    .option("--trace [file]", say(boardHelp.trace));
}

export function addBackupOptions(command: Command): Command {
  return command
    .option("--backup-dir <folder>", say(boardHelp.backupDir(BACKUP_FOLDER)))
    .option("--no-backup", say(boardHelp.noBackup));
}
