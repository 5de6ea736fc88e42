import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { type FlashOutcome, flashEach, outcomeOf } from "../../serial/classroom.ts";
import { type FlashOptions, flash } from "../../serial/flash.ts";
import { hasId } from "../../serial/session.ts";
import { printDiagnostics, printNotice, say } from "../console.ts";
import { chooseDevice, chooseDevices, type Device, withPort } from "./devices.ts";
import type { FlashJob } from "./job.ts";
import { printTable, printWhatIsKept, type Row, summary } from "./report.ts";
import { type Backups, SessionConsole } from "./session-console.ts";

const ADAPTER_POLL_MS = 500;
/** For a moment after it is plugged in, the system may hold a port or not yet have set its permissions. */
const SETTLING_POLLS = 6;

class Classroom {
  readonly rows: Row[] = [];
  readonly terminal: SessionConsole;
  /** How often Enter has been pressed. */
  enters = 0;
  private readonly backups = new Map<Device, Backups>();

  constructor(private readonly job: FlashJob) {
    this.terminal = new SessionConsole(job.request, false);
  }

  async flashOnce(device: Device): Promise<void> {
    this.record(device, await outcomeOf(withPort(device, (port) => flash(port, this.optionsFor(device)))));
  }

  /** Serves one port, or whichever is the only likely one, through any number of unpluggings. */
  async serve(named: Device | undefined): Promise<void> {
    for (let refusals = 0; !this.terminal.interrupt.signal.aborted; await sleep(ADAPTER_POLL_MS)) {
      try {
        await this.serveUntilUnplugged(named ?? (await chooseDevice(this.job.request, "--each")));
        refusals = 0;
      } catch (error) {
        if (hasId(error, "no-adapter") || hasId(error, "port-missing")) refusals = 0;
        else if (!(error instanceof Failure) || (!named && refusals >= SETTLING_POLLS)) throw error;
        else if (named && refusals >= SETTLING_POLLS) return this.record(named, error);
        else refusals++;
      }
    }
  }

  private serveUntilUnplugged(device: Device): Promise<void> {
    return withPort(device, async (port) => {
      let enters = this.enters;
      const nextIsReady = (): boolean => this.enters > enters;
      for await (const outcome of flashEach(port, { ...this.optionsFor(device), nextIsReady })) {
        this.record(device, outcome);
        enters = this.enters;
        if (!this.terminal.interrupt.signal.aborted) printNotice(say(boardWords.nextBoard));
      }
    });
  }

  private optionsFor(device: Device): FlashOptions {
    const backups: Backups = new Map();
    this.backups.set(device, backups);
    return this.job.optionsFor(device, this.terminal, backups);
  }

  private record(device: Device, outcome: FlashOutcome): void {
    this.rows.push({ device, outcome, backups: new Map(this.backups.get(device)) });
    this.backups.get(device)?.clear();
    printNotice(outcome instanceof Failure ? `${printable(device.name)}:` : summary(outcome, device));
    if (outcome instanceof Failure) printDiagnostics(outcome.diagnostics);
  }
}

/** Several boards, at once or one after another, and then a table. */
export async function flashClassroom(job: FlashJob): Promise<void> {
  const { request } = job;
  const waits = request.each && !request.virtual;
  const devices: Device[] = waits && !request.port ? [] : await chooseDevices(request);
  const room = new Classroom(job);
  const keyboard = waits
    ? createInterface({ input: process.stdin, terminal: false }).on("line", () => room.enters++)
    : undefined;
  try {
    if (waits) {
      printNotice(say(boardWords.nextBoard));
      await Promise.all((request.port ? devices : [undefined]).map((device) => room.serve(device)));
    } else {
      await Promise.all(devices.map((device) => room.flashOnce(device)));
      room.rows.sort((a, b) => devices.indexOf(a.device) - devices.indexOf(b.device));
    }
  } finally {
    keyboard?.close();
    printTable(room.rows, request);
  }
  const done = room.rows.flatMap(({ outcome }) => (outcome instanceof Failure ? [] : [outcome]));
  if (done[0]) printWhatIsKept({ parts: done[0].parts });
  if (done.length < room.rows.length) process.exitCode = 1;
}
