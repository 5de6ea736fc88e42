/**
 * The debugger behind the terminal, the library and the page. It never runs the board: whoever does goes on as before,
 * and while `stop` is set, the board stands still and no time passes for it.
 */
import { type Diagnostic, Failure, type Place } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import type { Board } from "../emulator/board.ts";
import type { DebugBuild } from "./debug-build.ts";
import { type Expression, parseExpression } from "./expression.ts";
import { ListingSubject } from "./listing-subject.ts";
import { Opaque, UNSET } from "./show.ts";
import type { Activation, Listener, SourceLine, StackFrame, Subject, Variable } from "./subject.ts";
import { TypeScriptSubject } from "./typescript-subject.ts";

export type Step = "in" | "over" | "out";

export interface Stop {
  readonly reason: "breakpoint" | "debugger" | "step" | "pause" | "mistake";
  /** The mistake, or why a breakpoint's condition has no answer. */
  readonly message?: Message;
}

export interface Breakpoint {
  readonly lines: readonly SourceLine[];
  readonly condition?: string;
}

export interface DebuggerOptions {
  /** Off, `debugger` statements and mistakes do not stop the program. On by default. */
  readonly stops?: boolean;
  /** Hears of the first overflow, as a note, and of each line's first mistake, as a warning. */
  readonly onFinding?: (finding: Diagnostic) => void;
}

export class Debugger {
  /** Why the board stands still, if it does. */
  stop: Stop | undefined;
  readonly #board: Board;
  readonly #subject: Subject;
  readonly #breakpoints = new Map<Breakpoint, Expression | undefined>();
  #stepping:
    | { readonly how: Step; readonly call?: Activation; readonly line?: number; readonly depth: number }
    | undefined;

  /**
   * For TypeScript, make the board with `debug: true` and load the real build after this. Without a
   * build, it debugs whatever listing the board runs.
   */
  constructor(board: Board, build?: DebugBuild, { stops = true, onFinding }: DebuggerOptions = {}) {
    const listener: Listener = {
      reach: (place, call, pauses) => this.#reach(place, call, stops && pauses === true),
      leave: () => {
        const isOut = this.#stepping?.how === "out" && this.#subject.calls.length < this.#stepping.depth;
        if (isOut && this.#subject.calls.at(-1)?.at) this.#hold({ reason: "step" });
      },
      find: (finding) => {
        onFinding?.(finding);
        if (stops && finding.severity !== "note") this.#hold({ reason: "mistake", message: finding.message });
      },
    };
    this.#board = board;
    this.#subject = build ? new TypeScriptSubject(board, build, listener) : new ListingSubject(board, listener);
  }

  get breakpoints(): Breakpoint[] {
    return [...this.#breakpoints.keys()];
  }

  /** At a line, a function or a listing's label. The file is the entry by default. Throws a Failure that says why not. */
  addBreakpoint(where: number | string, { file, condition }: { file?: string; condition?: string } = {}): Breakpoint {
    const breakpoint = { lines: this.#subject.resolve(file, where), condition };
    this.#breakpoints.set(
      breakpoint,
      condition === undefined ? undefined : parseExpression(condition, (name) => this.#subject.requireName(name)),
    );
    return breakpoint;
  }

  removeBreakpoint(breakpoint: Breakpoint): void {
    this.#breakpoints.delete(breakpoint);
  }

  pause(): void {
    this.#hold({ reason: "pause" });
  }

  /** Lets the board go on, for a step or until something stops it. Before RUN, a step in stops at the first statement. */
  resume(how?: Step): void {
    const { calls } = this.#subject;
    const call = calls.at(-1);
    this.#stepping = how && { how, call, line: call?.at?.line, depth: call ? calls.length : Infinity };
    this.stop = undefined;
    this.#board.isHeld = false;
  }

  /** Innermost first. After the program has ended, as it was then. */
  stack(): StackFrame[] {
    return this.#subject.stack();
  }

  /** All that a frame of the stack can see and that have values, in the order in which they are declared. */
  variables(frame = 0): Variable[] {
    const seen = this.#subject.variables(frame).reverse();
    return seen.map(({ name, kind, read }) => ({ name, kind, value: read() })).filter(({ value }) => value !== UNSET);
  }

  /** Such as `lives` or `rows[y + 1].length`. "any" is the innermost frame that sees a name. Throws a Failure that says why not. */
  evaluate(expression: string, frame: number | "any" = 0): unknown {
    const subject = this.#subject;
    const seeing = (name: string): number =>
      subject.stack().findIndex((_, at) => subject.variables(at).some((variable) => variable.name === name));
    return parseExpression(expression)((name) =>
      subject.lookUp(name, frame === "any" ? Math.max(0, seeing(name)) : frame),
    );
  }

  linesOf(file: string): Map<number, string> {
    return this.#subject.linesOf(file);
  }

  #hold(stop: Stop): void {
    this.stop = stop;
    this.#stepping = undefined;
    Object.assign(this.#subject.calls.at(-1) ?? {}, { hasStopped: true });
    this.#board.isHeld = true;
  }

  #reach(place: Place, call: Activation, pauses: boolean): void {
    const before = call.at;
    call.at = place;
    // A line is entered from another, or by looping back on itself. A breakpoint stops it once each time.
    if (before?.line !== place.line || before.column >= place.column) call.hasStopped = false;
    if (pauses) this.#hold({ reason: "debugger" });
    else if (!call.hasStopped) this.#tryBreakpoints(place, !before);
    const stepping = this.#stepping;
    if (!stepping || (call === stepping.call && place.line === stepping.line)) return;
    const deeper = this.#subject.calls.length - stepping.depth;
    if (stepping.how === "in" || deeper < (stepping.how === "over" ? 1 : 0)) this.#hold({ reason: "step" });
  }

  #tryBreakpoints({ file, line }: Place, isFirst: boolean): void {
    for (const [{ lines }, condition] of this.#breakpoints) {
      if (!lines.some((each) => each.line === line && each.file === file && (isFirst || !each.isEntry))) continue;
      try {
        const holds = !condition || condition((name) => this.#subject.lookUp(name, 0));
        if (holds && !(holds instanceof Opaque)) this.#hold({ reason: "breakpoint" });
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const message = error.diagnostics[0]?.message;
        // A later statement of the line may have the variable in scope.
        if (message?.id !== "out-of-scope") this.#hold({ reason: "breakpoint", message });
      }
    }
  }
}
