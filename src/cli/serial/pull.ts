import { spellSlots } from "../../basic/parts.ts";
import { programBytes } from "../../basic/program.ts";
import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { installMessages, installWords } from "../../diagnostics/catalogue/install.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure, programFailure } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/message.ts";
import { printable } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { refuseTypeScript, statusOf, writeWhole } from "../../host/files.ts";
import { EXTENSIONS, type Format } from "../../listing/listing.ts";
import { writeListing, writeParts } from "../../listing/write.ts";
import type { Connection } from "../../serial/connection.ts";
import type { BackupOptions } from "../../serial/old-program.ts";
import { pull, pullSlots } from "../../serial/pull.ts";
import { printNotice, say } from "../console.ts";
import { formatNamedBy } from "../output-files.ts";
import { chooseDevice, withPort } from "./devices.ts";
import type { BackupRequest, PortRequest } from "./options.ts";
import { SessionConsole } from "./session-console.ts";

export interface PullRequest extends PortRequest, BackupRequest {
  readonly target?: Firmware;
  readonly slot?: number;
  readonly slots?: readonly number[] | "all";
  readonly format?: Format;
  readonly out?: string;
  readonly force?: boolean;
}

interface Pulled {
  readonly content: Uint8Array;
  report(file: string): Text;
}

async function readOne(port: Connection, format: Format, options: Parameters<typeof pull>[1]): Promise<Pulled> {
  const { program, firmware } = await pull(port, options);
  if (program.lines.length + program.data.length === 0) throw programFailure(serialMessages["board-empty"]());
  const bytes = programBytes(program.lines) || (program.data[0]?.bytes.length ?? 0);
  return { content: writeListing(program, format, firmware), report: (file) => boardWords.pulled(bytes, file) };
}

/** An image for each slot, in order. That of an empty slot is all zeros. */
async function readSlots(port: Connection, named: readonly number[] | "all", options: BackupOptions): Promise<Pulled> {
  const { firmware, slots, parts } = await pullSlots(port, named, options);
  const all = slots.map(
    (slot) => parts.find((part) => part.slot === slot) ?? { slot, program: { lines: [], data: [] } },
  );
  const content = writeParts(all, "image", firmware);
  return { content, report: (file) => installWords.pulled(spellSlots(slots), file) };
}

export async function pullProgram(request: PullRequest): Promise<void> {
  const { slot, slots, force = false } = request;
  const format = request.format ?? formatNamedBy(request.out ?? "") ?? (slots ? "image" : "bas");
  if (slots && slot !== undefined) throw callFailure(serialMessages["flags-conflict"]("--slot", "--slots"));
  if (slots && format !== "image") throw callFailure(installMessages["slots-need-image"]());
  // Raw bytes would be control codes to a terminal.
  const toStdout = (request.out ?? "-") === "-" && !(process.stdout.isTTY && format !== "bas");
  const out = request.out && request.out !== "-" ? request.out : `board${EXTENSIONS[format]}`;
  if (!toStdout) refuseTypeScript(out);
  if (!toStdout && !force && statusOf(out)?.isFile()) throw callFailure(commonMessages["would-overwrite"](out));

  const device = await chooseDevice(request, "pull");
  const terminal = new SessionConsole(request, true);
  const options = terminal.optionsFor(device);
  const { content, report } = await withPort(device, (port) =>
    slots ? readSlots(port, slots, options) : readOne(port, format, { ...options, slot }),
  ).finally(() => terminal.progress.hide());
  if (toStdout) {
    process.stdout.write(content);
    return;
  }
  writeWhole(out, content, { replace: force });
  printNotice(say(report(printable(out))));
}
