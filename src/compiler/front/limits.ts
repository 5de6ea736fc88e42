import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { type Diagnostic, Failure, type Place } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";

/** Bounds on a source, far above what fits a board, that keep a refusal quick and the stack shallow. */
export const LIMITS = {
  files: 100,
  characters: 500_000,
  syntaxNodes: 40_000,
  nesting: 250,
  /** Names times branches, assignments and calls, summed over the functions: TypeScript traces each name back through them. */
  narrowing: 4_000_000,
  /** Elements of one array, or bytes of one string. */
  elements: 4096,
  /** Copies of one function, each for other arrays, strings or functions as its arguments. */
  versions: 100,
  /** Steps of the analysis. */
  analysis: 8_000_000,
  /** Expressions, statements and variables made by the translation. A full board takes about a thousand. */
  translation: 60_000,
  /** Refusals shown by one run. */
  refusals: 20,
} as const;

/** Throws the first few refusals in the order of the source, if there are any. */
export function refuseAll(refusals: readonly { readonly place: Place; message(): Message }[]): void {
  if (refusals.length === 0) return;
  const diagnostics = refusals
    .toSorted(
      ({ place: a }, { place: b }) => a.file.localeCompare(b.file, "en") || a.line - b.line || a.column - b.column,
    )
    .slice(0, LIMITS.refusals)
    .map(({ place, message }): Diagnostic => ({ severity: "error", message: message(), place }));
  if (refusals.length > LIMITS.refusals) {
    diagnostics.push({ severity: "note", message: sourceMessages["more-refusals"](LIMITS.refusals) });
  }
  throw new Failure(diagnostics);
}
