import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { installWords } from "../../diagnostics/catalogue/install.ts";
import { printable } from "../../diagnostics/render.ts";
import { DEFAULT_BAUD_RATE } from "../../firmware/memory.ts";
import { cachedJournal, writeBackup } from "../../library/backups.ts";
import type { Backup, BackupOptions } from "../../serial/old-program.ts";
import { printDiagnostics, printNotice, say } from "../console.ts";
import { abortOnInterrupt, type Device } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import { ProgressLine } from "./progress.ts";
import { openTrace, type Tracer } from "./trace.ts";

type Request = PortRequest & BackupRequest & Pick<BackupOptions, "target" | "method">;

/** The files that one flash has written, by what they are copies of. */
export type Backups = Map<number | "memory", string>;

/** What `flash` and `pull` share around a session: Ctrl-C, the trace, the progress line, warnings and backups. */
export class SessionConsole {
  readonly interrupt = abortOnInterrupt();
  readonly progress: ProgressLine;
  private readonly tracer: Tracer;

  constructor(
    private readonly request: Request,
    readonly oneBoard: boolean,
  ) {
    this.tracer = openTrace(request.trace);
    this.progress = new ProgressLine(oneBoard && request.trace !== true);
  }

  optionsFor(device: Device, backups?: Backups): BackupOptions {
    const { method, baud = DEFAULT_BAUD_RATE } = this.request;
    const backup: Backup = (program, firmware, slot) => {
      const path = writeBackup(program, firmware, slot, this.request.backupDir);
      const [name, file] = [printable(device.name), printable(path)];
      this.progress.hide();
      printNotice(say(slot === undefined ? boardWords.backedUp(name, file) : installWords.backedUp(slot, name, file)));
      backups?.set(slot ?? "memory", path);
    };
    return {
      target: this.request.target,
      // The bulk route counts on a block taking less than a frame.
      method: baud < DEFAULT_BAUD_RATE ? "type" : method,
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
