/** A TypeScript program, known by what its debug build tells. */
import { debuggerMessages as say } from "../diagnostics/catalogue/debugger.ts";
import { callFailure, type Place } from "../diagnostics/diagnostic.ts";
import type { Board } from "../emulator/board.ts";
import { endProgram } from "../emulator/interpreter/statements/flow.ts";
import type { Machine, Task } from "../emulator/machine.ts";
import { failureOf } from "./checks.ts";
import type { Binding, Check, DebugBuild, Probe } from "./debug-build.ts";
import { type Call, Mirror } from "./mirror.ts";
import { UNUSED } from "./show.ts";
import { type Listener, nearest, type SourceLine, type StackFrame, type Subject } from "./subject.ts";
import { ValueReader } from "./values.ts";

/** Roughly how much faster machine code is than BASIC. */
const NATIVE_HASTE = 2048;

const isBefore = (a: Place, b: Place): boolean => (a.line - b.line || a.column - b.column) <= 0;

function* finish(machine: Machine, words: string): Task {
  yield "limit";
  machine.print(words);
  endProgram(machine);
}

export class TypeScriptSubject implements Subject {
  readonly #mirror: Mirror;
  /** Each line's mistakes are told once, and only the first overflow of all. */
  readonly #found = new Set<string>();
  /** The count of statements when each began. */
  readonly #nativeCalls: number[] = [];

  constructor(
    private readonly board: Board,
    private readonly build: DebugBuild,
    private readonly listener: Listener,
  ) {
    this.#mirror = new Mirror(build);
    const { real, program, limits } = build;
    board.standIn(real, { program, limits, onProbe: (number, values, machine) => this.#hear(number, values, machine) });
  }

  get calls(): readonly Call[] {
    return this.#mirror.calls;
  }

  #hear(number: number, values: readonly number[], machine: Machine): Task | undefined {
    const probe = this.build.probes[number] as Probe;
    if (probe.kind === "check") return this.#check(probe, values, machine);
    if (probe.kind === "native") this.#hurry(probe.enters, machine);
    const call = this.calls.at(-1);
    if (probe.kind === "step" && call) {
      call.scope = probe.scope;
      this.listener.reach(probe.place, call, probe.pauses);
    } else this.#mirror.hear(probe, values);
    if (probe.kind === "leave") this.listener.leave();
    return undefined;
  }

  /** Machine code takes little time, and counts as no statement. */
  #hurry(enters: boolean, { clock, persistent }: Machine): void {
    if (clock.haste === 1) this.#nativeCalls.length = 0;
    if (enters) this.#nativeCalls.push(persistent.statements);
    else persistent.statements = this.#nativeCalls.pop() ?? persistent.statements;
    clock.setHaste(this.#nativeCalls.length > 0 ? NATIVE_HASTE : 1);
  }

  #check(check: Check, values: readonly number[], machine: Machine): Task | undefined {
    const isOverflow = check.what === "overflow";
    const message = isOverflow && this.#found.has(check.what) ? undefined : failureOf(check, values);
    if (!message) return undefined;
    const place = (check.isShared && this.calls.at(-1)?.at) || check.place;
    const key = isOverflow ? check.what : [check.what, place.file, place.line].join();
    if (!this.#found.has(key)) this.listener.find({ severity: isOverflow ? "note" : "warning", message, place });
    this.#found.add(key);
    // Running out of room is in every build, and ends the program by itself.
    const traps = this.build.checked && !isOverflow && check.what !== "room";
    return traps ? finish(machine, `${check.trap}, line ${place.line}\n`) : undefined;
  }

  /** Innermost first. A function that only supplies another's defaults has reached no statement. */
  get #shown(): Call[] {
    return this.calls.filter(({ at }) => at).reverse();
  }

  stack(): StackFrame[] {
    return this.#shown.map(({ routine, at }) => ({
      name: this.build.routines[routine]?.name ?? "",
      place: at as Place,
    }));
  }

  variables(frame: number): ReturnType<Subject["variables"]> {
    const { build, board } = this;
    const call = this.#shown[frame];
    if (!call?.at) return [];
    const { at } = call;
    const reader = new ValueReader(build, this.#mirror, this.calls.indexOf(call), (address) => board.peek(address));
    const own = build.scopes[call.scope as number];
    const top = board.state === "ready" ? undefined : this.calls[0]?.at;
    const seen: Binding[] = [];
    for (let scope = own; scope; scope = build.scopes[scope.outer ?? -1]) {
      const isInSight = ({ range, declared }: Binding): boolean =>
        range
          ? declared.file === at.file &&
            (scope === own ? !isBefore(at, declared) : isBefore(range.from, at)) &&
            isBefore(at, range.to)
          : declared.file !== top?.file || !isBefore(top, declared);
      const rank = ({ range, declared }: Binding): number => (range ? 0 : declared.file === at.file ? 1 : 2);
      seen.push(
        ...scope.bindings
          .filter(isInSight)
          .reverse()
          .sort((a, b) => rank(a) - rank(b)),
      );
    }
    return seen
      .filter(({ name }, index) => seen.findIndex((inner) => inner.name === name) === index)
      .map(({ name, range, isConstant, view }) => ({
        name,
        kind: range ? "local" : isConstant ? "constant" : "module",
        read: () => (view ? reader.read(view) : UNUSED),
      }));
  }

  lookUp(name: string, frame: number): unknown {
    const variable = this.variables(frame).find((each) => each.name === name);
    if (variable) return variable.read();
    const { declared } = this.requireName(name, frame);
    throw callFailure(
      this.calls.length === 0 ? say["not-started"]() : say["out-of-scope"](name, declared.file, declared.line),
    );
  }

  requireName(name: string, frame = 0): Binding {
    const binding = this.build.scopes.flatMap(({ bindings }) => bindings).find((each) => each.name === name);
    if (binding) return binding;
    const seen = this.variables(frame).map((each) => each.name);
    throw callFailure(say["no-such-variable"](name, seen.reverse().join(", ")));
  }

  resolve(named: string | undefined, where: number | string): SourceLine[] {
    const { files, probes, routines } = this.build;
    const paths = [...files.keys()];
    const tail = `/${named?.replaceAll("\\", "/").replace(/^\.\//, "")}`;
    const file =
      named === undefined ? paths[0] : paths.find((path) => `/${path}`.endsWith(tail) || tail.endsWith(`/${path}`));
    if (file === undefined) throw callFailure(say["no-such-file"](named ?? "", paths.join(", ")));
    const steps = probes.flatMap((probe) => (probe.kind === "step" ? probe.place : []));
    const lines = steps.filter((step) => step.file === file).map(({ line }) => line);
    if (lines.includes(where as number)) return [{ file, line: where as number }];
    const isMeant = ({ name, place }: (typeof routines)[number]): boolean =>
      (name === where && (named === undefined || place.file === file)) || (place.line === where && place.file === file);
    const firsts = routines
      .slice(1)
      .filter(isMeant)
      .flatMap(({ place }) => {
        const later = steps.filter((step) => step.file === place.file && isBefore(place, step));
        return later.length > 0
          ? { file: place.file, line: Math.min(...later.map(({ line }) => line)), isEntry: true }
          : [];
      });
    if (firsts.length > 0) return firsts;
    if (typeof where === "number") throw callFailure(say["no-statement-there"](file, where, nearest(lines, where)));
    const names = new Set(routines.map(({ name }) => name).filter((name) => !name.startsWith("(")));
    throw callFailure(say["no-such-function"](where, [...names].join(", ")));
  }

  linesOf(file: string): Map<number, string> {
    return new Map(
      (this.build.files.get(file) ?? "").split(/\r\n|[\r\n\u2028\u2029]/).map((text, at) => [at + 1, text]),
    );
  }
}
