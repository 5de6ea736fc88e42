import { join } from "node:path";
import { buildMessages } from "../../diagnostics/catalogue/cli.ts";
import { buildWords } from "../../diagnostics/catalogue/reports.ts";
import { callFailure, type Diagnostic } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf } from "../../firmware/firmware.ts";
import { STANDARD_INPUT } from "../../host/files.ts";
import { FORMATS, type Format, type ReadChoices } from "../../listing/listing.ts";
import { BUNDLED_GAMES } from "../../source/bundled.ts";
import { openSource } from "../../source/source.ts";
import { painterFor, printDiagnostics, printNotice, say } from "../console.ts";
import { formatNamedBy, isFolder, type Output, STANDARD_OUTPUT, writeOutputs } from "../output-files.ts";
import { DEFAULT_FOLDER, downloads, inFirmwareFolders, inFolder, outputOf } from "./outputs.ts";
import { isProduct, type Misfit, makeProduct, makeWhereItFits, type Product, type ProductOptions } from "./products.ts";
import { budgetTable, statistics } from "./report.ts";

export interface BuildRequest extends ReadChoices {
  readonly target?: Firmware | "all";
  readonly slots?: readonly number[];
  readonly format?: Format;
  readonly out?: string;
  readonly stats?: boolean;
  readonly checked?: boolean;
  readonly optimise?: boolean;
  readonly lint?: boolean;
  readonly force?: boolean;
}

const MOST_FILES_NAMED = 3;

async function makeAll(names: readonly string[], request: BuildRequest): Promise<(Product | Misfit)[]> {
  const bundled = names.length === 0;
  const target = request.target ?? (bundled ? "all" : firmwareOf(DEFAULT_TARGET));
  // With no firmware named, a listing is only being converted.
  const refuse = request.lint === false ? "nothing" : request.target ? "errors" : "oversize";
  const options: ProductOptions = { optimise: request.optimise, checked: request.checked, refuse };
  const results: (Product | Misfit)[] = [];
  for (const name of bundled ? BUNDLED_GAMES.map((game) => game.name) : new Set(names)) {
    const source = await openSource(name, request);
    printDiagnostics(source.listing?.diagnostics ?? []);
    results.push(...(target === "all" ? makeWhereItFits(source, options) : [makeProduct(source, target, options)]));
  }
  return results;
}

/** The one file that `--out` names, or undefined when the build goes into a folder. */
function singleFile(names: readonly string[], { out, target }: BuildRequest): string | undefined {
  const several = names.length !== 1 || target === "all";
  if (out === undefined) return !several && names[0] === STANDARD_INPUT ? STANDARD_OUTPUT : undefined;
  if (out !== STANDARD_OUTPUT && isFolder(out)) return undefined;
  if (several && (out === STANDARD_OUTPUT || formatNamedBy(out)))
    throw callFailure(buildMessages["one-output-only"](out));
  return several ? undefined : out;
}

function inFolders(products: readonly Product[], bundled: boolean, request: BuildRequest): Output[] {
  const { target, format, out = DEFAULT_FOLDER } = request;
  const formats = format ? [format] : FORMATS;
  if (!bundled && target !== "all") return products.flatMap((product) => inFolder(product, formats, out));
  const atTop = bundled && formats.includes("bin") ? downloads(products, out) : [];
  return [...atTop, ...inFirmwareFolders(products, formats, out)];
}

/** Builds for several firmwares mostly draw the same warnings. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values()];
}

function reportWritten(outputs: readonly Output[], folder: string): void {
  const named = outputs
    .slice(0, MOST_FILES_NAMED)
    .map(({ path }) => path)
    .join(", ");
  const [more, where] = [outputs.length - MOST_FILES_NAMED, join(folder, "/")];
  const words = more > 0 ? buildWords.wroteMany(named, more, where) : buildWords.wrote(named);
  printNotice(printable(say(words)));
}

/** Builds each SOURCE, or with none the bundled games. Nothing is written unless all of them succeed. */
export async function build(names: readonly string[], request: BuildRequest): Promise<Product[]> {
  const file = singleFile(names, request);
  const results = await makeAll(names, request);
  const products = results.filter(isProduct);
  printDiagnostics(distinct(products.flatMap(({ diagnostics }) => diagnostics)));
  const bundled = names.length === 0;
  const outputs =
    file === undefined
      ? inFolders(products, bundled, request)
      : products.map((product) => outputOf(product, request.format ?? formatNamedBy(file) ?? "bas", file));
  const piped = file === STANDARD_OUTPUT;
  // The games' usual files are ours even when the folder has been moved or copied.
  const force = request.force === true || (bundled && request.out === undefined);
  if (piped) for (const { content } of outputs) process.stdout.write(content);
  else writeOutputs(outputs, [...new Set(products.flatMap(({ source }) => source.files()))], force);

  const stream = piped ? process.stderr : process.stdout;
  const paint = painterFor(stream);
  const details = request.stats ? products.map((product) => statistics(product, paint)) : [];
  stream.write(`${[budgetTable(results, paint), ...details].join("\n\n")}\n`);
  if (!piped) reportWritten(outputs, request.out ?? DEFAULT_FOLDER);
  return products;
}
