import type { Command } from "commander";
import { demoHelp as help } from "../../diagnostics/catalogue/help.ts";
import { say } from "../console.ts";
import { addExamples } from "../options.ts";

export function define(command: Command): void {
  command.description(say(help.about)).action(async () => {
    const { showDemo } = await import("../demo/demo.ts");
    await showDemo();
  });
  addExamples(command, ["demo", "demo --lang ja"]);
}
