import { Failure } from "../../diagnostics/diagnostic.ts";
import { displayWidth, printable } from "../../diagnostics/render.ts";
import type { Outcome } from "../../serial/classroom.ts";
import type { FlashResult } from "../../serial/flash.ts";
import { painterFor, printJson, printNotice, printResult, say } from "../console.ts";
import type { Device } from "./devices.ts";
import type { FlashRequest } from "./job.ts";

export interface Row {
  readonly device: Device;
  readonly outcome: Outcome;
  readonly backup?: string;
}

function toJson({ outcome, backup }: Row, { save }: FlashRequest): object {
  if (outcome instanceof Failure) return { verified: false, error: outcome.diagnostics[0]?.message.id, backup };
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
  return say(
    virtual ? { en: `${time} s (modelled)`, ja: `${time} 秒 (モデル値)` } : { en: `${time} s`, ja: `${time} 秒` },
  );
}

export function summary(result: FlashResult, device: Device): string {
  const { programBytes: bytes, firmware, method } = result;
  const [name, time] = [printable(device.name), duration(result, device)];
  return say({
    en: `Verified ${bytes} bytes on ${name}: firmware ${firmware.name}, ${method === "bulk" ? "sent in bulk" : "typed"}, ${time}`,
    ja: `${name} の ${bytes} バイトを照合しました: ファームウェア ${firmware.name}、${method === "bulk" ? "一括送信" : "1 文字ずつ送信"}、${time}`,
  });
}

export function printOne(row: Row & { outcome: FlashResult }, request: FlashRequest): void {
  if (request.json) printJson(toJson(row, request));
  else printResult(painterFor(process.stdout)("good", summary(row.outcome, row.device)));
}

export function printWhatIsKept({ save }: FlashRequest): void {
  const unsaved = {
    en: "Switching the board off loses the program. --save N keeps it in a flash slot.",
    ja: "電源を切るとプログラムは消えます。--save N でスロットに保存できます。",
  };
  const saved = {
    en: `Saved in slot ${save} and checked. LRUN${save} starts it.`,
    ja: `スロット ${save} に保存し、照合しました。LRUN${save} で起動できます。`,
  };
  printNotice(say(save === undefined ? unsaved : saved));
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
  const headings = say({ en: "#,Port,Firmware,Bytes,Time,Result", ja: "#,ポート,ファームウェア,バイト,時間,結果" });
  const cells = ({ device, outcome }: Row): string[] => {
    if (outcome instanceof Failure) {
      const reason = outcome.diagnostics[0]?.message.text ?? { en: "", ja: "" };
      return ["-", "-", "-", say({ en: `FAILED: ${reason.en}`, ja: `失敗: ${reason.ja}` })];
    }
    return [
      outcome.firmware.name,
      String(outcome.programBytes),
      duration(outcome, device),
      say({ en: "verified", ja: "照合済み" }),
    ];
  };
  printColumns([headings.split(","), ...rows.map((row, index) => [String(index + 1), row.device.name, ...cells(row)])]);
}
