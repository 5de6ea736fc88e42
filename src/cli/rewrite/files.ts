import { join } from "node:path";
import type { Program } from "../../basic/program.ts";
import { partMessages } from "../../diagnostics/catalogue/parts.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf } from "../../firmware/firmware.ts";
import { EXTENSIONS, type Listing } from "../../listing/listing.ts";
import { writeListing } from "../../listing/write.ts";
import { openSource } from "../../source/source.ts";
import { formatNamedBy, isFolder, STANDARD_OUTPUT, writeOutputs } from "../output-files.ts";
import type { RewriteFlags } from "./options.ts";

interface Rewriting {
  readonly listing: Listing;
  readonly target: Firmware;
  /** Absent for standard output. */
  readonly out?: string;
  write(program: Program): void;
}

/** The listing that `minify` or `format` starts from, and where its result goes. */
export async function openForRewriting(file: string, flags: RewriteFlags): Promise<Rewriting> {
  const { target = firmwareOf(DEFAULT_TARGET), out: asked = STANDARD_OUTPUT, force = false } = flags;
  const source = await openSource(file, flags);
  if (source.parts) throw programFailure(partMessages["parts-as-they-are"](file));
  const format = flags.format ?? formatNamedBy(asked) ?? "bas";
  const path = isFolder(asked) ? join(asked, source.name + EXTENSIONS[format]) : asked;
  const out = asked === STANDARD_OUTPUT ? undefined : path;
  return {
    listing: source.listingFor(target),
    target,
    out,
    write(program) {
      const content = writeListing(program, format, target);
      if (out === undefined) process.stdout.write(content);
      else writeOutputs([{ path: out, content }], source.files(), force);
    },
  };
}
