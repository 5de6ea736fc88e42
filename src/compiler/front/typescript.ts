/** The adapter that loads TypeScript and the files that ship with ichigo. Nothing else in the compiler touches Node. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import type TS from "typescript";
import { packagePath, writeWhole } from "../../host/files.ts";

const require = createRequire(import.meta.url);

const TYPESCRIPT = require.resolve("typescript");

// Most of a small build's time would go on V8 compiling TypeScript's 9 MB, so its bytecode is kept between runs. It
// lies in our own folder, where whoever could change it could change our code. (Node's own cache needs Node 22.)
const CACHE_FOLDER = packagePath(".cache");
const CACHE = join(CACHE_FOLDER, `typescript-${require("typescript/package.json").version}-${cachedDataVersionTag()}`);
const CHECKSUM_BYTES = 4;

/** V8 would crash on damaged bytecode rather than reject it. */
function readBytecode(): Buffer | undefined {
  try {
    const file = readFileSync(CACHE);
    const bytecode = file.subarray(CHECKSUM_BYTES);
    return file.readUInt32LE() === crc32(bytecode) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

const cachedData = readBytecode();
const wrapped = `(function (module, require, __filename, __dirname) {${readFileSync(TYPESCRIPT, "utf8")}\n})`;
const script = new Script(wrapped, { filename: TYPESCRIPT, cachedData });
const loaded = { exports: {} };
script.runInThisContext()(loaded, createRequire(TYPESCRIPT), TYPESCRIPT, dirname(TYPESCRIPT));
let isCached = cachedData !== undefined && !script.cachedDataRejected;

export const ts = loaded.exports as typeof TS;

/** To be called after a check, when V8 has compiled the functions that one needs. */
export function cacheBytecode(): void {
  if (isCached) return;
  isCached = true;
  try {
    writeWhole(join(CACHE_FOLDER, ".gitignore"), "*\n", { replace: true });
    const bytecode = script.createCachedData();
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(crc32(bytecode));
    writeWhole(CACHE, Buffer.concat([checksum, bytecode]), { replace: true });
  } catch {
    // A read-only installation is only slower.
  }
}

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
