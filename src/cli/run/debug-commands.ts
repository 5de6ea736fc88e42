/** The debugger's commands, which are the same in a terminal and from a pipe. */
import { basename, resolve } from "node:path";
import type { Breakpoint, Debugger, Step } from "../../debugger/debugger.ts";
import { show } from "../../debugger/show.ts";
import type { SourceLine } from "../../debugger/subject.ts";
import { debuggerMessages as messages, debuggerWords as words } from "../../diagnostics/catalogue/debugger.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import type { Board } from "../../emulator/board.ts";
import { Control } from "../../firmware/charset.ts";
import { foldLine } from "../../listing/fold.ts";
import { say } from "../console.ts";
import { loadProgram, type Opened } from "./programs.ts";

const KEYS: Readonly<Record<string, number>> = {
  enter: Control.NewLine,
  left: Control.Left,
  right: Control.Right,
  up: Control.Up,
  down: Control.Down,
  space: 0x20,
  escape: Control.Escape,
};

const SHORT: Readonly<Record<string, string>> = {
  b: "break",
  d: "delete",
  c: "continue",
  s: "step",
  n: "next",
  o: "out",
  finish: "out",
  p: "print",
  v: "vars",
  bt: "stack",
  f: "frame",
  l: "list",
  q: "quit",
  h: "help",
  "?": "help",
};

const LIST_ROWS = 11;

/** The command's full name, and the rest of the line. */
export function splitCommand(line: string): [name: string, rest: string] {
  const [, word = "", rest = ""] = /^\s*(\S*)\s*(.*?)\s*$/s.exec(line) ?? [];
  return [Object.hasOwn(SHORT, word) ? (SHORT[word] as string) : word, rest];
}

export class DebugCommands {
  /** The frame of the stack that `print`, `vars` and `list` look at. */
  frame = 0;
  hasQuit = false;
  /** The columns that a value may take before it is spread over rows. */
  width = 80;
  readonly #numbered = new Map<number, Breakpoint>();
  #made = 0;

  constructor(
    readonly board: Board,
    readonly engine: Debugger,
    private readonly programs: readonly Opened[],
  ) {}

  readonly #commands: Readonly<Record<string, (rest: string) => string[]>> = {
    break: (rest) => (rest ? [this.addBreakpoint(rest)] : [...this.#numbered].map((each) => this.#describe(...each))),
    delete: (rest) => this.#delete(rest),
    continue: () => this.#resume(),
    step: () => this.#resume("in"),
    next: () => this.#resume("over"),
    out: () => this.#resume("out"),
    print: (rest) => `${rest} = ${show(this.engine.evaluate(rest, this.frame), this.width)}`.split("\n"),
    vars: () => this.variableRows(),
    stack: () =>
      this.engine.stack().map((_, frame) => `${frame === this.frame ? ">" : " "}${frame} ${this.placeOf(frame)}`),
    frame: (rest) => this.#choose(rest),
    list: () => this.sourceRows(LIST_ROWS),
    type: (rest) => this.#type(rest),
    screen: () => this.board.text,
    run: () => this.#restart(),
    help: () => say(words.help).split("\n"),
    quit: () => {
      this.hasQuit = true;
      return [];
    },
  };

  /** Gives the rows of the answer, or throws a Failure. Whoever calls runs the board afterwards. */
  execute(line: string): string[] {
    const [name, rest] = splitCommand(line);
    if (Object.hasOwn(this.#commands, name)) return this.#commands[name]?.(rest) ?? [];
    throw callFailure(messages["no-such-command"](name));
  }

  /** `[FILE:]LINE` or `[FILE:]FUNCTION`, and perhaps `if CONDITION`. */
  addBreakpoint(text: string): string {
    const [, named, where, condition] = /^(?:(.+?):)?([^\s:]+)(?:\s+if\s+(.+))?$/s.exec(text.trim()) ?? [];
    if (where === undefined) throw callFailure(messages["bad-breakpoint"](text));
    const breakpoint = this.engine.addBreakpoint(/^\d+$/.test(where) ? Number(where) : where, {
      file: named && this.#fileOf(named),
      condition,
    });
    this.#numbered.set(++this.#made, breakpoint);
    return this.#describe(this.#made, breakpoint);
  }

  /** The engine knows listings by their slots. */
  #fileOf(named: string): string {
    const listings = this.programs[0]?.debugBuild ? [] : this.programs;
    const listing = listings.find(({ path }) => resolve(path) === resolve(named) || basename(path) === named);
    return listing ? String(listing.slot ?? listing.parts[0]?.slot ?? "") : named;
  }

  #spell({ file, line }: SourceLine): string {
    return file === "" ? `${line}` : `${basename(file)}:${line}`;
  }

  #describe(number: number, { lines, condition }: Breakpoint): string {
    const where = [...new Set(lines.map((line) => this.#spell(line)))].join(", ");
    return say(words.breakpoint(number, condition ? `${where} if ${condition}` : where));
  }

  #delete(rest: string): string[] {
    if (rest && !this.#numbered.has(Number(rest))) throw callFailure(messages["no-such-breakpoint"](rest));
    for (const [number, breakpoint] of this.#numbered) {
      if (rest && number !== Number(rest)) continue;
      this.engine.removeBreakpoint(breakpoint);
      this.#numbered.delete(number);
    }
    return [];
  }

  #resume(how?: Step): string[] {
    this.frame = 0;
    this.engine.resume(how);
    return [];
  }

  #restart(): string[] {
    if (this.board.state !== "ready") this.board.press(Control.Escape);
    this.#resume();
    this.board.run({ maxSeconds: 1 });
    const [main] = this.programs;
    if (main) loadProgram(this.board, main);
    this.board.type("RUN\n");
    return this.#resume(this.#numbered.size > 0 ? undefined : "in");
  }

  #choose(rest: string): string[] {
    const depth = this.engine.stack().length;
    if (!/^\d+$/.test(rest) || Number(rest) >= depth) throw callFailure(messages["no-such-frame"](rest, depth - 1));
    this.frame = Number(rest);
    return [this.placeOf(this.frame)];
  }

  #type(text: string): string[] {
    const { bytes, doubts } = foldLine(text, "unicode");
    const keys = bytes.replace(/<(\w+)>/g, (_, name: string) => {
      if (!Object.hasOwn(KEYS, name)) throw callFailure(messages["no-such-key"](name, Object.keys(KEYS).join("> <")));
      return String.fromCharCode(KEYS[name] as number);
    });
    if (doubts.some(({ kind }) => kind === "unknown"))
      throw callFailure(messages["no-such-key"](text, Object.keys(KEYS).join("> <")));
    this.board.type(keys);
    return [];
  }

  placeOf(frame: number): string {
    const found = this.engine.stack()[frame];
    return found ? `${this.#spell(found.place)} ${found.name}`.trim() : "";
  }

  /** Why the board is not running on, and where. */
  get status(): string {
    const { board, engine } = this;
    const reason = board.state === "ready" ? (board.error ? "error" : "ended") : (engine.stop?.reason ?? board.state);
    const place = reason === "ended" || reason === "running" ? "" : this.placeOf(0);
    return [reason === "error" ? board.error?.text : say(words.states[reason]), place].filter(Boolean).join(": ");
  }

  variableRows(): string[] {
    const variables = this.engine.variables(this.frame).filter(({ kind }) => kind !== "constant");
    const localsFirst = variables.sort((a, b) => Number(b.kind === "local") - Number(a.kind === "local"));
    return localsFirst.map(({ name, value }) => `${name} = ${show(value)}`);
  }

  /** The lines around the frame's own, which has a `>`. A breakpoint has a `*`. */
  sourceRows(count: number): string[] {
    const place = this.engine.stack()[this.frame]?.place;
    if (!place) return [];
    const lines = [...this.engine.linesOf(place.file)];
    const middle = lines.findIndex(([number]) => number === place.line);
    const shown = lines.slice(Math.max(0, Math.min(middle - (count >> 1), lines.length - count))).slice(0, count);
    const indent = Math.min(...shown.map(([, text]) => (text.trim() ? text.search(/\S/) : Infinity)));
    const marked = this.engine.breakpoints.flatMap((it) => it.lines).filter(({ file }) => file === place.file);
    const digits = `${shown.at(-1)?.[0]}`.length;
    return shown.map(([number, text]) => {
      const marks = (marked.some(({ line }) => line === number) ? "*" : " ") + (number === place.line ? ">" : " ");
      const label = this.programs[0]?.debugBuild ? `${number}`.padStart(digits) : "";
      return `${marks}${label} ${text.slice(indent).replaceAll("\t", "  ")}`.trimEnd();
    });
  }
}
