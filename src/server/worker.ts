// The thread that turns a file into a program. A source is read and translated, and never run.
import { parentPort } from "node:worker_threads";
import { parseLine } from "../basic/parser.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { type Diagnostic, Failure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { type BoardText, fromBytes } from "../firmware/charset.ts";
import { DEFAULT_TARGET, firmwareOf } from "../firmware/firmware.ts";
import { readInput } from "../host/files.ts";
import { writeListing } from "../listing/write.ts";
import { openSource, type Source } from "../source/source.ts";
import type { Order, Outcome } from "./builder.ts";
import { isNamedAsProgram, locate, stampOf } from "./folder.ts";

const SAMPLED_LINES = 100;

/** The text of each numbered line, in any encoding, for a file that the reader turned down. */
function roughLines(bytes: Uint8Array = new Uint8Array()): BoardText[] {
  const text = fromBytes(bytes.filter((byte) => byte !== 0));
  return Array.from(text.matchAll(/^ ?\d{1,5} ?(.{1,200})/gm), ([, line = ""]) => line);
}

/** Tells a listing with a mistake, which the page shows, from a numbered list of pupils, which it must not. */
function isMostlyBasic(lines: readonly BoardText[]): boolean {
  const sample = lines.slice(0, SAMPLED_LINES);
  const isSound = (line: BoardText): boolean =>
    parseLine(line, firmwareOf(DEFAULT_TARGET)).statements.every(({ kind }) => kind !== "unreadable");
  const sound = sample.filter(isSound);
  return sound.length > 0 && sound.length * 2 >= sample.length;
}

function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Failure) return error.diagnostics;
  return [{ severity: "error", message: commonMessages["internal-error"](String(error)) }];
}

async function fulfil({ folder, file, target }: Order): Promise<Outcome> {
  const stamps = new Map<string, string>();
  const contents = new Map<string, Uint8Array | undefined>();
  const readFile = (path: string): Uint8Array | undefined => {
    stamps.set(path, stampOf(folder, path));
    const real = locate(folder, path);
    contents.set(path, real === undefined ? undefined : readInput(real));
    return contents.get(path);
  };

  let source: Source | undefined;
  try {
    source = await openSource(file, { readFile });
    const firmware = requireFirmware(target);
    const { program, diagnostics } = source.programFor(firmware);
    // A module that only declares things compiles to END, and would replace a child's program with that.
    if (!source.listing && program.lines.every(({ text }) => text === "END")) return { stamps };
    // An image may hold bytes that cannot be typed.
    writeListing(program, "bin", firmware);
    return { stamps, build: { program, diagnostics: [...(source.listing?.diagnostics ?? []), ...diagnostics] } };
  } catch (error) {
    const lines = (): BoardText[] =>
      source?.listing?.program.lines.map(({ text }) => text) ?? roughLines(contents.get(file));
    if (!isNamedAsProgram(file) && !isMostlyBasic(lines())) return { stamps };
    return { stamps, build: { diagnostics: diagnosticsOf(error) } };
  }
}

parentPort?.on("message", async (order: Order) => parentPort?.postMessage(await fulfil(order)));
