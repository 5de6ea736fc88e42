// Which files a build makes, and writing them without losing anyone's work.
import { statSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { buildMessages } from "../../diagnostics/catalogue/cli.ts";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { rememberBuilt, wouldLoseWork } from "../../host/built.ts";
import { isSameFile, writeWhole } from "../../host/files.ts";
import { EXTENSIONS, FORMATS, type Format } from "../../listing/listing.ts";
import { writeListing } from "../../listing/write.ts";
import { BUNDLED_GAMES } from "../../source/bundled.ts";
import { isTypeScript } from "../../source/source.ts";
import type { Product } from "./products.ts";

export const DEFAULT_FOLDER = "out";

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

export function outputOf({ program, firmware }: Product, format: Format, path: string): Output {
  return { path, content: writeListing(program, format, firmware) };
}

export function inFolder(product: Product, formats: readonly Format[], folder: string): Output[] {
  return formats.map((format) => outputOf(product, format, join(folder, product.source.name + EXTENSIONS[format])));
}

export function inFirmwareFolders(products: readonly Product[], formats: readonly Format[], folder: string): Output[] {
  return products.flatMap((product) => inFolder(product, formats, join(folder, product.firmware.name)));
}

/** The bundled games' `.bin` files, under the names that people fetch. */
export function downloads(products: readonly Product[], folder: string): Output[] {
  return BUNDLED_GAMES.flatMap((game) =>
    Object.entries(game.downloads).flatMap(([file, series]) => {
      const product = products.find(({ source, firmware }) => source.name === game.name && firmware.name === series);
      return product ? [outputOf(product, "bin", join(folder, file))] : [];
    }),
  );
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
