// Which files a build makes.
import { extname, join } from "node:path";
import { partMessages } from "../../diagnostics/catalogue/parts.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { firmwareOf } from "../../firmware/firmware.ts";
import { statusOf } from "../../host/files.ts";
import { EXTENSIONS, type Format } from "../../listing/listing.ts";
import { writeListing, writeParts } from "../../listing/write.ts";
import { BUNDLED_GAMES } from "../../source/bundled.ts";
import { type Output, STANDARD_OUTPUT } from "../output-files.ts";
import type { Product } from "./products.ts";

export const DEFAULT_FOLDER = "out";

export interface BuildOutput extends Output {
  /** The file that the program would have if it were in one piece. */
  readonly whole: string;
}

/** One file, except that each of several parts is typed by itself: `game.bas` becomes `game.slot0.bas` and so on. */
export function outputsOf(product: Product, format: Format, whole: string): BuildOutput[] {
  const { program, parts, firmware } = product;
  const one = (content: Uint8Array): BuildOutput[] => [{ path: whole, whole, content }];
  if (format === "image" && parts.length > 0) return one(writeParts(parts, format, firmware, product.source.slots));
  if (parts.length < 2) return one(writeListing(program, format, firmware));
  // A device, such as /dev/null, has no files beside it.
  if (whole === STANDARD_OUTPUT || statusOf(whole)?.isFile() === false) {
    if (format === "bin") throw callFailure(partMessages["parts-need-files"](parts.length));
    return one(writeParts(parts, format, firmware));
  }
  const stem = whole.slice(0, whole.length - extname(whole).length);
  return parts.map(({ slot, program }) => ({
    path: `${stem}.slot${slot}${extname(whole)}`,
    whole,
    content: writeListing(program, format, firmware),
  }));
}

export function inFolder(product: Product, formats: readonly Format[], folder: string): BuildOutput[] {
  return formats.flatMap((format) =>
    outputsOf(product, format, join(folder, product.source.name + EXTENSIONS[format])),
  );
}

export function inFirmwareFolders(
  products: readonly Product[],
  formats: readonly Format[],
  folder: string,
): BuildOutput[] {
  return products.flatMap((product) => inFolder(product, formats, join(folder, product.firmware.name)));
}

/** The bundled games' `.bin` files, under the names that people fetch. */
export function downloads(products: readonly Product[], folder: string): BuildOutput[] {
  return BUNDLED_GAMES.flatMap((game) =>
    Object.entries(game.downloads).flatMap(([file, series]) => {
      const product = products.find(
        ({ source, firmware }) => source.name === game.name && firmware === firmwareOf(series),
      );
      return product ? outputsOf(product, "bin", join(folder, file)) : [];
    }),
  );
}
