import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";

export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Failure) return error.diagnostics;
  return [{ severity: "error", message: commonMessages["internal-error"](String(error)) }];
}
