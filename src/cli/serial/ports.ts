import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { listPorts } from "../../serial/node-port.ts";
import { printJson, printNotice, say } from "../console.ts";
import { printColumns } from "./report.ts";

export async function printPorts(json: boolean): Promise<void> {
  const ports = await listPorts();
  if (json) return printJson(ports);
  printColumns(
    ports.map(({ likely, path, usbId = "", description = "" }) => [likely ? "*" : " ", path, usbId, description]),
  );
  printNotice(say(ports.some(({ likely }) => likely) ? boardWords.portsLegend : serialMessages["no-adapter"]().text));
}
