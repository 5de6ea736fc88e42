// What `--out` names, and writing there without losing anyone's work.
import { extname, resolve } from "node:path";
import { buildMessages } from "../diagnostics/catalogue/cli.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { rememberBuilt, wouldLoseWork } from "../host/built.ts";
import { isSameFile, refuseTypeScript, statusOf, writeWhole } from "../host/files.ts";
import { EXTENSIONS, FORMATS, type Format } from "../listing/listing.ts";

export const STANDARD_OUTPUT = "-";

export interface Output {
  readonly path: string;
  readonly content: Uint8Array;
}

export function isFolder(path: string): boolean {
  return /[/\\]$/.test(path) || (statusOf(path)?.isDirectory() ?? false);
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
    const sameSources = sources.filter((file) => isSameFile(file, path));
    refuseTypeScript(path, ...sameSources);
    const losesWork = sameSources.length > 0 || wouldLoseWork(path, content);
    if (losesWork && !force) throw callFailure(commonMessages["would-overwrite"](path));
  }
  for (const { path, content } of outputs) {
    writeWhole(path, content, { replace: true });
    // A source converted in place is still the user's only copy.
    if (!sources.some((file) => isSameFile(file, path))) rememberBuilt(path, content);
  }
}
