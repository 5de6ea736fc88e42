import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { MAX_FILE_BYTES } from "../host/files.ts";
import { readSlots } from "../source/slots.ts";
import { openSource } from "../source/source.ts";
import { DEBUG_BUILDS } from "./board.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";

export interface CompileOptions {
  /** "1.0" to "1.6", or a release such as "1.2.1". The default is "1.4". */
  readonly target?: string;
  /** On by default. */
  readonly optimise?: boolean;
  /** Stop with a message at the mistakes that are otherwise undefined. */
  readonly checked?: boolean;
  /** Off, functions marked `@native` are built as BASIC. On by default. */
  readonly native?: boolean;
  /** The slots that the program may use, as "0-3" or as numbers, in place of those of its `@slots` tag. */
  readonly slots?: string | readonly number[];
}

const ENTRY = "main.ts";

async function compileSource(
  path: string,
  { target, optimise, checked, native, slots }: CompileOptions,
  readFile?: (path: string) => Uint8Array | undefined,
): Promise<Outcome> {
  const source = await openSource(path, { readFile, slots: slots === undefined ? undefined : readSlots(slots) });
  const { program, parts, diagnostics, forDebugging } = source.programFor(requireFirmware(target), {
    optimise,
    checked,
    native,
  });
  if (forDebugging) DEBUG_BUILDS.set(program, () => forDebugging({}));
  return outcomeOf(program, [...(source.listing?.diagnostics ?? []), ...diagnostics], parts);
}

/** Compiles TypeScript text, which may import only `ichigo/board`. */
export async function compile(code: string, options: CompileOptions = {}): Promise<Outcome> {
  const bytes = new TextEncoder().encode(code);
  if (bytes.length > MAX_FILE_BYTES) throw programFailure(commonMessages["file-too-large"](ENTRY));
  return compileSource(ENTRY, options, (path) => (path === ENTRY ? bytes : undefined));
}

/** As `ichigo build`: a `.ts` file with its imports, a bundled game's name, or a listing, which is checked. */
export async function compileFile(path: string, options: CompileOptions = {}): Promise<Outcome> {
  return compileSource(path, options);
}
