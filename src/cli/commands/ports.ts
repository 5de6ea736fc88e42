import type { Command } from "commander";
import { say } from "../console.ts";
import { addExamples } from "../options.ts";

export function define(command: Command): void {
  command
    .description(
      say({
        en: "List the serial ports, and mark the likely adapters",
        ja: "シリアルポートを一覧し、本体がつながっていそうなものに印を付ける",
      }),
    )
    .option("--json", say({ en: "print the list as JSON", ja: "一覧を JSON で出力する" }))
    .action(async ({ json }: { json?: boolean }) => {
      const { printPorts } = await import("../serial/ports.ts");
      await printPorts(json ?? false);
    });
  addExamples(command, ["ports", "ports --json"]);
}
