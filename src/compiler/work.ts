import { backEndMessages } from "../diagnostics/catalogue/back-end.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";

/** For each byte that the board holds: a few seconds a kilobyte. A program that fits takes a small part of it. */
const WORK_PER_BYTE = 5000;

/** Counts what a build has done, in operations looked at. The clock is never asked, so every machine builds alike. */
export class Work {
  spent = 0;
  readonly #most: number;

  constructor({ target, parts }: { readonly target: Firmware; readonly parts: number }) {
    this.#most = WORK_PER_BYTE * target.limits.programBytes * Math.max(1, parts);
  }

  spend(amount: number): void {
    this.spent += amount;
    if (this.spent > this.#most) throw programFailure(backEndMessages["too-much-work"]());
  }
}

/** Refuses in the same way what is too deep for JavaScript's own stack. */
export function withinWork<Result>(build: () => Result, message = backEndMessages["too-much-work"]()): Result {
  try {
    return build();
  } catch (error) {
    // Firefox has an error of its own for it.
    if (!(error instanceof Error && /call stack|too much recursion/.test(error.message))) throw error;
    throw programFailure(message);
  }
}
