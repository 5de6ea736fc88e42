// The thread that turns a file into a program. A source is read and translated, and never run.

import { parentPort } from "node:worker_threads";
import { diagnosticsOf } from "../assist/failures.ts";
import { needsSlots } from "../basic/parts.ts";
import { listedLine } from "../basic/program.ts";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { toUnicode } from "../firmware/charset.ts";
import { dataCommands, writeListing } from "../listing/write.ts";
import { isTypeScript, openSource, type Source } from "../source/source.ts";
import type { Order, Outcome, Report } from "./builder.ts";
import { isNamedAsProgram, readServed, stampOf } from "./folder.ts";
import { isModule, linesToEdit, mistakesToShow, roughLines } from "./meant-as-program.ts";

function report(news: Report): void {
  parentPort?.postMessage(news);
}

async function fulfil({ folder, file, target }: Order): Promise<Outcome> {
  const contents = new Map<string, Uint8Array | undefined>();
  const readFile = (path: string): Uint8Array | undefined => {
    report({ file: path, stamp: stampOf(folder, path) });
    contents.set(path, readServed(folder, path));
    return contents.get(path);
  };
  const fileLines = (): string[] => roughLines(contents.get(file) ?? new Uint8Array());

  let source: Source | undefined;
  try {
    const firmware = requireFirmware(target);
    source = await openSource(file, { readFile, target: firmware });
    const { program, parts, diagnostics } = source.programFor(firmware);
    // A file that only declares things compiles to END, and would replace a child's program with that.
    if (!source.listing && program.lines.every(({ text }) => text === "END")) {
      const diagnostics = [{ severity: "error", message: serverMessages["nothing-runs"](file) } as const];
      return isModule(fileLines()) ? {} : { build: { diagnostics }, isDoubtful: true };
    }
    // An image may hold bytes that cannot be typed.
    for (const each of [{ program }, ...parts]) writeListing(each.program, "bin", firmware);
    const found = [...(source.listing?.diagnostics ?? []), ...diagnostics];
    return { build: { program, ...(needsSlots(parts) && { parts }), diagnostics: found } };
  } catch (error) {
    const diagnostics = diagnosticsOf(error);
    if (isTypeScript(file)) return { build: { diagnostics } };
    // Of a text in parts, the listing is only the first.
    const program = source?.parts ? undefined : source?.listing?.program;
    const lines = program ? [...program.lines.map(listedLine), ...dataCommands(program)].map(toUnicode) : fileLines();
    if (isNamedAsProgram(file)) return { build: { diagnostics }, lines: linesToEdit(lines) };
    const shown = mistakesToShow(lines, diagnostics);
    return shown ? { build: { diagnostics: shown }, isDoubtful: true, lines: linesToEdit(lines, shown) } : {};
  }
}

parentPort?.on("message", async (order: Order) => report({ outcome: await fulfil(order) }));
