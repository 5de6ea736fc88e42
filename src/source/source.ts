// SOURCE, as every command takes it: a TypeScript file, a listing in any form, `-`, or a bundled game's name.

import { statSync } from "node:fs";
import { parse, sep } from "node:path";
import type { Part } from "../basic/parts.ts";
import { type Program, programBytes } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import type { Compilation, CompileOptions, Sources } from "../compiler/compilation.ts";
import type { DebugOptions } from "../compiler/debug/debug-build.ts";
import type { DebugBuild } from "../debugger/debug-build.ts";
import { mappingAt } from "../debugger/mappings.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure, type Diagnostic, Failure, type Place } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type Platform, USUAL_PLATFORM } from "../firmware/platforms.ts";
import { readInput, STANDARD_INPUT } from "../host/files.ts";
import { lintParts } from "../lint/lint.ts";
import { decodeText } from "../listing/encoding.ts";
import type { ListedPart, Listing, ReadChoices } from "../listing/listing.ts";
import { fromProgram, readListing, readParts, requireDataFits } from "../listing/read.ts";
import { type SplitListing, splitListing } from "../minify/split-listing.ts";
import { bundledPath, shippedBuild } from "./bundled.ts";
import { requireSlots } from "./slots.ts";

interface OpenOptions extends ReadChoices {
  /** Where it is known already, the firmware for which `Source.listing` is read. */
  readonly target?: Firmware | "all";
  /** The slots of every build that names none. An image of several slots opens only with them. */
  readonly slots?: readonly number[];
  /** A bundled game that is in parts may come as it ships, which spares seconds of compiling but gives no `compilation`. */
  readonly ready?: boolean;
  /** Off, functions marked `@native` are built as BASIC. */
  readonly native?: boolean;
  /** Told of each path just before it is read, found or not. */
  readonly onRead?: (path: string) => void;
  /** Reads SOURCE and all that it imports. Undefined: no such file. It may throw a Failure to refuse a path. */
  readonly readFile?: (path: string) => Uint8Array | undefined;
}

interface BuildOptions extends Omit<CompileOptions, "target"> {
  /** Off, a listing is handed over even if the board would fail on it. On by default. */
  readonly lint?: boolean;
}

export interface Build {
  /** The whole program, or its first part. */
  readonly program: Program;
  /** Empty unless slots are named. */
  readonly parts: readonly Part[];
  /** Warnings and notes for this firmware. The reader's are in `Source.listing`. */
  readonly diagnostics: readonly Diagnostic[];
  readonly compilation?: Compilation;
  /** For TypeScript: the same program with probes, to run in its place on a `debug` board. */
  forDebugging?(options: Omit<DebugOptions, "target">): DebugBuild;
  /** Where a stretch of a line came from in the user's files. `slot` names the part, if there are parts. */
  placeOf(line: number, span: Span, slot?: number): Place | undefined;
}

export interface Source {
  /** The file's name without its folder and extension. */
  readonly name: string;
  /** Those that it was opened with, or that a text of several parts names. */
  readonly slots?: readonly number[];
  /** Absent for TypeScript. */
  readonly listing?: Listing;
  /** Set for an image or a text of several slots. `listing` is then the first, with the reader's remarks on all. */
  readonly parts?: readonly ListedPart[];
  /** Every path asked for so far, found or not: what never to overwrite. */
  files(): string[];
  /** Throws a Failure if the program is wrong for this firmware. Each file is read only once. */
  programFor(firmware: Firmware, options?: BuildOptions): Build;
  /** The listing, unchecked; or for TypeScript its BASIC, with the compiler's warnings. */
  listingFor(firmware: Firmware): Listing;
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/i.test(path);
}

export function readIfPresent(path: string): Uint8Array | undefined {
  try {
    if (statSync(path).isDirectory()) return undefined;
  } catch {
    return undefined;
  }
  return readInput(path);
}

async function openTypeScript(path: string, options: OpenOptions): Promise<Source> {
  const { readFile = readIfPresent, encoding } = options;
  const texts = new Map<string, string | undefined>();
  const sources: Sources = {
    entry: path.replaceAll(sep, "/"),
    read(file) {
      if (!texts.has(file)) {
        options.onRead?.(file);
        const bytes = readFile(file);
        texts.set(file, bytes && decodeText(bytes, file, encoding));
      }
      return texts.get(file);
    },
  };
  if (sources.read(sources.entry) === undefined) throw callFailure(commonMessages["file-missing"](path));
  // Loading TypeScript takes half a second, which a listing should not pay.
  const [{ compile }, { buildForDebugging }, { NODE_HOST }] = await Promise.all([
    import("../compiler/compile.ts"),
    import("../compiler/debug/debug-build.ts"),
    import("./compiler-host.ts"),
  ]);
  const compilations = new Map<string, Compilation>();
  const source: Source = {
    name: parse(path).name,
    slots: options.slots,
    files: () => [...texts.keys()],
    programFor(
      target,
      { optimise = true, checked = false, native = options.native ?? true, slots = options.slots } = {},
    ) {
      requireSlots(slots ?? [], target);
      const key = [target.release, optimise, checked, native, slots].join();
      const compilation =
        compilations.get(key) ?? compile(NODE_HOST, sources, { target, optimise, checked, native, slots });
      compilations.set(key, compilation);
      const { program, parts, warnings, mappings } = compilation;
      const placeOf: Build["placeOf"] = (line, { start }, slot) =>
        mappingAt(mappings, { line, offset: start, slot })?.place;
      const forDebugging: Build["forDebugging"] = (how) =>
        buildForDebugging(NODE_HOST, sources, compilation, { checked, ...how, target });
      return { program, parts, diagnostics: warnings, compilation, placeOf, forDebugging };
    },
    listingFor(target) {
      const { program, diagnostics } = source.programFor(target);
      return { ...fromProgram(program, `${path} (BASIC)`), diagnostics };
    },
  };
  return source;
}

/** Where a line prevents the cut because of a mistake, the linter says which. */
function splitOrExplain(
  { program, placeOf: locate }: Listing,
  target: Firmware,
  slots: readonly number[],
): SplitListing {
  try {
    return splitListing(program, { target, slots, locate });
  } catch (error) {
    if (!(error instanceof Failure) || error.diagnostics[0]?.message.id !== "split-hazard") throw error;
    const isCause = ({ severity, place }: Diagnostic): boolean =>
      severity === "error" && place !== undefined && place.line === error.diagnostics[0]?.place?.line;
    const found = lintParts({ program, parts: [] }, { target, locate }).flatMap((report) => report.diagnostics);
    throw new Failure([...found.filter(isCause), ...error.diagnostics]);
  }
}

function buildInParts(listing: Listing, target: Firmware, slots: readonly number[]): Build {
  const { parts, originOf } = splitOrExplain(listing, target, slots);
  const placeOf: Build["placeOf"] = (line, { start }, slot) => listing.placeOf(...originOf(slot, line, start));
  return { program: (parts[0] as Part).program, parts, diagnostics: [], placeOf };
}

function openListing(path: string, { readFile = readInput, target: known, slots, ...choices }: OpenOptions): Source {
  const bytes = readFile(path);
  if (!bytes) throw callFailure(commonMessages["file-missing"](path));
  const read = (platform: Platform): { listing: Listing; parts?: ListedPart[] } => {
    const options = { ...choices, file: path, platform };
    const parts = readParts(bytes, slots ?? [], options);
    if (!parts?.[0]) return { listing: readListing(bytes, options), parts };
    const diagnostics = parts.flatMap(({ listing }) => listing.diagnostics);
    return { listing: { ...parts[0].listing, diagnostics }, parts };
  };
  const expected = typeof known === "object" ? known.platform : USUAL_PLATFORM;
  const opened = read(expected);
  const readFor = ({ platform }: Firmware): typeof opened => {
    const reading = platform.memory === expected.memory ? opened : read(platform);
    for (const { listing } of reading.parts ?? [reading]) requireDataFits(listing, platform);
    return reading;
  };
  const piped = path === STANDARD_INPUT;
  return {
    name: piped ? "program" : parse(path).name,
    slots: slots ?? opened.parts?.map(({ slot }) => slot),
    ...opened,
    files: () => (piped ? [] : [path]),
    listingFor: (target) => readFor(target).listing,
    programFor(target, options) {
      const named = options?.slots ?? slots ?? opened.parts?.map(({ slot }) => slot) ?? [];
      requireSlots(named, target);
      const { listing, parts: listed = named.slice(0, 1).map((slot) => ({ slot, listing })) } = readFor(target);
      if (listed.length === 1 && named.length > 1 && programBytes(listing.program.lines) > target.limits.programBytes)
        return buildInParts(listing, target, named);
      const { program } = listing;
      const parts = listed.map(({ slot, listing }) => ({ slot, program: listing.program }));
      const placeOf: Build["placeOf"] = (line, span, slot) =>
        (listed.find((part) => part.slot === slot)?.listing ?? listing).placeOf(line, span);
      const reports = options?.lint === false ? [] : lintParts({ program, parts }, { target, locate: placeOf });
      const diagnostics = reports.flatMap((report) => report.diagnostics);
      const errors = diagnostics.filter(({ severity }) => severity === "error");
      if (errors.length > 0) throw new Failure(errors);
      return { program, parts, diagnostics, placeOf };
    },
  };
}

async function openGame(name: string, path: string, { slots, onRead, ready, native }: OpenOptions): Promise<Source> {
  const source = await openTypeScript(path, { slots, onRead, native });
  if (!ready || slots || native === false) return source;
  return {
    ...source,
    programFor(target, options = {}) {
      const { lint: _, optimise = true, ...others } = options;
      const shipped = optimise && !Object.values(others).some(Boolean) ? shippedBuild(name, target) : undefined;
      if (!shipped || shipped.parts.length === 0) return source.programFor(target, options);
      return { ...shipped, diagnostics: [], placeOf: () => undefined };
    },
  };
}

/** Reads SOURCE once. A file that shares a bundled game's name is reached as `./name`. */
export async function openSource(argument: string, options: OpenOptions = {}): Promise<Source> {
  const game = bundledPath(argument);
  if (game) return openGame(argument, game, options);
  options.onRead?.(argument);
  return isTypeScript(argument) ? openTypeScript(argument, options) : openListing(argument, options);
}
