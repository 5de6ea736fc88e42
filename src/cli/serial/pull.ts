import { existsSync, statSync } from "node:fs";
import { programBytes } from "../../basic/program.ts";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure, programFailure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { writeWhole } from "../../host/files.ts";
import { EXTENSIONS, type Format } from "../../listing/listing.ts";
import { writeListing } from "../../listing/write.ts";
import { pull } from "../../serial/pull.ts";
import { printNotice, say } from "../console.ts";
import { formatNamedBy } from "../output-files.ts";
import { chooseDevice, withPort } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import { Talk } from "./talk.ts";

export interface PullRequest extends PortRequest, BackupRequest {
  readonly target?: Firmware;
  readonly slot?: number;
  readonly format?: Format;
  readonly out?: string;
  readonly force?: boolean;
}

export async function pullProgram(request: PullRequest): Promise<void> {
  const { slot, force = false } = request;
  const format = request.format ?? formatNamedBy(request.out ?? "") ?? "bas";
  // Raw bytes would be control codes to a terminal.
  const toStdout = (request.out ?? "-") === "-" && !(process.stdout.isTTY && format !== "bas");
  const out = request.out && request.out !== "-" ? request.out : `board${EXTENSIONS[format]}`;
  if (!toStdout && !force && existsAsFile(out)) throw callFailure(commonMessages["would-overwrite"](out));

  const device = await chooseDevice(request, "pull");
  const talk = new Talk(request, true);
  const options = { ...talk.optionsFor(device), slot };
  const { program, firmware } = await withPort(device, (port) => pull(port, options)).finally(() =>
    talk.progress.hide(),
  );
  if (program.lines.length === 0) throw programFailure(serialMessages["board-empty"]());
  const content = writeListing(program, format, firmware);
  if (toStdout) {
    process.stdout.write(content);
    return;
  }
  writeWhole(out, content, { replace: force });
  const [bytes, file] = [programBytes(program.lines), printable(out)];
  printNotice(say(boardWords.pulled(bytes, file)));
}

function existsAsFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
