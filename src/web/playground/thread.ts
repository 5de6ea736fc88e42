import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { Failure, programFailure } from "../../diagnostics/diagnostic.ts";
import type { Jobs, News } from "./worker.ts";

/** About what a new worker takes to load TypeScript and warm up. Until then, an unwanted job is left to end. */
const UNWANTED_MS = 3000;
const MOST_SECONDS = 60;

/** A worker that takes one job at a time, and is replaced when a job takes too long. */
export class Thread {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Rejects with a Failure, also when the signal says that the answer is no longer wanted. */
  ask<Job extends keyof Jobs>(job: Job, values: Parameters<Jobs[Job]>, signal?: AbortSignal): ReturnType<Jobs[Job]> {
    const answer = this.#queue.then(() => this.#run([job, values], signal));
    this.#queue = answer.catch(() => {});
    return answer as ReturnType<Jobs[Job]>;
  }

  #run(order: unknown, signal?: AbortSignal): Promise<unknown> {
    const unwanted = programFailure(serialMessages.interrupted());
    if (signal?.aborted) throw unwanted;
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    let timer: ReturnType<typeof setInterval> | undefined;
    return new Promise((resolve, reject) => {
      const giveUp = (failure: Failure): void => {
        worker.terminate();
        this.#worker = undefined;
        reject(failure);
      };
      const watch = (start: number): void => {
        timer = setInterval(() => {
          const ms = performance.now() - start;
          if (signal?.aborted && ms > UNWANTED_MS) giveUp(unwanted);
          else if (ms > MOST_SECONDS * 1000) giveUp(programFailure(playgroundMessages["too-slow"](MOST_SECONDS)));
        }, 250);
      };
      worker.onerror = () => giveUp(programFailure(playgroundMessages["compiler-not-loaded"]()));
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        if (data === "started") watch(performance.now());
        else if ("answer" in data) resolve(data.answer);
        // A worker remembers an import that failed, and after a bug of ours its state is not to be trusted.
        else if (/not-loaded|internal-error/.test(data.diagnostics[0]?.message.id ?? ""))
          giveUp(new Failure(data.diagnostics));
        else reject(new Failure(data.diagnostics));
      };
      worker.postMessage(order);
    }).finally(() => clearInterval(timer));
  }
}

/** Two, so that findings and completion never wait for a build. */
export const quick = new Thread();
export const slow = new Thread();
