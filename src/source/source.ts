// SOURCE, as every command takes it: a TypeScript file, a listing in any form, `-`, or a bundled game's name.

import { statSync } from "node:fs";
import { parse, sep } from "node:path";
import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import type { Compilation, CompileOptions, Sources } from "../compiler/compilation.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure, type Diagnostic, Failure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { USUAL_PLATFORM } from "../firmware/platforms.ts";
import { readInput, STANDARD_INPUT } from "../host/files.ts";
import { lint } from "../lint/lint.ts";
import { decodeText } from "../listing/encoding.ts";
import type { Listing, ReadChoices } from "../listing/listing.ts";
import { fromProgram, readListing, requireDataFits } from "../listing/read.ts";
import { bundledPath } from "./bundled.ts";

interface OpenOptions extends ReadChoices {
  /** Where it is known already, the firmware for which `Source.listing` is read. */
  readonly target?: Firmware | "all";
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
}

export interface Source {
  /** The file's name without its folder and extension. */
  readonly name: string;
  /** Absent for TypeScript. */
  readonly listing?: Listing;
  /** Every path asked for so far, found or not: what to watch, and what never to overwrite. */
  files(): string[];
  /** Throws a Failure if the program is wrong for this firmware. Each file is read only once. */
  programFor(firmware: Firmware, options?: BuildOptions): Build;
  /** The listing, unchecked; or for TypeScript its BASIC, with the compiler's warnings. */
  listingFor(firmware: Firmware): Listing;
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/i.test(path);
}

function readIfPresent(path: string): Uint8Array | undefined {
  try {
    if (statSync(path).isDirectory()) return undefined;
  } catch {
    return undefined;
  }
  return readInput(path);
}

async function openTypeScript(path: string, { readFile = readIfPresent, encoding }: OpenOptions): Promise<Source> {
  const texts = new Map<string, string | undefined>();
  const sources: Sources = {
    entry: path.replaceAll(sep, "/"),
    read(file) {
      if (!texts.has(file)) {
        const bytes = readFile(file);
        texts.set(file, bytes && decodeText(bytes, file, encoding));
      }
      return texts.get(file);
    },
  };
  if (sources.read(sources.entry) === undefined) throw callFailure(commonMessages["file-missing"](path));
  // Loading TypeScript takes half a second, which a listing should not pay.
  const [{ compile }, { NODE_HOST }] = await Promise.all([
    import("../compiler/compile.ts"),
    import("./compiler-host.ts"),
  ]);
  const compilations = new Map<string, Compilation>();
  const source: Source = {
    name: parse(path).name,
    files: () => [...texts.keys()],
    programFor(target, { optimise = true, checked = false, slots } = {}) {
      const key = [target.release, optimise, checked, slots].join();
      const compilation = compilations.get(key) ?? compile(NODE_HOST, sources, { target, optimise, checked, slots });
      compilations.set(key, compilation);
      return { program: compilation.program, parts: compilation.parts, diagnostics: compilation.warnings, compilation };
    },
    listingFor(target) {
      const { program, diagnostics } = source.programFor(target);
      return { ...fromProgram(program, `${path} (BASIC)`), diagnostics };
    },
  };
  return source;
}

function openListing(path: string, { readFile = readInput, target: known, ...choices }: OpenOptions): Source {
  const bytes = readFile(path);
  if (!bytes) throw callFailure(commonMessages["file-missing"](path));
  const expected = typeof known === "object" ? known.platform : USUAL_PLATFORM;
  const listing = readListing(bytes, { ...choices, file: path, platform: expected });
  const listingFor = ({ platform }: Firmware): Listing => {
    const read =
      platform.memory === expected.memory ? listing : readListing(bytes, { ...choices, file: path, platform });
    requireDataFits(read, platform);
    return read;
  };
  const piped = path === STANDARD_INPUT;
  return {
    name: piped ? "program" : parse(path).name,
    listing,
    files: () => (piped ? [] : [path]),
    listingFor,
    programFor(target, options) {
      const { program } = listingFor(target);
      const diagnostics = options?.lint === false ? [] : lint(program, { target, locate: listing.placeOf }).diagnostics;
      const errors = diagnostics.filter(({ severity }) => severity === "error");
      if (errors.length > 0) throw new Failure(errors);
      return { program, parts: [], diagnostics };
    },
  };
}

/** Reads SOURCE once. A file that shares a bundled game's name is reached as `./name`. */
export async function openSource(argument: string, options: OpenOptions = {}): Promise<Source> {
  const game = bundledPath(argument);
  if (game) return openTypeScript(game, {});
  return isTypeScript(argument) ? openTypeScript(argument, options) : openListing(argument, options);
}
