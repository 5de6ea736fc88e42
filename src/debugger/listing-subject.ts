/** A listing, known by the board's own memory. Its files are the slots. */
import { fromImage, listedLine } from "../basic/program.ts";
import { debuggerMessages as say } from "../diagnostics/catalogue/debugger.ts";
import { callFailure, type Place } from "../diagnostics/diagnostic.ts";
import type { Board } from "../emulator/board.ts";
import type { Machine } from "../emulator/machine.ts";
import { toUnicode } from "../firmware/charset.ts";
import { VARIABLE_NAMES } from "../firmware/memory.ts";
import { type Activation, type Listener, nearest, type SourceLine, type StackFrame, type Subject } from "./subject.ts";

export class ListingSubject implements Subject {
  readonly calls: Activation[] = [];
  /** The file of the program in memory. */
  #file = "";

  constructor(
    private readonly board: Board,
    listener: Listener,
  ) {
    board.watchStatements((machine) => {
      const place = this.#placeOf(machine);
      if (!place) this.calls.length = 0;
      else listener.reach(place, this.#callAt(machine.returns.length));
    });
  }

  #callAt(depth: number): Activation {
    this.calls.length = depth + 1;
    this.calls[depth] ??= {};
    return this.calls[depth];
  }

  #placeOf({ program, statementStart, loadedSlot }: Machine): Place | undefined {
    const found = program.placeOf(statementStart);
    this.#file = String(loadedSlot ?? "");
    return found && { file: this.#file, line: found.line, column: found.offset + 1, length: 1, lineText: "" };
  }

  stack(): StackFrame[] {
    const places = this.calls.flatMap(({ at }) => at ?? []).reverse();
    return places.map((at) => {
      const lineText = this.linesOf(at.file).get(at.line) ?? "";
      return { name: "", place: { ...at, column: at.column + `${at.line} `.length, lineText } };
    });
  }

  variables(): ReturnType<Subject["variables"]> {
    const used = [...VARIABLE_NAMES].filter((name) => this.lookUp(name) !== 0);
    const read = (): number[] => {
      const cells = this.lookUp("") as number[];
      return cells.slice(0, cells.findLastIndex(Boolean) + 1);
    };
    const letters = used.map((name) => ({ name, kind: "module" as const, read: () => this.lookUp(name) }));
    return [...letters, { name: "[]", kind: "module" as const, read }].reverse();
  }

  lookUp(name: string): unknown {
    const { board } = this;
    if (name === "") return Array.from({ length: board.firmware.limits.arrayCells }, (_, cell) => board.variable(cell));
    if (/^[a-z]$/i.test(name)) return board.variable(name);
    throw callFailure(say["no-such-variable"](name, "A-Z, [0]"));
  }

  requireName(name: string): void {
    this.lookUp(name);
  }

  /** A file means each place that holds its program. A line of no file is that line of any program. */
  resolve(file: string | undefined, where: number | string): SourceLine[] {
    const filled = this.board.slotNumbers.filter((slot) => this.board.slot(slot)).map(String);
    if (file !== undefined && file !== "" && !filled.includes(file))
      throw callFailure(say["no-such-file"](file, filled.join(", ") || "-"));
    const isSame = (slot: string): boolean => `${[...this.linesOf(slot)]}` === `${[...this.linesOf(file ?? slot)]}`;
    const files = ["", ...filled].filter(isSame);
    const label = new RegExp(`^\\d+ +${String(where).replace(/\W/g, "\\$&")}(?![^ :])`, "i");
    const lines = files.flatMap((each) => [...this.linesOf(each)].map(([line, text]) => ({ file: each, line, text })));
    const running = lines.filter(({ text }) => !/^\d+ +'/.test(text));
    const found = running.filter(({ line, text }) => line === where || (/^@/.test(`${where}`) && label.test(text)));
    if (found.length > 0) return found;
    const near =
      typeof where === "number"
        ? nearest(
            running.map(({ line }) => line),
            where,
          )
        : "";
    throw callFailure(say["no-statement-there"]("BASIC", where, near));
  }

  linesOf(file: string): Map<number, string> {
    const { board } = this;
    const image = file === this.#file || file === "" ? board.image : board.slot(Number(file));
    const lines = (image && fromImage(image, board.firmware.platform)?.lines) ?? [];
    return new Map(lines.map((line) => [line.number, toUnicode(listedLine(line))]));
  }
}
