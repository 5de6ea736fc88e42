import { backEndMessages } from "../diagnostics/catalogue/back-end.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";

/** A few seconds' worth. A program that fits the board takes a small part of it. */
const MOST_WORK = 5_000_000;

/** Counts what a build has done, in operations looked at. The clock is never asked, so every machine builds alike. */
export class Work {
  spent = 0;

  spend(amount: number): void {
    this.spent += amount;
    if (this.spent > MOST_WORK) throw programFailure(backEndMessages["too-much-work"]());
  }
}

/** Refuses in the same way what is too deep for JavaScript's own stack. */
export function withinWork<Result>(build: () => Result): Result {
  try {
    return build();
  } catch (error) {
    // Firefox has an error of its own for it.
    if (!(error instanceof Error && /call stack|too much recursion/.test(error.message))) throw error;
    throw programFailure(backEndMessages["too-much-work"]());
  }
}
