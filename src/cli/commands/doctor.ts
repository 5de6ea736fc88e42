import type { Command } from "commander";
import { doctorHelp as help } from "../../diagnostics/catalogue/doctor.ts";
import { flashHelp, pullHelp } from "../../diagnostics/catalogue/help.ts";
import { say } from "../console.ts";
import { addExamples, targetOption } from "../options.ts";
import type { DoctorRequest } from "../serial/doctor.ts";
import { addBackupOptions, addPortOptions } from "../serial/options.ts";

export function define(command: Command): void {
  addPortOptions(command)
    .description(say(help.about))
    .option("-o, --out <file>", say(help.out))
    .option("--risky", say(help.risky))
    .option("--json", say(flashHelp.json))
    .addOption(targetOption(say(pullHelp.target)))
    .action(async (request: DoctorRequest) => {
      const { examineBoard } = await import("../serial/doctor.ts");
      process.exitCode = await examineBoard(request);
    });
  addBackupOptions(command);
  addExamples(command, ["doctor", "doctor --port COM3 --risky", "doctor --virtual 1.4"]);
}
