import { extname } from "node:path";
import type { Program } from "../../basic/program.ts";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf } from "../../firmware/firmware.ts";
import { isSameFile, STANDARD_INPUT, writeWhole } from "../../host/files.ts";
import { EXTENSIONS, FORMATS, type Listing } from "../../listing/listing.ts";
import { fromProgram } from "../../listing/read.ts";
import { writeListing } from "../../listing/write.ts";
import { openSource } from "../../source/source.ts";
import type { RewriteFlags } from "./options.ts";

export interface Rewriting {
  readonly listing: Listing;
  readonly target: Firmware;
  /** Absent for standard output. */
  readonly out?: string;
  write(program: Program): void;
}

/** Reads the input, and refuses before any work is done if the output would replace it unasked. */
export async function openForRewriting(file: string, flags: RewriteFlags): Promise<Rewriting> {
  const { target = firmwareOf(DEFAULT_TARGET) } = flags;
  const out = flags.out === STANDARD_INPUT ? undefined : flags.out;
  const source = await openSource(file, flags);
  const listing = source.listing ?? fromProgram(source.programFor(target).program, `${file} (BASIC)`);
  if (out !== undefined && !flags.force && source.files().some((input) => isSameFile(input, out))) {
    throw callFailure(commonMessages["would-overwrite"](out));
  }
  const format = flags.format ?? FORMATS.find((name) => EXTENSIONS[name] === extname(out ?? "").toLowerCase()) ?? "bas";
  return {
    listing,
    target,
    out,
    write(program) {
      const bytes = writeListing(program, format, target);
      if (out === undefined) process.stdout.write(bytes);
      else writeWhole(out, bytes, { replace: true });
    },
  };
}
