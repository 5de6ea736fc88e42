import { spellSlots } from "../../basic/parts.ts";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { installWords } from "../../diagnostics/catalogue/install.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { printable } from "../../diagnostics/render.ts";
import type { FlashOutcome } from "../../serial/classroom.ts";
import type { FlashResult } from "../../serial/flash.ts";
import { inColumns } from "../columns.ts";
import { painterFor, printJson, printNotice, printResult, say } from "../console.ts";
import type { Device } from "./devices.ts";
import type { FlashRequest } from "./job.ts";
import type { Backups } from "./session-console.ts";

export interface Row {
  readonly device: Device;
  readonly outcome: FlashOutcome;
  readonly backups: Backups;
}

function cause({ diagnostics }: Failure): Message | undefined {
  return diagnostics.find(({ severity }) => severity === "error")?.message;
}

function toJson({ outcome, backups }: Omit<Row, "device">): object {
  const { memory: backup, ...ofSlots } = Object.fromEntries(backups);
  const files = { backup, slotBackups: Object.keys(ofSlots).length > 0 ? ofSlots : undefined };
  if (outcome instanceof Failure) return { verified: false, error: cause(outcome)?.id, ...files };
  const { firmware, programBytes, dataBytes, verified, method, seconds, linesSent, retries, parts, written } = outcome;
  const slots = parts.map(({ slot }) => slot);
  return {
    firmware: firmware.name,
    programBytes,
    dataBytes: dataBytes || undefined,
    verified,
    method,
    seconds: Number(seconds.toFixed(2)),
    linesSent,
    retries,
    ...(slots.length > 0 && { slot: slots[0], slots, written }),
    ...files,
  };
}

function duration({ seconds }: FlashResult, { virtual }: Device): string {
  const time = seconds.toFixed(1);
  return say(virtual ? boardWords.modelledTime(time) : boardWords.time(time));
}

export function summary(result: FlashResult, device: Device): string {
  const { programBytes, dataBytes, firmware, parts, written } = result;
  const method = parts.length > 0 && written.length === 0 ? "none" : result.method;
  const [name, time] = [printable(device.name), duration(result, device)];
  return say(boardWords.verified(programBytes + dataBytes, name, firmware.name, method, time));
}

export function printOne(row: Row & { outcome: FlashResult }, request: FlashRequest): void {
  if (request.json) printJson(toJson(row));
  else printResult(painterFor(process.stdout)("good", summary(row.outcome, row.device)));
}

/** A script that asked for JSON gets it for a failure too. The words for a person follow on stderr. */
export function printFailure(error: unknown, backups: Backups, request: FlashRequest): void {
  if (request.json && error instanceof Failure) printJson(toJson({ outcome: error, backups }));
}

/** `written` is left out for several boards, on which it may differ. */
export function printWhatIsKept({ parts, written }: Pick<FlashResult, "parts"> & Partial<FlashResult>): void {
  const slots = parts.map(({ slot }) => slot);
  const [first] = slots;
  if (first === undefined) printNotice(say(boardWords.unsaved));
  else if (slots.length === 1 && written?.length !== 0) printNotice(say(boardWords.saved(first)));
  else {
    const right = written ? slots.filter((slot) => !written.includes(slot)) : [];
    printNotice(say(installWords.done(spellSlots(written ?? slots), spellSlots(right), first)));
  }
}

export function printColumns(rows: readonly (readonly string[])[]): void {
  for (const line of inColumns(rows.map((row) => row.map(printable)))) printResult(line);
}

export function printTable(rows: readonly Row[], request: FlashRequest): void {
  if (request.json) {
    printJson(rows.map((row) => ({ port: row.device.name, ...toJson(row) })));
    return;
  }
  const headings = say(boardWords.headings);
  const cells = ({ device, outcome }: Row): string[] => {
    if (outcome instanceof Failure) {
      return ["-", "-", "-", say(boardWords.failed(cause(outcome)?.text ?? { en: "", ja: "" }))];
    }
    return [
      outcome.firmware.name,
      String(outcome.programBytes + outcome.dataBytes),
      duration(outcome, device),
      say(boardWords.passed),
    ];
  };
  printColumns([headings.split(","), ...rows.map((row, index) => [String(index + 1), row.device.name, ...cells(row)])]);
}
