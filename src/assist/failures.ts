import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { type Diagnostic, Failure } from "../diagnostics/diagnostic.ts";

/** The answer, or if a user's mistake stops it, what `otherwise` makes of the mistake. */
export function attempt<Answer>(answer: () => Answer, otherwise: (failure: Failure) => Answer): Answer {
  try {
    return answer();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return otherwise(error);
  }
}

/** What to tell the user of anything that was thrown, our own bugs included. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Failure) return error.diagnostics;
  return [{ severity: "error", message: commonMessages["internal-error"](String(error)) }];
}
