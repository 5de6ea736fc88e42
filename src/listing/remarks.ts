import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { type Diagnostic, Failure, type Place, type Severity } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";

const MOST_OF_A_KIND = 20;

/** Gathers the reader's diagnostics, and only counts a kind once there is a screenful of it. */
export class Remarks {
  readonly #kept: Diagnostic[] = [];
  readonly #counts = new Map<string, number>();

  add(severity: Severity, message: Message, place?: Place, basicLine?: number): void {
    const count = (this.#counts.get(message.id) ?? 0) + 1;
    this.#counts.set(message.id, count);
    if (count <= MOST_OF_A_KIND) this.#kept.push({ severity, message, place, basicLine });
  }

  get hasErrors(): boolean {
    return this.#kept.some(({ severity }) => severity === "error");
  }

  /** Everything in file order; thrown if any of it is an error. */
  finish(): Diagnostic[] {
    const all = this.#kept.toSorted((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0));
    for (const [id, count] of this.#counts) {
      const message = listingMessages["too-many-remarks"](id, count - MOST_OF_A_KIND);
      if (count > MOST_OF_A_KIND) all.push({ severity: "note", message });
    }
    if (this.hasErrors) throw new Failure(all);
    return all;
  }
}
