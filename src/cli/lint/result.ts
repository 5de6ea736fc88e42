import type { Blame, Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Usage } from "../../lint/lint.ts";

export interface Verdict {
  readonly target: Firmware;
  readonly diagnostics: readonly Diagnostic[];
  /** Absent for TypeScript that does not compile for this target. */
  readonly usage?: Usage;
}

export interface FileResult {
  readonly file: string;
  /** Set for a part of a program. */
  readonly slot?: number;
  /** The reader's and every target's, each once, in file order. */
  readonly diagnostics: readonly Diagnostic[];
  /** Empty for a file that cannot be read. */
  readonly verdicts: readonly Verdict[];
  readonly blame?: Blame;
}
