import type { Command } from "commander";
import { requireFirmware } from "../../diagnostics/target.ts";
import type { Firmware } from "../../firmware/firmware.ts";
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

export const BACKUP_FOLDER = "ichigo-backups";
/** On the firmware with the most. The board's own limit is checked once it is known. */
export const LAST_SLOT = 99;

/** The options of every command that talks to a board. */
export function addPortOptions(command: Command): Command {
  return command
    .option(
      "-p, --port <path>",
      say({
        en: "the serial port (default: ICHIGO_PORT, or the only likely adapter)",
        ja: "シリアルポート (既定: ICHIGO_PORT、なければ 1 つだけある変換器)",
      }),
      (path, paths: string[] = []) => [...paths, path],
    )
    .option(
      "--virtual <version>",
      say({ en: "an emulated board instead of a port: 1.0 to 1.6", ja: "ポートの代わりに仮想の本体を使う: 1.0〜1.6" }),
      (name, boards: Firmware[] = []) => [...boards, requireFirmware(name)],
    )
    .option(
      "--baud <rate>",
      say({
        en: "the speed that BPS has set on the board (default: 115200)",
        ja: "本体で BPS を変えたときの通信速度 (既定: 115200)",
      }),
      wholeNumber("--baud", 1200, 3_000_000),
    )
    .option(
      "--trace [file]",
      say({ en: "log the traffic to a file, or to stderr", ja: "通信内容をファイルか標準エラー出力に記録する" }),
    );
}

export function addBackupOptions(command: Command): Command {
  return command
    .option(
      "--backup-dir <folder>",
      say({
        en: `where the board's old program is kept (default: ${BACKUP_FOLDER}/)`,
        ja: `本体にあったプログラムの保存先 (既定: ${BACKUP_FOLDER}/)`,
      }),
    )
    .option(
      "--no-backup",
      say({ en: "do not keep the board's old program", ja: "本体にあったプログラムを保存しない" }),
    );
}
