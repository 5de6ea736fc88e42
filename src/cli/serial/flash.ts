import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { type FlashOptions, flash } from "../../serial/flash.ts";
import { flashClassroom } from "./classroom.ts";
import { chooseDevice, withPort } from "./devices.ts";
import { askToOverwrite, FlashJob, type FlashRequest } from "./job.ts";
import { printFailure, printOne, printWhatIsKept } from "./report.ts";
import { SessionConsole } from "./session-console.ts";

export async function flashSource(argument: string, request: FlashRequest): Promise<void> {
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
  let backup: string | undefined;
  try {
    const job = await FlashJob.open(argument, request);
    const device = await chooseDevice(request, "flash");
    const terminal = new SessionConsole(request, true);
    const options = job.optionsFor(device, terminal, (path) => {
      backup = path;
    });
    const confirmOverwrite: FlashOptions["confirmOverwrite"] = (slot, title) => {
      terminal.progress.hide();
      return askToOverwrite(slot, title);
    };
    const outcome = await withPort(device, (port) => flash(port, { ...options, confirmOverwrite })).finally(() =>
      terminal.progress.hide(),
    );
    printOne({ device, outcome, backup }, request);
  } catch (error) {
    printFailure(error, backup, request);
    throw error;
  }
  printWhatIsKept(request);
}
