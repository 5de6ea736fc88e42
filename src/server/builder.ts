import { Worker } from "node:worker_threads";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import { errorCode, packagePath } from "../host/files.ts";
import type { Build } from "../web/protocol.ts";
import type { Folder } from "./folder.ts";

export interface Order {
  readonly folder: Folder;
  readonly file: string;
  readonly target: string;
}

export interface Outcome {
  /** Undefined when the file is no program at all: notes, say, or a module that only declares things. */
  readonly build?: Build;
  /** It failed, and may never have been meant as a program. */
  readonly isDoubtful?: boolean;
  /** Of a listing that failed, what the playground may open. */
  readonly lines?: readonly string[];
}

/** A thread tells of each file before it reads it, so that a build that dies is still tried again after an edit. */
export type Report = { readonly file: string; readonly stamp: string } | { readonly outcome: Outcome };

/** Lowest first: someone is waiting; the menu needs it; only the page may ask for it. */
export const Urgency = { Asked: 0, Menu: 1, Spare: 2 } as const;

export interface Job {
  readonly order: Order;
  urgency: number;
  reads(file: string, stamp: string): void;
  finish(outcome: Outcome): void;
}

interface Run {
  readonly job: Job;
  readonly worker: Worker;
  timer: NodeJS.Timeout;
  isSlow: boolean;
  isWanted: boolean;
}

/** About what a new thread takes to load TypeScript. Until then, waiting for the present one is quicker. */
const SLOW_MS = 1500;
const MOST_THREADS = 4;
const MOST_BUILD_SECONDS = 60;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 24 };

/** Builds on a thread, so that replies go on meanwhile. Other files pass a slow build on a thread of their own. */
export class Builder {
  readonly #script: string;
  readonly #runs = new Set<Run>();
  #waiting: Job[] = [];
  #idle: Worker | undefined;
  #closed = false;

  constructor(script = packagePath("dist", "server", "worker.js")) {
    this.#script = script;
  }

  /** Queues a job, or takes note that a queued one has become more urgent. */
  add(job: Job): void {
    if (!this.#waiting.includes(job) && ![...this.#runs].some((run) => run.job === job)) this.#waiting.push(job);
    this.#startNext();
  }

  /** The job will not finish. */
  cancel(job: Job): void {
    this.#waiting = this.#waiting.filter((other) => other !== job);
    const run = [...this.#runs].find((each) => each.job === job);
    if (!run) return;
    run.isWanted = false;
    if (run.isSlow) this.#end(run);
  }

  async close(): Promise<void> {
    this.#closed = true;
    const workers = [this.#idle, ...[...this.#runs].map(({ worker }) => worker)];
    for (const run of this.#runs) this.#end(run);
    await Promise.all(workers.map((worker) => worker?.terminate()));
  }

  #startNext(): void {
    const runs = [...this.#runs];
    if (this.#closed || runs.length >= MOST_THREADS || runs.some(({ isSlow }) => !isSlow)) return;
    const mayPass = ({ order, urgency }: Job): boolean =>
      runs.every((run) => urgency < Urgency.Spare && run.job.order.file !== order.file);
    const job = this.#waiting.sort((a, b) => a.urgency - b.urgency).find(mayPass);
    if (!job) return;
    this.#waiting.splice(this.#waiting.indexOf(job), 1);
    const worker = this.#idle ?? this.#hire();
    this.#idle = undefined;
    const timer = setTimeout(() => this.#markSlow(run), SLOW_MS);
    const run: Run = { job, worker, timer, isSlow: false, isWanted: true };
    this.#runs.add(run);
    worker.postMessage(job.order);
  }

  #hire(): Worker {
    const worker = new Worker(this.#script, { resourceLimits: HEAP_LIMITS, execArgv: [] });
    const current = (): Run | undefined => [...this.#runs].find((run) => run.worker === worker);
    worker.on("message", (report: Report) => {
      const run = current();
      if ("file" in report) run?.job.reads(report.file, report.stamp);
      else if (run) this.#end(run, report.outcome, true);
    });
    worker.on("error", (error) => {
      const run = current();
      if (run) this.#abandon(run, errorCode(error));
      if (this.#idle === worker) this.#idle = undefined;
    });
    return worker;
  }

  #markSlow(run: Run): void {
    run.isSlow = true;
    run.timer = setTimeout(() => this.#abandon(run, `${MOST_BUILD_SECONDS} s`), MOST_BUILD_SECONDS * 1000 - SLOW_MS);
    if (run.isWanted) this.#startNext();
    else this.#end(run);
  }

  #abandon(run: Run, cause: string): void {
    const message = serverMessages["build-abandoned"](run.job.order.file, cause);
    this.#end(run, { build: { diagnostics: [{ severity: "error", message }] } });
  }

  #end(run: Run, outcome?: Outcome, workerIsFree = false): void {
    clearTimeout(run.timer);
    this.#runs.delete(run);
    if (workerIsFree && !this.#idle) this.#idle = run.worker;
    else void run.worker.terminate();
    if (outcome && run.isWanted) run.job.finish(outcome);
    // Whoever waited may now order the next target, and should not queue behind a spare job for it.
    setImmediate(() => this.#startNext());
  }
}
