import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { flash } from "../../serial/flash.ts";
import { flashClassroom } from "./classroom.ts";
import { chooseDevice, withPort } from "./devices.ts";
import { askToOverwrite, type FlashRequest, Job } from "./job.ts";
import { printOne, printWhatIsKept } from "./report.ts";
import { Talk } from "./talk.ts";

export async function flashSource(argument: string, request: FlashRequest): Promise<void> {
  if (request.watch) {
    // Every save would wear the flash memory, and replace the slot with an untried program.
    const other = request.each ? "--each" : request.save !== undefined ? "--save" : argument === "-" ? "-" : undefined;
    if (other) throw callFailure(serialMessages["flags-conflict"]("--watch", other));
    const { watchAndFlash } = await import("./watch.ts");
    return watchAndFlash(argument, request);
  }
  const job = await Job.open(argument, request);
  if (request.each || (request.port ?? request.virtual ?? []).length > 1) return flashClassroom(job);

  const device = await chooseDevice(request, "flash");
  const talk = new Talk(request, true);
  let backup: string | undefined;
  const options = job.optionsFor(device, talk, (path) => {
    backup = path;
  });
  const confirmOverwrite = request.force ? options.confirmOverwrite : askToOverwrite;
  const outcome = await withPort(device, (port) => flash(port, { ...options, confirmOverwrite })).finally(() =>
    talk.progress.hide(),
  );
  printOne({ device, outcome, backup }, request);
  printWhatIsKept(request);
}
