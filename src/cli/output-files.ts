// What `--out` names, and writing there without losing anyone's work.
import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { buildMessages } from "../diagnostics/catalogue/cli.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { rememberBuilt, wouldLoseWork } from "../host/built.ts";
import { isSameFile, writeWhole } from "../host/files.ts";
import { EXTENSIONS, FORMATS, type Format } from "../listing/listing.ts";
import { isTypeScript } from "../source/source.ts";

export const STANDARD_OUTPUT = "-";

export interface Output {
  readonly path: string;
  readonly content: Uint8Array;
}

export function isFolder(path: string): boolean {
  try {
    return /[/\\]$/.test(path) || statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function formatNamedBy(path: string): Format | undefined {
  return FORMATS.find((format) => EXTENSIONS[format] === extname(path).toLowerCase());
}

/** Writes nothing unless every file may be written. */
export function writeOutputs(outputs: readonly Output[], sources: readonly string[], force: boolean): void {
  const taken = new Set<string>();
  for (const { path, content } of outputs) {
    // Windows and macOS do not tell names apart by case.
    const key = resolve(path).toLowerCase();
    if (taken.has(key)) throw callFailure(buildMessages["same-output"](path));
    taken.add(key);
    const source = sources.find((file) => isSameFile(file, path));
    if (isTypeScript(source ?? path)) throw callFailure(buildMessages["would-overwrite-source"](path));
    if (!force && (source || wouldLoseWork(path, content))) throw callFailure(commonMessages["would-overwrite"](path));
  }
  for (const { path, content } of outputs) {
    writeWhole(path, content, { replace: true });
    // A source converted in place is still the user's only copy.
    if (!sources.some((file) => isSameFile(file, path))) rememberBuilt(path, content);
  }
}
