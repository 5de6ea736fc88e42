// The thread that turns a file into a program. A source is read and translated, and never run.
import { parentPort } from "node:worker_threads";
import { needsSlots } from "../basic/parts.ts";
import { listedLine } from "../basic/program.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import { type Diagnostic, Failure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { toUnicode } from "../firmware/charset.ts";
import { writeListing } from "../listing/write.ts";
import { openSource, type Source } from "../source/source.ts";
import type { Order, Outcome, Report } from "./builder.ts";
import { isNamedAsProgram, readServed, stampOf } from "./folder.ts";
import { isModule, mistakesToShow, roughLines } from "./meant-as-program.ts";

function report(news: Report): void {
  parentPort?.postMessage(news);
}

function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Failure) return error.diagnostics;
  return [{ severity: "error", message: commonMessages["internal-error"](String(error)) }];
}

function doubtful(diagnostics: readonly Diagnostic[] | undefined): Outcome {
  return diagnostics ? { build: { diagnostics }, isDoubtful: true } : {};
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
      return isModule(fileLines())
        ? {}
        : doubtful([{ severity: "error", message: serverMessages["nothing-runs"](file) }]);
    }
    // An image may hold bytes that cannot be typed.
    for (const each of [{ program }, ...parts]) writeListing(each.program, "bin", firmware);
    const found = [...(source.listing?.diagnostics ?? []), ...diagnostics];
    return { build: { program, ...(needsSlots(parts) && { parts }), diagnostics: found } };
  } catch (error) {
    if (isNamedAsProgram(file)) return { build: { diagnostics: diagnosticsOf(error) } };
    const lines = source?.listing?.program.lines.map((line) => toUnicode(listedLine(line))) ?? fileLines();
    return doubtful(mistakesToShow(lines, diagnosticsOf(error)));
  }
}

parentPort?.on("message", async (order: Order) => report({ outcome: await fulfil(order) }));
