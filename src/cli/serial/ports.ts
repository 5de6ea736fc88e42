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
  const legend = {
    en: "* marks an adapter that a board may be wired to.",
    ja: "* は、本体がつながっていそうな変換器です。",
  };
  printNotice(say(ports.some(({ likely }) => likely) ? legend : serialMessages["no-adapter"]().text));
}
