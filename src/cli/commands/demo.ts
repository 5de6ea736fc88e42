import type { Command } from "commander";
import { say } from "../console.ts";
import { addExamples } from "../options.ts";

export function define(command: Command): void {
  command
    .description(
      say({
        en: "Build the games into out/, and send one to a virtual board",
        ja: "ゲームを out/ にビルドして、仮想の本体に送ってみる",
      }),
    )
    .action(async () => {
      const { showDemo } = await import("../demo/demo.ts");
      await showDemo();
    });
  addExamples(command, ["demo", "demo --lang ja"]);
}
