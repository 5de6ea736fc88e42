import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { flash } from "../../serial/flash.ts";
import { flashClassroom } from "./classroom.ts";
import { chooseDevice, withPort } from "./devices.ts";
import { FlashJob, type FlashRequest } from "./job.ts";
import { printFailure, printOne, printWhatIsKept } from "./report.ts";
import { type Backups, SessionConsole } from "./session-console.ts";

export async function flashSource(argument: string, request: FlashRequest): Promise<void> {
  if (request.slots && request.save !== undefined)
    throw callFailure(serialMessages["flags-conflict"]("--save", "--slots"));
  if (request.watch) {
    // Every save would wear the flash memory, and replace the slot with an untried program.
    const other = request.each ? "--each" : request.save !== undefined ? "--save" : argument === "-" ? "-" : undefined;
    if (other) throw callFailure(serialMessages["flags-conflict"]("--watch", other));
    const { watchAndFlash } = await import("./watch.ts");
    return watchAndFlash(argument, request);
  }
  if (request.each || (request.port ?? request.virtual ?? []).length > 1) {
    return flashClassroom(await FlashJob.open(argument, request));
  }
  const backups: Backups = new Map();
  try {
    const job = await FlashJob.open(argument, request);
    const device = await chooseDevice(request, "flash");
    const terminal = new SessionConsole(request, true);
    const options = job.optionsFor(device, terminal, backups);
    const outcome = await withPort(device, (port) => flash(port, options)).finally(() => terminal.progress.hide());
    printOne({ device, outcome, backups }, request);
    printWhatIsKept(outcome);
  } catch (error) {
    printFailure(error, backups, request);
    throw error;
  }
}
