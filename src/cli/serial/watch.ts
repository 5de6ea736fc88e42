import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import { statusOf } from "../../host/files.ts";
import { type FlashResult, flash } from "../../serial/flash.ts";
import type { Port } from "../../serial/node-port.ts";
import { hasId } from "../../serial/session.ts";
import { printDiagnostics, printNotice, say } from "../console.ts";
import { chooseDevice, type Device, withPort } from "./devices.ts";
import { FlashJob, type FlashRequest } from "./job.ts";
import { printFailure, printOne, printWhatIsKept } from "./report.ts";
import { SessionConsole } from "./session-console.ts";

/** Lets an editor finish writing. It also outlasts the 50 ms in which chokidar drops a file's further events. */
const SETTLE_MS = 60;
const ENDS_WATCHING = ["interrupted", "connection-lost"];
/** Once a board has been reached, these may only mean that it is switched off for a while. */
const NO_BOARD = ["board-silent", "line-noise", "no-prompt"];

/** Tells when any of a growing set of files has been saved. */
class Saves {
  private readonly watcher = watch([]);
  private readonly paths = new Set<string>();
  /** When each file was read, until its watcher has started. */
  private readonly starting = new Map<string, number>();
  private readAt = performance.timeOrigin;
  private changed = false;
  private wake: (() => void) | undefined;

  constructor(private readonly signal: AbortSignal) {
    this.watcher.on("all", (_, path) => {
      // The first event only says that watching has begun, but a save may have come before that.
      const readAt = this.starting.get(path) ?? 0;
      this.starting.delete(path);
      if ((statusOf(path)?.mtimeMs ?? Infinity) < readAt) return;
      this.changed = true;
      this.wake?.();
    });
    signal.addEventListener("abort", () => this.wake?.());
  }

  add(paths: readonly string[]): void {
    for (const path of paths.map((each) => resolve(each))) {
      if (this.paths.has(path)) continue;
      this.paths.add(path);
      if (existsSync(path)) this.starting.set(path, this.readAt);
      this.watcher.add(path);
    }
  }

  /** False once the user has had enough. */
  async next(): Promise<boolean> {
    if (!this.changed && !this.signal.aborted) {
      await new Promise<void>((wake) => {
        this.wake = wake;
      });
    }
    await sleep(SETTLE_MS);
    this.changed = false;
    this.readAt = Date.now();
    return !this.signal.aborted;
  }

  close(): Promise<void> {
    return this.watcher.close();
  }
}

async function flashChanges(
  job: FlashJob,
  device: Device,
  port: Port,
  terminal: SessionConsole,
  previous?: FlashResult,
): Promise<FlashResult> {
  // A mistake in the source should not stop the program that is running.
  if (previous) job.build(job.request.target ?? previous.firmware);
  let backup: string | undefined;
  const options = job.optionsFor(device, terminal, (path) => {
    backup = path;
  });
  try {
    const outcome = await flash(port, { ...options, previous, run: true }).finally(() => terminal.progress.hide());
    printOne({ device, outcome, backup }, job.request);
    return outcome;
  } catch (error) {
    printFailure(error, backup, job.request);
    throw error;
  }
}

/** Flashes and runs SOURCE, and again whenever it or a file that it imports is saved. */
export async function watchAndFlash(argument: string, request: FlashRequest): Promise<void> {
  let job: FlashJob | undefined = await FlashJob.open(argument, request);
  const device = await chooseDevice(request, "--watch");
  const terminal = new SessionConsole(request, true);
  const saves = new Saves(terminal.interrupt.signal);
  saves.add(job.source.files());
  await withPort(device, async (port) => {
    let previous: FlashResult | undefined;
    printWhatIsKept(request);
    printNotice(say(boardWords.watching));
    do {
      try {
        job ??= await FlashJob.open(argument, request);
        previous = await flashChanges(job, device, port, terminal, previous);
      } catch (error) {
        const fatal = previous ? ENDS_WATCHING : [...ENDS_WATCHING, ...NO_BOARD];
        if (!(error instanceof Failure) || fatal.some((id) => hasId(error, id))) throw error;
        printDiagnostics(error.diagnostics);
      }
      saves.add(job?.source.files() ?? []);
      job = undefined;
    } while (await saves.next());
  }).finally(() => saves.close());
}
