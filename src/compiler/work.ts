/** Counts what a build has done, in operations looked at. The clock is never asked, so every machine builds alike. */
export class Work {
  spent = 0;

  spend(amount: number): void {
    this.spent += amount;
  }
}
