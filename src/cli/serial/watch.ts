import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import { type FlashResult, flash } from "../../serial/flash.ts";
import type { Port } from "../../serial/node-port.ts";
import { hasId } from "../../serial/session.ts";
import { printDiagnostics, printNotice, say } from "../console.ts";
import { Saves } from "../watch.ts";
import { chooseDevice, type Device, withPort } from "./devices.ts";
import { FlashJob, type FlashRequest } from "./job.ts";
import { printFailure, printOne, printWhatIsKept } from "./report.ts";
import { type Backups, SessionConsole } from "./session-console.ts";

const ENDS_WATCHING = ["interrupted", "connection-lost"];
/** Once a board has been reached, these may only mean that it is switched off for a while. */
const NO_BOARD = ["board-silent", "line-noise", "no-prompt"];

async function flashChanges(
  job: FlashJob,
  device: Device,
  port: Port,
  terminal: SessionConsole,
  previous?: FlashResult,
): Promise<FlashResult> {
  // A mistake in the source should not stop the program that is running.
  if (previous) job.build(job.request.target ?? previous.firmware);
  const backups: Backups = new Map();
  const options = job.optionsFor(device, terminal, backups);
  try {
    const outcome = await flash(port, { ...options, previous, run: true }).finally(() => terminal.progress.hide());
    printOne({ device, outcome, backups }, job.request);
    if (!previous) printWhatIsKept(outcome);
    return outcome;
  } catch (error) {
    printFailure(error, backups, job.request);
    throw error;
  }
}

/** Flashes and runs SOURCE, and again whenever it or a file that it imports is saved. */
export async function watchAndFlash(argument: string, request: FlashRequest): Promise<void> {
  let saves = new Saves();
  const watched = { ...request, onRead: (path: string) => saves.onRead(path) };
  let job: FlashJob | undefined = await FlashJob.open(argument, watched);
  const device = await chooseDevice(request, "--watch");
  const terminal = new SessionConsole(request, true);
  await withPort(device, async (port) => {
    let previous: FlashResult | undefined;
    printNotice(say(boardWords.watching));
    do {
      try {
        if (!job) saves = new Saves();
        job ??= await FlashJob.open(argument, watched);
        previous = await flashChanges(job, device, port, terminal, previous);
      } catch (error) {
        const fatal = previous ? ENDS_WATCHING : [...ENDS_WATCHING, ...NO_BOARD];
        if (!(error instanceof Failure) || fatal.some((id) => hasId(error, id))) throw error;
        printDiagnostics(error.diagnostics);
      }
      job = undefined;
    } while (await saves.next(terminal.interrupt.signal));
  });
}
