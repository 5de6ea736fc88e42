import type { Part } from "../basic/parts.ts";
import { type Program, programBytes } from "../basic/program.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { listingText } from "../listing/write.ts";

export interface Outcome {
  /** The whole program, or its first part. `text` and `programBytes` are of this. */
  readonly program: Program;
  /** What each slot holds. Empty unless slots are named. */
  readonly parts: readonly Part[];
  /** The BASIC, as a `.bas` file holds it. */
  readonly text: string;
  readonly programBytes: number;
  /** Warnings and notes. Errors are thrown as a Failure. */
  readonly diagnostics: readonly Diagnostic[];
}

export function outcomeOf(program: Program, diagnostics: readonly Diagnostic[], parts: readonly Part[] = []): Outcome {
  return {
    program,
    parts,
    // Only when asked for: an image may hold a line that text cannot.
    get text() {
      return listingText(program);
    },
    programBytes: programBytes(program.lines),
    diagnostics,
  };
}
