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
  /** Every file that was looked for, with its stamp from just before. */
  readonly stamps: ReadonlyMap<string, string>;
}

/** Lowest first: someone is waiting; the menu needs it; only the page may ask for it. */
export const Urgency = { Asked: 0, Menu: 1, Spare: 2 } as const;

export interface Job {
  readonly order: Order;
  /** May be lowered while the job waits. */
  urgency: number;
  finish(outcome: Outcome): void;
}

const MOST_BUILD_SECONDS = 60;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 24 };

/** Builds on a thread of its own, so that replies go on meanwhile, and outlives a build that hangs or dies. */
export class Builder {
  #waiting: Job[] = [];
  #running: { job: Job; timer: NodeJS.Timeout } | undefined;
  #worker: Worker | undefined;
  #closed = false;

  add(job: Job): void {
    this.#waiting.push(job);
    this.#startNext();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#running?.timer);
    await this.#worker?.removeAllListeners("message").terminate();
  }

  #startNext(): void {
    if (this.#running || this.#closed) return;
    const job = this.#waiting.sort((a, b) => a.urgency - b.urgency).shift();
    if (!job) return;
    const timer = setTimeout(() => this.#abandon(`${MOST_BUILD_SECONDS} s`), MOST_BUILD_SECONDS * 1000);
    this.#running = { job, timer };
    this.#worker ??= this.#hire();
    this.#worker.postMessage(job.order);
  }

  #hire(): Worker {
    const worker = new Worker(packagePath("dist", "server", "worker.js"), {
      resourceLimits: HEAP_LIMITS,
      execArgv: [],
    });
    worker.on("message", (outcome: Outcome) => worker === this.#worker && this.#finish(outcome));
    worker.on("error", (error) => worker === this.#worker && this.#abandon(errorCode(error)));
    return worker;
  }

  #abandon(cause: string): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
    const message = serverMessages["build-abandoned"](this.#running?.job.order.file ?? "", cause);
    this.#finish({ build: { diagnostics: [{ severity: "error", message }] }, stamps: new Map() });
  }

  #finish(outcome: Outcome): void {
    clearTimeout(this.#running?.timer);
    this.#running?.job.finish(outcome);
    // Whoever waited may now order the next target, and should not queue behind a spare job for it.
    setImmediate(() => {
      this.#running = undefined;
      this.#startNext();
    });
  }
}
