import type { Command } from "commander";
import { say } from "../console.ts";
import { addExamples } from "../options.ts";
import type { MonitorRequest } from "../serial/monitor.ts";
import { addPortOptions } from "../serial/options.ts";

export function define(command: Command): void {
  addPortOptions(command)
    .description(say({ en: "Type to a board and see what it prints", ja: "本体にキー入力を送り、出力を表示する" }))
    .option(
      "--no-echo",
      say({
        en: "do not show your own keys, for a board that echoes them",
        ja: "打ったキーを表示しない (本体がエコーする場合に)",
      }),
    )
    .action(async (request: MonitorRequest) => {
      const { monitorBoard } = await import("../serial/monitor.ts");
      await monitorBoard(request);
    });
  addExamples(command, ["monitor", "monitor --port /dev/ttyUSB0", "monitor --virtual 1.4"]);
}
