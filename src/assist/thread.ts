// Both ends of a worker that takes one job at a time, and is replaced when a job takes too long.
import { editorMessages } from "../diagnostics/catalogue/editor.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { type Diagnostic, Failure, programFailure } from "../diagnostics/diagnostic.ts";
import { diagnosticsOf } from "./failures.ts";

/** About what a new worker takes to load TypeScript and warm up. Until then, an unwanted job is left to end. */
const UNWANTED_MS = 3000;
/** TypeScript's checker can be made to run for ever. */
const MOST_SECONDS = 60;

type JobTable = Readonly<Record<string, (...values: never[]) => Promise<unknown>>>;
export type Order = readonly [job: string, values: readonly unknown[]];
/** A job tells "started" after any loading, so that a slow network is not taken for a slow program. */
export type News = "started" | { readonly answer: unknown } | { readonly diagnostics: readonly Diagnostic[] };

/** Starts a worker of a browser's or of Node's. If it dies, `hear` is told the diagnostics. */
type Hire = (hear: (news: News) => void) => { postMessage(order: Order): void; terminate(): void };

/** The worker's end. */
export function fulfil(jobs: JobTable, [job, values]: Order): Promise<News> {
  return (jobs[job] as JobTable[string])(...(values as never[])).then(
    (answer) => ({ answer }),
    (error) => ({ diagnostics: diagnosticsOf(error) }),
  );
}

export class Thread<Jobs extends JobTable> {
  #worker: ReturnType<Hire> | undefined;
  #hear: ((news: News) => void) | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly hire: Hire) {}

  /** Rejects with a Failure, also when the signal says that the answer is no longer wanted. */
  ask<Job extends keyof Jobs & string>(
    job: Job,
    values: Parameters<Jobs[Job]>,
    signal?: Pick<AbortSignal, "aborted">,
  ): ReturnType<Jobs[Job]> {
    const answer = this.#queue.then(() => this.#run([job, values], signal));
    this.#queue = answer.catch(() => {});
    return answer as ReturnType<Jobs[Job]>;
  }

  #run(order: Order, signal?: Pick<AbortSignal, "aborted">): Promise<unknown> {
    const unwanted = programFailure(serialMessages.interrupted());
    if (signal?.aborted) throw unwanted;
    const worker = this.#worker ?? this.hire((news) => this.#worker === worker && this.#hear?.(news));
    this.#worker = worker;
    let timer: ReturnType<typeof setInterval> | undefined;
    return new Promise((resolve, reject) => {
      const giveUp = (failure: Failure): void => {
        worker.terminate();
        this.#worker = undefined;
        reject(failure);
      };
      const watch = (start: number): void => {
        const ms = performance.now() - start;
        if (signal?.aborted && ms > UNWANTED_MS) giveUp(unwanted);
        else if (ms > MOST_SECONDS * 1000) giveUp(programFailure(editorMessages["check-abandoned"](MOST_SECONDS)));
      };
      this.#hear = (news) => {
        if (news === "started") timer = setInterval(watch, 250, performance.now());
        else if ("answer" in news) resolve(news.answer);
        // A worker remembers an import that failed, and after a bug of ours its state is not to be trusted.
        else if (/not-loaded|internal-error/.test(news.diagnostics[0]?.message.id ?? ""))
          giveUp(new Failure(news.diagnostics));
        else reject(new Failure(news.diagnostics));
      };
      worker.postMessage(order);
    }).finally(() => clearInterval(timer));
  }
}
