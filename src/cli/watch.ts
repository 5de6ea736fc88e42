// `--watch`, for every command. A few files are polled, which also works for one that is missing or replaced, and on a network drive.
import { setTimeout as sleep } from "node:timers/promises";
import { boardWords } from "../diagnostics/catalogue/board-reports.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import { statusOf } from "../host/files.ts";
import { printDiagnostics, printNotice, say } from "./console.ts";

const POLL_MS = 40;

function stampOf(path: string): string {
  const status = statusOf(path);
  return status ? [status.ino, status.size, status.mtimeNs].join() : "";
}

/** The files that one round of work reads, each as it was just before. */
export class Saves {
  private readonly stamps = new Map<string, string>();

  /** For `openSource`. */
  readonly onRead = (path: string): void => {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  };

  get isEmpty(): boolean {
    return this.stamps.size === 0;
  }

  /** Waits until one has changed and the editor has finished writing. False if the signal came first. */
  async next(signal?: AbortSignal): Promise<boolean> {
    const read = (): string => [...this.stamps.keys()].map(stampOf).join();
    for (let earlier: string | undefined; !signal?.aborted; await sleep(POLL_MS)) {
      const now = read();
      if (now === earlier && now !== [...this.stamps.values()].join()) return true;
      earlier = now;
    }
    return false;
  }
}

/** Does a round now, and again after each save, until one gives false. A user's mistake is shown, and ends nothing. */
export async function repeatOnSave(round: (saves: Saves) => Promise<boolean>): Promise<void> {
  for (;;) {
    const saves = new Saves();
    try {
      if (!(await round(saves))) return;
    } catch (error) {
      // With no file read yet, no save could mend it.
      if (!(error instanceof Failure) || saves.isEmpty) throw error;
      printDiagnostics(error.diagnostics);
    }
    printNotice(say(boardWords.watching));
    await saves.next();
  }
}
