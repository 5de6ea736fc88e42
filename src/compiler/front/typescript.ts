/** The adapter that loads TypeScript and the files that ship with ichigo. Nothing else in the compiler touches Node. */
import { readFileSync } from "node:fs";
import nodeModule from "node:module";
import { dirname, join } from "node:path";
import type TS from "typescript";

const require = nodeModule.createRequire(import.meta.url);

// From Node 22.1 this spares compiling 9 MB of JavaScript on every run.
(nodeModule as { enableCompileCache?: () => void }).enableCompileCache?.();

// `import` would first scan the whole file for its exports.
export const ts: typeof TS = require("typescript");

export function readDeclarations(name: "index" | "language"): string {
  return readFileSync(join(dirname(require.resolve("ichigo/package.json")), "board", `${name}.d.ts`), "utf8");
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
