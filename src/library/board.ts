// The emulator, typed down to the part that a test of a game needs and that we promise to keep.
import type { DebugBuild } from "../debugger/debug-build.ts";
import { Debugger } from "../debugger/debugger.ts";
import { Opaque } from "../debugger/show.ts";
import { debuggerMessages } from "../diagnostics/catalogue/debugger.ts";
import { callFailure, type Diagnostic, Failure } from "../diagnostics/diagnostic.ts";
import { Board as Emulator } from "../emulator/board.ts";

export interface BoardOptions {
  /** "1.0" to "1.6", "cake", or a release such as "1.2.1". The default is "1.4". */
  readonly firmware?: string;
  /** The same seed gives the same game. */
  readonly seed?: number;
  /** Stop a program that passes a safe limit or relies on a guess about the firmware. */
  readonly strict?: boolean;
  /** Let `variable` read a compiled program's variables by their TypeScript names. */
  readonly debug?: boolean;
}

type Actions = "run" | "runFor" | "press" | "hold" | "poke" | "takeSerial" | "attach";
type Output = "screen" | "text" | "pixels" | "serial" | "tone" | "pins";
type Insides = "state" | "error" | "peek" | "statements" | "seconds" | "slot" | "machineCode";

export interface Board extends Pick<Emulator, Actions | Output | Insides> {
  /** Puts a program or a memory image in place; or an outcome, with each of its parts in its slot. Type RUN to start it. */
  load(program: Parameters<Emulator["load"]>[0]): this;
  /** Fills a slot, as SAVE would. One from 100 brings an EEPROM with it. */
  setSlot(slot: number, program: Parameters<Emulator["setSlot"]>[1]): this;
  /** Sets an input such as "ana2" or "btn", now or at a later modelled time. */
  set(name: string, value: number, atSeconds?: number): this;
  /** Queues keys. Each is handed over when the board asks for one. */
  type(keys: string | Uint8Array): this;
  /** Sets the random state, as SRND does. */
  seed(seed: number): this;
  /** A letter of BASIC or a cell of its array. On a `debug` board, a TypeScript name or a part of one, as `rows[2].x`. */
  variable<Value = number>(name: string | number): Value;
}

/** @internal How to make the debug build of each program that the library has compiled. */
export const DEBUG_BUILDS = new WeakMap<object, () => DebugBuild>();

function debugBuildOf(program: object): DebugBuild | undefined {
  const build = DEBUG_BUILDS.get(program)?.();
  if (build) DEBUG_BUILDS.set(program, () => build);
  return build;
}

const HARMFUL = ["checked-index", "checked-address"];

class NamingBoard extends Emulator {
  readonly #debug: boolean;
  #program: object = {};
  #debugger: Debugger | undefined;
  /** Once the program has done what is undefined, any variable may have been overwritten. */
  #mistake: Diagnostic | undefined;

  constructor(options: BoardOptions = {}) {
    super(options);
    this.#debug = options.debug ?? false;
  }

  override load(what: Parameters<Emulator["load"]>[0]): this {
    const whole = Array.isArray(what) ? (what[0] ?? {}) : what;
    this.#program = whole.program ?? whole;
    const build = this.#debug ? debugBuildOf(this.#program) : undefined;
    const onFinding = (finding: Diagnostic): void => {
      if (!build?.checked && HARMFUL.includes(finding.message.id)) this.#mistake ??= { ...finding, severity: "error" };
    };
    this.#mistake = undefined;
    this.#debugger = build && new Debugger(this, build, { stops: false, onFinding });
    return super.load(what);
  }

  override variable<Value = number>(name: string | number): Value {
    if (typeof name === "string" && this.#debugger) {
      if (this.#mistake) throw new Failure([this.#mistake]);
      const value = this.#debugger.evaluate(name, "any");
      if (value instanceof Opaque) throw callFailure(debuggerMessages["value-not-known"](name, value.what));
      return value as Value;
    }
    // One letter is BASIC's, in either case, even where the source has such a name.
    if (typeof name === "string" && name.length > 1 && DEBUG_BUILDS.has(this.#program))
      throw callFailure(debuggerMessages["needs-debug-board"](name));
    return super.variable(name) as Value;
  }
}

/** An IchigoJam at its prompt, in modelled time. */
export const Board: new (options?: BoardOptions) => Board = NamingBoard;
