import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { printable } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { cachedJournal, writeBackup } from "../../library/backups.ts";
import type { Backup, BackupOptions } from "../../serial/old-program.ts";
import { printDiagnostics, printNotice, say } from "../console.ts";
import { abortOnInterrupt, type Device } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import { ProgressLine } from "./progress.ts";
import { openTrace, type Tracer } from "./trace.ts";

type Request = PortRequest & BackupRequest & { readonly target?: Firmware };

/** What `flash` and `pull` share around a session: Ctrl-C, the trace, the progress line, warnings and backups. */
export class SessionConsole {
  readonly interrupt = abortOnInterrupt();
  readonly progress: ProgressLine;
  private readonly tracer: Tracer;

  constructor(
    private readonly request: Request,
    oneBoard: boolean,
  ) {
    this.tracer = openTrace(request.trace);
    this.progress = new ProgressLine(oneBoard && request.trace !== true);
  }

  optionsFor(device: Device, onBackup?: (path: string) => void): BackupOptions {
    const backup: Backup = (program, firmware) => {
      const path = writeBackup(program, firmware, this.request.backupDir);
      const [name, file] = [printable(device.name), printable(path)];
      this.progress.hide();
      printNotice(say(boardWords.backedUp(name, file)));
      onBackup?.(path);
    };
    return {
      target: this.request.target,
      signal: this.interrupt.signal,
      trace: this.tracer(device.name),
      backup: this.request.backup ? backup : undefined,
      journal: device.virtual ? undefined : cachedJournal,
      onProgress: (progress) => this.progress.show(progress),
      onWarning: (warning) => {
        this.progress.hide();
        printDiagnostics([warning]);
      },
    };
  }
}
