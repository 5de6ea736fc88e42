import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { displayWidth, printable } from "../../diagnostics/render.ts";
import type { FlashOutcome } from "../../serial/classroom.ts";
import type { FlashResult } from "../../serial/flash.ts";
import { painterFor, printJson, printNotice, printResult, say } from "../console.ts";
import type { Device } from "./devices.ts";
import type { FlashRequest } from "./job.ts";

export interface Row {
  readonly device: Device;
  readonly outcome: FlashOutcome;
  readonly backup?: string;
}

function cause({ diagnostics }: Failure): Message | undefined {
  return diagnostics.find(({ severity }) => severity === "error")?.message;
}

function toJson({ outcome, backup }: Omit<Row, "device">, { save }: FlashRequest): object {
  if (outcome instanceof Failure) return { verified: false, error: cause(outcome)?.id, backup };
  const { firmware, programBytes, verified, method, seconds, linesSent, retries } = outcome;
  const rounded = Number(seconds.toFixed(2));
  return {
    firmware: firmware.name,
    programBytes,
    verified,
    method,
    seconds: rounded,
    linesSent,
    retries,
    slot: save,
    backup,
  };
}

function duration({ seconds }: FlashResult, { virtual }: Device): string {
  const time = seconds.toFixed(1);
  return say(virtual ? boardWords.modelledTime(time) : boardWords.time(time));
}

export function summary(result: FlashResult, device: Device): string {
  const { programBytes: bytes, firmware, method } = result;
  const [name, time] = [printable(device.name), duration(result, device)];
  return say(boardWords.verified(bytes, name, firmware.name, method, time));
}

export function printOne(row: Row & { outcome: FlashResult }, request: FlashRequest): void {
  if (request.json) printJson(toJson(row, request));
  else printResult(painterFor(process.stdout)("good", summary(row.outcome, row.device)));
}

/** A script that asked for JSON gets it for a failure too. The words for a person follow on stderr. */
export function printFailure(error: unknown, backup: string | undefined, request: FlashRequest): void {
  if (request.json && error instanceof Failure) printJson(toJson({ outcome: error, backup }, request));
}

export function printWhatIsKept({ save }: FlashRequest): void {
  printNotice(say(save === undefined ? boardWords.unsaved : boardWords.saved(save)));
}

export function printColumns(rows: readonly (readonly string[])[]): void {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => displayWidth(row[column] ?? "")));
  for (const row of rows) {
    const cells = row.map((cell, column) => printable(cell) + " ".repeat(widthOf(column) - displayWidth(cell)));
    printResult(cells.join("  ").trimEnd());
  }
}

export function printTable(rows: readonly Row[], request: FlashRequest): void {
  if (request.json) {
    printJson(rows.map((row) => ({ port: row.device.name, ...toJson(row, request) })));
    return;
  }
  const headings = say(boardWords.headings);
  const cells = ({ device, outcome }: Row): string[] => {
    if (outcome instanceof Failure) {
      const reason = cause(outcome)?.text ?? { en: "", ja: "" };
      return ["-", "-", "-", say(boardWords.failed(reason))];
    }
    return [outcome.firmware.name, String(outcome.programBytes), duration(outcome, device), say(boardWords.passed)];
  };
  printColumns([headings.split(","), ...rows.map((row, index) => [String(index + 1), row.device.name, ...cells(row)])]);
}
