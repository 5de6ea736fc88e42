import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { FileResult } from "./result.ts";

/** In English whatever the language, since scripts read it. A diagnostic about a whole file stands at its start. */
export function diagnosticJson({ severity, message, place, basicLine, fix }: Diagnostic): object {
  return {
    rule: message.id,
    severity,
    message: message.text.en,
    line: place?.line ?? 1,
    column: place?.column ?? 1,
    basicLine: basicLine ?? null,
    advice: message.advice?.en ?? null,
    fix: fix && { line: fix.place.line, column: fix.place.column, length: fix.place.length, replacement: fix.text },
  };
}

export function lintJson({ file, slot, diagnostics, verdicts }: FileResult): object {
  const usage = verdicts.at(-1)?.usage;
  const targets = verdicts.map(({ target, diagnostics: found }) => ({
    target: target.name,
    runs: found.every(({ severity }) => severity !== "error"),
    diagnostics: found.map(diagnosticJson),
  }));
  return {
    file,
    slot,
    programBytes: usage?.bytes ?? null,
    freeBytes: usage?.freeBytes ?? null,
    dataBytes: usage?.dataBytes ?? null,
    diagnostics: diagnostics.map(diagnosticJson),
    targets: targets.length > 1 ? targets : undefined,
  };
}
