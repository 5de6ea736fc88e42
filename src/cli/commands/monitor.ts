import type { Command } from "commander";
import { monitorHelp as help } from "../../diagnostics/catalogue/help.ts";
import { say } from "../console.ts";
import { addExamples } from "../options.ts";
import type { MonitorRequest } from "../serial/monitor.ts";
import { addPortOptions } from "../serial/options.ts";

export function define(command: Command): void {
  addPortOptions(command)
    .description(say(help.about))
    .option("--no-echo", say(help.noEcho))
    .action(async (request: MonitorRequest) => {
      const { monitorBoard } = await import("../serial/monitor.ts");
      await monitorBoard(request);
    });
  addExamples(command, ["monitor", "monitor --port /dev/ttyUSB0", "monitor --virtual 1.4"]);
}
