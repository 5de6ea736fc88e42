// Lets Node itself import our TypeScript, for the tests. Vitest's own loader turns each use of an imported name into a
// getter call, which makes the emulator's inner loop five times slower.
import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";
import { transform } from "esbuild";

if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  const options = {
    loader: "ts",
    target: "node20",
    sourcefile: fileURLToPath(url),
    sourcemap: "inline",
    sourcesContent: false,
    // As tsconfig.json has it, so that the tests run what ships.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  };
  const { code } = await transform(await readFile(new URL(url)), options);
  return { format: "module", source: code, shortCircuit: true };
}
