import { programBytes } from "../../basic/program.ts";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure, programFailure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { refuseTypeScript, statusOf, writeWhole } from "../../host/files.ts";
import { EXTENSIONS, type Format } from "../../listing/listing.ts";
import { writeListing } from "../../listing/write.ts";
import { pull } from "../../serial/pull.ts";
import { printNotice, say } from "../console.ts";
import { formatNamedBy } from "../output-files.ts";
import { chooseDevice, withPort } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import { SessionConsole } from "./session-console.ts";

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
  if (!toStdout) refuseTypeScript(out);
  if (!toStdout && !force && statusOf(out)?.isFile()) throw callFailure(commonMessages["would-overwrite"](out));

  const device = await chooseDevice(request, "pull");
  const terminal = new SessionConsole(request, true);
  const options = { ...terminal.optionsFor(device), slot };
  const { program, firmware } = await withPort(device, (port) => pull(port, options)).finally(() =>
    terminal.progress.hide(),
  );
  if (program.lines.length + program.data.length === 0) throw programFailure(serialMessages["board-empty"]());
  const content = writeListing(program, format, firmware);
  if (toStdout) {
    process.stdout.write(content);
    return;
  }
  writeWhole(out, content, { replace: force });
  const [bytes, file] = [programBytes(program.lines) || (program.data[0]?.bytes.length ?? 0), printable(out)];
  printNotice(say(boardWords.pulled(bytes, file)));
}
