/** Stops a program before each statement, as JavaScript and in the debugger, and compares every variable. */
import { inspect, isDeepStrictEqual } from "node:util";
import { buildForDebugging } from "../../src/compiler/debug/debug-build.ts";
import { Debugger } from "../../src/debugger/debugger.ts";
import { Opaque } from "../../src/debugger/show.ts";
import { Board } from "../../src/emulator/board.ts";
import { toUnicode } from "../../src/firmware/charset.ts";
import type { Firmware } from "../../src/firmware/firmware.ts";
import { NODE_HOST } from "../../src/source/compiler-host.ts";
import { build } from "./builds.ts";
import { compare, start } from "./on-board.ts";
import { ENTRY, reference } from "./reference/run.ts";
import { ts } from "./reference/syntax.ts";
import { watchDevices } from "./watch-devices.ts";
import type { World } from "./world.ts";

const MOST_STOPS = 300;
const UNKNOWN = Symbol("unknown");

/** Puts a statement before each of the source's own, on the same line. Nothing may come before `super`, or after a tag. */
function interleaved(source: string, statement: (line: number) => string): { text: string; names: Set<string> } {
  const file = ts.createSourceFile(ENTRY, source, ts.ScriptTarget.Latest, true);
  const [starts, names] = [[] as number[], new Set<string>()];
  const visit = (node: import("typescript").Node): void => {
    const isListed = node.parent && "statements" in node.parent && ts.isStatement(node);
    if (isListed && !ts.isImportDeclaration(node) && !/^\s*(super\b|\/\*\*)/.test(node.getFullText()))
      starts.push(node.getStart());
    const isNamed = ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node);
    if (isNamed && ts.isIdentifier(node.name) && node.name.text !== "this") names.add(node.name.text);
    node.forEachChild(visit);
  };
  visit(file);
  const insert = (text: string, at: number): string =>
    text.slice(0, at) + statement(file.getLineAndCharacterOfPosition(at).line + 1) + text.slice(at);
  return { text: starts.sort((a, b) => b - a).reduce(insert, source), names };
}

/** Without classes, functions, or fields that are private or undefined, which the two sides hold differently. */
function plain(value: unknown, depth = 0): unknown {
  if (typeof value === "function" || value instanceof Opaque || depth > 5) return UNKNOWN;
  if (typeof value === "string") return toUnicode(value);
  if (typeof value !== "object" || value === null) return typeof value === "number" ? value | 0 : value;
  if (Symbol.iterator in value) return Array.from(value as unknown[], (item) => plain(item, depth + 1));
  const fields = Object.entries(value).filter(([name, field]) => field !== undefined && !name.startsWith("#"));
  return Object.fromEntries(fields.map(([name, field]) => [name, plain(field, depth + 1)]));
}

/** The debugger may say that it does not know. */
function agrees(shown: unknown, real: unknown): boolean {
  if (shown === UNKNOWN || real === UNKNOWN) return true;
  if (typeof shown !== "object" || typeof real !== "object" || !shown || !real) return isDeepStrictEqual(shown, real);
  const keys = [...Object.keys(shown), ...Object.keys(real).filter((key) => Object(real)[key] !== UNKNOWN)];
  return keys.every((key) => agrees(Object(shown)[key], Object(real)[key]));
}

export interface Debugged {
  readonly faults: string[];
  /** Values that were the same on both sides, and those that the debugger did not know. */
  readonly compared: number;
  readonly unknown: number;
}

export function debugged(source: string, world: World, target: Firmware, search = true): Debugged {
  const stops: { line: number; values: Map<string, unknown> }[] = [];
  const names = [...interleaved(source, () => "").names];
  const seeing = interleaved(source, (line) => `$see(${line}, [${names.map((name) => `() => ${name}`)}]);`);
  const entryOf = (read: () => unknown, at: number): [string, unknown] => {
    try {
      return [names[at], plain(read())];
    } catch (error) {
      return [names[at], String(error)];
    }
  };
  Object(globalThis).$see = (line: number, readers: (() => unknown)[]): void => {
    if (stops.length < MOST_STOPS) stops.push({ line, values: new Map(readers.map(entryOf)) });
  };
  // A name that is out of scope throws, and its call then stays on the count.
  reference({ [ENTRY]: seeing.text })(world, { steps: 1_000_000, calls: Infinity });
  const expected = reference({ [ENTRY]: source })(world);

  const { text } = interleaved(source, () => "debugger;");
  const real = build({ [ENTRY]: text }, { target, search });
  const sources = { entry: ENTRY, read: (path: string) => (path === ENTRY ? text : undefined) };
  const probed = structuredClone(buildForDebugging(NODE_HOST, sources, real, { target, checked: true }));
  const attach = (stops: boolean): [Board, Debugger] => {
    const board = new Board({ firmware: target, debug: true, strict: true });
    const engine = new Debugger(board, probed, { stops });
    return [board.load(real), engine];
  };
  const wrong = compare(attach(false)[0], world, expected);
  const faults = wrong && !wrong.isOutOfRoom ? [wrong.text] : [];

  const [board, engine] = attach(true);
  const answers = [...expected.answers];
  let [compared, unknown] = [0, 0];
  watchDevices(start(board, world), world, expected.events.length + 1);
  board.run({ maxStatements: 1 });
  board.type(answers.some((answer) => typeof answer === "string") ? "" : (world.keys ?? ""));
  for (const { line, values } of stops) {
    for (board.run(); !engine.stop && board.state !== "ready" && answers.length > 0; )
      board.type(`${answers.shift()}\n`).run();
    // The prelude may call back in another order, as when it sorts.
    if (engine.stop?.reason !== "debugger" || engine.stack()[0]?.place.line !== line || faults.length > 0) break;
    for (const { name, value } of engine.variables().filter((it) => values.has(it.name))) {
      const [shown, truth] = [plain(value), values.get(name)];
      if (!agrees(shown, truth))
        faults.push(`line ${line}: ${name} is ${inspect(truth)}, and shown as ${inspect(shown)}`);
      if (shown !== UNKNOWN) compared++;
      else if (truth !== UNKNOWN) unknown++;
    }
    engine.resume();
  }
  return { faults, compared, unknown };
}
