import { appendFileSync, writeFileSync } from "node:fs";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { errorCode } from "../../host/files.ts";
import type { TraceEvent } from "../../serial/wire.ts";
import { printDiagnostics, printNotice } from "../console.ts";

const MARKS = { sent: ">", received: "<", note: "#" } as const;
/** Bytes that follow one another within this time share a line. */
const SAME_LINE_MS = 40;

function escaped(text: string): string {
  return text.replace(/[^ -[\]-~]/g, (byte) =>
    byte === "\n" ? "\\n" : `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

function fileWriter(path: string): (line: string) => void {
  const unwritable = (error: unknown) => commonMessages["file-unwritable"](path, errorCode(error));
  const heading = `ichigo trace, Node ${process.version} on ${process.platform}: milliseconds, > sent, < received, # note`;
  try {
    writeFileSync(path, `${heading}\n`, { flag: "wx" });
  } catch (error) {
    throw callFailure(errorCode(error) === "EEXIST" ? serialMessages["trace-exists"](path) : unwritable(error));
  }
  let broken = false;
  return (line) => {
    try {
      if (!broken) appendFileSync(path, `${line}\n`);
    } catch (error) {
      // A full disk must not leave the board with half a program.
      broken = true;
      printDiagnostics([{ severity: "warning", message: unwritable(error) }]);
    }
  };
}

export type Tracer = (device: string) => ((event: TraceEvent) => void) | undefined;

/** Opens the log that --trace asks for, and gives a listener for each device. */
export function openTrace(destination: string | true | undefined): Tracer {
  if (destination === undefined) return () => undefined;
  const write = destination === true ? printNotice : fileWriter(destination);
  let open: { device: string; first: TraceEvent; lastMs: number; text: string } | undefined;
  const flush = (): void => {
    if (open)
      write(`${open.device} ${open.first.ms.toFixed(0).padStart(6)} ${MARKS[open.first.kind]} ${escaped(open.text)}`);
    open = undefined;
  };
  process.once("exit", flush);
  return (device) => (event) => {
    if (open?.device !== device || open.first.kind !== event.kind || event.ms - open.lastMs > SAME_LINE_MS) flush();
    open ??= { device, first: event, lastMs: 0, text: "" };
    open.text += event.text;
    open.lastMs = event.ms;
    if (event.kind === "note" || event.text.endsWith("\n")) flush();
  };
}
