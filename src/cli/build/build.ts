import { join, relative } from "node:path";
import { spellSlots } from "../../basic/parts.ts";
import { buildMessages, callMessages } from "../../diagnostics/catalogue/cli.ts";
import { partWords } from "../../diagnostics/catalogue/parts.ts";
import { buildWords } from "../../diagnostics/catalogue/reports.ts";
import { callFailure, type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf, MAIN_TARGETS } from "../../firmware/firmware.ts";
import { removeLeftovers } from "../../host/built.ts";
import { STANDARD_INPUT } from "../../host/files.ts";
import { FORMATS, type Format, type ReadChoices } from "../../listing/listing.ts";
import { BUNDLED_GAMES, shippedBuild } from "../../source/bundled.ts";
import { openSource } from "../../source/source.ts";
import { painterFor, printDiagnostics, printJson, printNotice, say } from "../console.ts";
import { formatNamedBy, isFolder, STANDARD_OUTPUT, writeOutputs } from "../output-files.ts";
import { repeatOnSave } from "../watch.ts";
import { buildJson } from "./json.ts";
import { type BuildOutput, DEFAULT_FOLDER, downloads, inFirmwareFolders, inFolder, outputsOf } from "./outputs.ts";
import { type Attempt, attempt, failureOf, type Product, type ProductOptions } from "./products.ts";
import { budgetTable, statistics } from "./report.ts";

export interface BuildRequest extends ReadChoices {
  readonly target?: Firmware | "all";
  readonly slots?: readonly number[];
  readonly format?: Format;
  readonly out?: string;
  readonly stats?: boolean;
  readonly json?: boolean;
  readonly watch?: boolean;
  readonly onRead?: (path: string) => void;
  readonly checked?: boolean;
  readonly optimise?: boolean;
  readonly lint?: boolean;
  readonly force?: boolean;
}

const MOST_FILES_NAMED = 3;

/** For each SOURCE, an attempt for each firmware. */
async function makeAll(names: readonly string[], request: BuildRequest): Promise<Attempt[][]> {
  const bundled = names.length === 0;
  const target = request.target ?? (bundled ? "all" : firmwareOf(DEFAULT_TARGET));
  const firmwares = target === "all" ? MAIN_TARGETS : [target];
  // With no firmware named, a listing is only being converted.
  const refuse = request.lint === false ? "nothing" : request.target ? "errors" : "oversize";
  const options: ProductOptions = { optimise: request.optimise, checked: request.checked, refuse };
  const results: Attempt[][] = [];
  for (const file of bundled ? BUNDLED_GAMES.map((game) => game.name) : new Set(names)) {
    try {
      const source = await openSource(file, { ...request, ready: bundled });
      if (!request.json) printDiagnostics(source.listing?.diagnostics ?? []);
      results.push(firmwares.map((firmware) => attempt(file, source, firmware, options)));
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      results.push(firmwares.slice(-1).map((firmware) => ({ file, name: file, firmware, warnings: [], failure })));
    }
  }
  return results;
}

/** The one file that `--out` names, or undefined when the build goes into a folder. */
function singleFile(names: readonly string[], { out, target, json }: BuildRequest): string | undefined {
  const several = names.length !== 1 || target === "all";
  if (json && out === STANDARD_OUTPUT) throw callFailure(callMessages["conflicting-options"]("--json", "--out -"));
  if (out === undefined) return !several && !json && names[0] === STANDARD_INPUT ? STANDARD_OUTPUT : undefined;
  if (out !== STANDARD_OUTPUT && isFolder(out)) return undefined;
  if (several && (out === STANDARD_OUTPUT || formatNamedBy(out)))
    throw callFailure(buildMessages["one-output-only"](out));
  return several ? undefined : out;
}

function inFolders(products: readonly Product[], bundled: boolean, request: BuildRequest): BuildOutput[] {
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

function reportFiles(outputs: readonly BuildOutput[], removed: readonly string[], folder: string): void {
  const named = outputs
    .slice(0, MOST_FILES_NAMED)
    .map(({ path }) => path)
    .join(", ");
  const [more, where] = [outputs.length - MOST_FILES_NAMED, join(folder, "/")];
  const words = more > 0 ? buildWords.wroteMany(named, more, where) : buildWords.wrote(named);
  if (outputs.length > 0) printNotice(printable(say(words)));
  const gone = removed.map((path) => relative("", path)).join(", ");
  if (gone) printNotice(printable(say(partWords.removed(gone))));
}

/** Once for each program that is in several parts, in the slots of its largest build. */
function reportSlots(products: readonly Product[]): void {
  const rising = products.filter(({ parts }) => parts.length > 1).sort((a, b) => a.parts.length - b.parts.length);
  for (const [{ name }, parts] of new Map(rising.map(({ source, parts }) => [source, parts]))) {
    const slots = parts.map(({ slot }) => slot);
    printNotice(printable(say(partWords.howToInstall(name, spellSlots(slots), slots[0] as number))));
  }
}

/** Whether a bundled game came ready built for an earlier firmware, which has its own rows in the table. */
function repeatsShipped({ source, firmware, compilation }: Product): boolean {
  return !compilation && shippedBuild(source.name, firmware)?.builtFor !== firmware;
}

function reportShipped(products: readonly Product[]): void {
  const names = new Set(products.flatMap(({ source, compilation }) => (compilation ? [] : source.name)));
  for (const name of names) printNotice(say(buildWords.readyBuilt(name)));
}

/** Gives what was written, and the files that were removed. */
function write(
  products: readonly Product[],
  file: string | undefined,
  bundled: boolean,
  request: BuildRequest,
): [BuildOutput[], string[]] {
  const outputs =
    file === undefined
      ? inFolders(products, bundled, request)
      : products.flatMap((product) => outputsOf(product, request.format ?? formatNamedBy(file) ?? "bas", file));
  if (file === STANDARD_OUTPUT) {
    for (const { content } of outputs) process.stdout.write(content);
    return [[], []];
  }
  const sources = [...new Set(products.flatMap(({ source }) => source.files()))];
  // The games' usual files are ours even when the folder has been moved or copied.
  writeOutputs(outputs, sources, request.force === true || (bundled && request.out === undefined));
  const kept = [...outputs.map(({ path }) => path), ...sources];
  const removed = [...new Set(outputs.map(({ whole }) => whole))].flatMap((whole) => {
    const written = outputs.filter((output) => output.whole === whole).map(({ path }) => path);
    return removeLeftovers(whole, written, kept);
  });
  return [outputs, removed];
}

function tables(
  products: readonly Product[],
  misfits: readonly Attempt[],
  request: BuildRequest,
  stream: NodeJS.WriteStream,
): void {
  const paint = painterFor(stream);
  const details = request.stats ? products.map((product) => statistics(product, paint)) : [];
  stream.write(`${[budgetTable(products, misfits, paint), ...details].join("\n\n")}\n`);
}

/** Builds each SOURCE, or with none the bundled games. Nothing is written unless all of them succeed. */
export async function build(names: readonly string[], request: BuildRequest): Promise<Product[]> {
  const file = singleFile(names, request);
  const stream = file === STANDARD_OUTPUT ? process.stderr : process.stdout;
  const bySource = await makeAll(names, request);
  const attempts = bySource.flat();
  const failures = bySource.flatMap((each) => failureOf(each) ?? []);
  if (failures[0]) {
    const measured = attempts.flatMap(({ product }) => product ?? []);
    if (request.json) printJson(attempts.map(buildJson));
    else if (request.stats && measured.length > 0) tables(measured, [], request, stream);
    const diagnostics = failures.flatMap((failure) => failure.diagnostics);
    throw new Failure(diagnostics, failures[0].blame);
  }

  const built = attempts.filter(({ failure }) => !failure);
  const products = built.flatMap(({ product }) => product ?? []);
  if (!request.json) printDiagnostics(distinct(built.flatMap(({ warnings }) => warnings)));
  try {
    const [outputs, removed] = write(products, file, names.length === 0, request);
    // Only now, so that a script which waits for it finds the files.
    if (request.json) printJson(attempts.map(buildJson));
    else {
      const shown = products.filter((product) => names.length > 0 || !repeatsShipped(product));
      tables(shown, attempts, request, stream);
      if (names.length === 0) reportShipped(products);
      reportFiles(outputs, removed, request.out ?? DEFAULT_FOLDER);
      reportSlots(products);
    }
    return products;
  } catch (failure) {
    if (request.json && failure instanceof Failure) printJson(attempts.map((each) => buildJson({ failure, ...each })));
    throw failure;
  }
}

export async function watchAndBuild(names: readonly string[], request: BuildRequest): Promise<void> {
  if (names.includes(STANDARD_INPUT)) throw callFailure(callMessages["watch-needs-file"]());
  await repeatOnSave(({ onRead }) => build(names, { ...request, onRead }).then(() => true));
}
