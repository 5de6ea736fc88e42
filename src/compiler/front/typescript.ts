/** The adapter that loads TypeScript and the files that ship with ichigo. Nothing else in the compiler touches Node. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type TS from "typescript";
import { packagePath } from "../../host/files.ts";

const require = createRequire(import.meta.url);

// An `import` would first scan TypeScript's 9 MB for the names that it exports.
export const ts: typeof TS = require("typescript");

/** Does nothing, and goes with its one call in front-end.ts. */
export function cacheBytecode(): void {}

export function readDeclarations(name: "index" | "language"): string {
  return readFileSync(packagePath("board", `${name}.d.ts`), "utf8");
}

/** Runs `work` with TypeScript speaking Japanese. */
export function inJapanese<Result>(work: () => Result): Result {
  // The public way to choose a language has no way back.
  const { setLocalizedDiagnosticMessages } = ts as unknown as { setLocalizedDiagnosticMessages(table?: object): void };
  setLocalizedDiagnosticMessages(require("typescript/lib/ja/diagnosticMessages.generated.json"));
  try {
    return work();
  } finally {
    setLocalizedDiagnosticMessages();
  }
}
