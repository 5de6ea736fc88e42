// Which files a build makes.
import { join } from "node:path";
import { firmwareOf } from "../../firmware/firmware.ts";
import { EXTENSIONS, type Format } from "../../listing/listing.ts";
import { writeListing } from "../../listing/write.ts";
import { BUNDLED_GAMES } from "../../source/bundled.ts";
import type { Output } from "../output-files.ts";
import type { Product } from "./products.ts";

export const DEFAULT_FOLDER = "out";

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
      const product = products.find(
        ({ source, firmware }) => source.name === game.name && firmware === firmwareOf(series),
      );
      return product ? [outputOf(product, "bin", join(folder, file))] : [];
    }),
  );
}
