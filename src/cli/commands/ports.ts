import type { Command } from "commander";
import { portsHelp as help } from "../../diagnostics/catalogue/help.ts";
import { say } from "../console.ts";
import { addExamples } from "../options.ts";

export function define(command: Command): void {
  command
    .description(say(help.about))
    .option("--json", say(help.json))
    .action(async ({ json }: { json?: boolean }) => {
      const { printPorts } = await import("../serial/ports.ts");
      await printPorts(json ?? false);
    });
  addExamples(command, ["ports", "ports --json"]);
}
