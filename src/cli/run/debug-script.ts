/** The debugger with its commands from a pipe, a line each. */
import { createInterface } from "node:readline";
import { Failure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { printDiagnostics } from "../console.ts";
import { type DebugCommands, splitCommand } from "./debug-commands.ts";
import type { Limits } from "./serial-text.ts";

const RUNNING = ["continue", "step", "next", "out", "run"];
/** At the top of a script, these come before the program starts. */
const PREPARING = ["break", "type", "help"];

export async function runScript(commands: DebugCommands, limits: Limits, print: (row: string) => void): Promise<void> {
  const { board, engine } = commands;
  const printRows = (rows: readonly string[]): void => {
    for (const row of rows) print(printable(row));
  };
  let hasStarted = false;
  const run = (): void => {
    hasStarted = true;
    board.run({
      maxStatements: limits.maxStatements - board.statements,
      maxSeconds: limits.maxSeconds - board.seconds,
    });
    const { message, reason } = engine.stop ?? {};
    if (message && reason !== "mistake") printDiagnostics([{ severity: "warning", message }]);
    printRows([commands.status, ...(board.state === "ready" ? [] : commands.sourceRows(1))]);
  };
  const lines = createInterface({ input: process.stdin });
  for await (const line of lines) {
    const [name] = splitCommand(line);
    if (name === "" || name.startsWith("#")) continue;
    if (!hasStarted && !PREPARING.includes(name)) run();
    try {
      printRows(commands.execute(line));
      if (RUNNING.includes(name)) run();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      printDiagnostics(error.diagnostics);
      process.exitCode = 2;
    }
    if (commands.hasQuit) break;
  }
  process.stdin.destroy();
  if (!hasStarted) run();
}
