/** The debugger beside the board's screen: the source, the variables, the latest answer and a prompt. */
import { createInterface, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { debuggerWords as words } from "../../diagnostics/catalogue/debugger.ts";
import { Failure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { displayWidth, printable } from "../../diagnostics/render.ts";
import { say } from "../console.ts";
import { type DebugCommands, splitCommand } from "./debug-commands.ts";
import type { PanelRow } from "./terminal-panel.ts";
import type { Pane } from "./terminal-view.ts";

const PROMPT = "> ";
/** An empty line repeats these. */
const STEPS = ["continue", "step", "next", "out"];

function wrapped(row: string, columns: number): string[] {
  const rows = [""];
  for (const piece of printable(row).match(/[!-~]{1,20}|./gu) ?? []) {
    if (displayWidth(rows.at(-1) + piece) > columns) rows.push("  ");
    rows[rows.length - 1] += piece;
  }
  return rows;
}

const rowsOf = ({ text, advice }: Message): string[] => [text, advice].flatMap((it) => (it ? say(it) : []));

export class DebugPane implements Pane {
  /** Node's line editor, with its history, which draws nowhere. */
  readonly #editor = createInterface({ input: new PassThrough(), output: new PassThrough().resume(), terminal: true });
  #answer: string[] = [];
  #repeated = "";
  #wasRunning = false;

  constructor(readonly commands: DebugCommands) {
    this.#editor.on("line", (line) => this.#enter(line.trim() || this.#repeated));
  }

  tell(message: Message): void {
    this.#answer = rowsOf(message);
  }

  /** True if the key was the debugger's. */
  take(key: Key): boolean {
    const { engine } = this.commands;
    if (key.ctrl && key.name === "c") return false;
    if (key.ctrl && key.name === "p") engine.stop ? this.#enter("continue") : engine.pause();
    else if (!engine.stop) return false;
    // These would close the editor, or suspend us with the terminal still raw.
    else if (!key.ctrl || !["d", "z"].includes(key.name ?? "")) this.#editor.write(key.sequence, key);
    return true;
  }

  #enter(line: string): void {
    if (!line) return;
    const isStep = STEPS.includes(splitCommand(line)[0]);
    if (isStep) this.#repeated = line;
    try {
      this.#answer = this.commands.execute(line);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.#answer = error.diagnostics.flatMap(({ message }) => rowsOf(message));
    }
    this.#wasRunning &&= this.commands.board.state !== "ready";
  }

  draw(columns: number, height: number, hardware: readonly PanelRow[]): ReturnType<Pane["draw"]> {
    const { commands } = this;
    const { board, engine } = commands;
    // The variables outlast the program, and that is often when they are wanted.
    if (this.#wasRunning && board.state === "ready") engine.pause();
    this.#wasRunning = board.state !== "ready";
    commands.width = columns;
    const { stop } = engine;
    const rule = "-".repeat(columns);
    const said = this.#answer.length === 0 && stop?.message ? rowsOf(stop.message) : this.#answer;
    const answer = said.flatMap((row) => wrapped(row, columns)).slice(0, height - 3);
    const free = Math.max(0, height - 5 - answer.length - hardware.length);
    const variables = commands.variableRows().slice(0, stop ? free >> 1 : free);
    const source = stop ? commands.sourceRows(free - variables.length) : [];
    const top = [
      printable(commands.status),
      ...hardware,
      rule,
      ...[...source, ...(stop ? [rule] : []), ...variables].map(printable),
    ];
    const { line, cursor } = this.#editor;
    const start = Math.max(0, cursor - columns + PROMPT.length + 1);
    const bottom = [
      rule,
      ...answer,
      stop ? PROMPT + printable(line.slice(start) || say(words.promptHint)) : say(words.runningHint),
    ];
    const rows = [...Array.from({ length: height - bottom.length }, (_, row) => top[row] ?? ""), ...bottom];
    return { rows, caret: stop && PROMPT.length + displayWidth(line.slice(start, cursor)) };
  }
}
