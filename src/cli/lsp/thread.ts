import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { editorMessages } from "../../diagnostics/catalogue/editor.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { packagePath } from "../../host/files.ts";
import type { Order, Questions } from "./worker.ts";

/** TypeScript's checker can be made to run for ever. */
const MOST_SECONDS = 60;
/** A new thread starts cold, so an answer that nobody wants is given this long to finish. */
const PATIENCE_SECONDS = 5;
const HEAP_MEGABYTES = 1024;

/** Puts questions to a worker, one at a time, and replaces it when it is stuck. */
export class Thread {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Undefined once the answer is no longer wanted. Rejects with a Failure. */
  ask<Question extends keyof Questions>(
    order: Order & { readonly question: Question },
    isWanted: () => boolean,
  ): Promise<ReturnType<Questions[Question]> | undefined> {
    const answer = this.#queue.then(() => (isWanted() ? this.#run(order, isWanted) : undefined));
    this.#queue = answer.catch(() => undefined);
    return answer as Promise<ReturnType<Questions[Question]> | undefined>;
  }

  async #run(order: Order, isWanted: () => boolean): Promise<unknown> {
    this.#worker ??= new Worker(packagePath("dist", "cli", "lsp", "worker.js"), {
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
      execArgv: [],
    });
    const worker = this.#worker;
    const stuck = new AbortController();
    let seconds = 0;
    const watch = setInterval(() => ++seconds >= (isWanted() ? MOST_SECONDS : PATIENCE_SECONDS) && stuck.abort(), 1000);
    try {
      worker.postMessage(order);
      const [answer] = await once(worker, "message", { signal: stuck.signal });
      return isWanted() ? answer : undefined;
    } catch (error) {
      this.#worker = undefined;
      void worker.on("error", () => undefined).terminate();
      if (!isWanted()) return undefined;
      throw programFailure(
        stuck.signal.aborted
          ? editorMessages["check-abandoned"](seconds)
          : commonMessages["internal-error"](String(error)),
      );
    } finally {
      clearInterval(watch);
    }
  }
}
