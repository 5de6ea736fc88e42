import { describe, expect, test } from "vitest";
import { DebugCommands } from "../src/cli/run/debug-commands.ts";
import { profileJson, startProfiler } from "../src/cli/run/profile.ts";
import { compile } from "../src/compiler/compile.ts";
import { buildForDebugging } from "../src/compiler/debug/debug-build.ts";
import { Debugger } from "../src/debugger/debugger.ts";
import { Board } from "../src/emulator/board.ts";
import * as library from "../src/index.ts";
import { NODE_HOST } from "../src/source/compiler-host.ts";
import { release } from "./compiler/builds.ts";
import { debugged } from "./compiler/debugged.ts";

const target = release("1.4");
const IMPORT = 'import { freeBytes, input, peek, poke, print, random, wait } from "ichigo/board"; ';
const sourcesOf = (source) => ({
  entry: "main.ts",
  read: (path) => (path === "main.ts" ? IMPORT + source : undefined),
});
const realOf = (source) => compile(NODE_HOST, sourcesOf(source), { target, search: false });

function open(source, options = {}) {
  const real = realOf(source);
  const debugBuild = buildForDebugging(NODE_HOST, sourcesOf(source), real, { target, ...options });
  const [board, findings] = [new Board({ debug: true }), []];
  const onFinding = ({ place, message }) => findings.push(`${place.line} ${message.text.en}`);
  const engine = new Debugger(board, debugBuild, { stops: options.watch !== false, onFinding });
  board.load(real).type("RUN\n");
  return {
    real,
    board,
    findings,
    commands: new DebugCommands(board, engine, [{ ...real, path: "main.ts", debugBuild }]),
  };
}

/** Each command's answer, or for one that runs, where it stops. */
function converse(commands, script) {
  return script.map(([line]) => {
    try {
      const rows = commands.execute(line);
      commands.board.run();
      return [line, rows.join("\n") || commands.status];
    } catch (error) {
      return [line, error.diagnostics[0].message.id];
    }
  });
}

function outputOf(board, keys = "") {
  board.type(keys).run();
  return board.serial;
}

test("every variable has JavaScript's value before every statement", () => {
  const source = `class Foe { hp = 6; constructor(public name: string) {} hit(by: number) { this.hp -= by; } }
    type Act = { kind: "move"; by: number } | { kind: "rest" };
    /** @int32 */ function big(n: number) { const wide = n * 30000; return wide % 7; }
    function sum(n: number): number { const own = n * 2; if (n === 0) return 0; const rest = sum(n - 1); return own + rest; }
    const foes = [new Foe("rat"), new Foe("bat")];
    const grid = Array.from({ length: 2 }, () => new Int8Array(2));
    const seen = new Set<number>();
    const ragged: number[][] = [[3], [], [2, 4]];
    let word = "";
    for (let i = 0; i < 3; i++) {
      const act: Act = i > 0 ? { kind: "move", by: i } : { kind: "rest" };
      let late: number; late = i + 1;
      const first = { n: late }; first.n++;
      const second = i > 5 ? first : { n: 9 }; second.n += i;
      const label = \`\${i}:\${act.kind}\`.padEnd(8);
      for (const i of [7]) { word += i; }
      foes[i & 1].hit(second.n); grid[i & 1][1] = -i; seen.add(i & 1);
      print(label, word, big(i), sum(i), seen.size);
    }`;
  const { faults, compared, unknown } = debugged(IMPORT + source, { seed: 1, inputs: [] }, target, false);
  expect({ faults, unknown }).toEqual({ faults: [], unknown: 0 });
  expect(compared).toBeGreaterThan(400);
});

test("breakpoints, steps, the stack and what cannot be asked", () => {
  const { commands, board } = open(`let lives = 3;
    function fall(depth: number): number {
      if (depth === 0) { debugger; return 0; }
      return fall(depth - 1) + 1;
    }
    const rows = [1, 2, 3];

    for (let y = 0; y <= lives; y++) {
      lives += fall(y) - y;
      print(rows[y]);
    }`);
  commands.addBreakpoint("main.ts:9 if y == 2");
  board.run();
  const script = [
    ["stack", ">0 main.ts:3 fall\n 1 main.ts:9 (main)"],
    ["continue", "debugger: main.ts:3 fall"],
    ["continue", "Breakpoint: main.ts:9 (main)"],
    ["step", "Stopped: main.ts:3 fall"],
    ["next", "Stopped: main.ts:4 fall"],
    ["next", "debugger: main.ts:3 fall"],
    ["frame 2", "main.ts:4 fall"],
    ["vars", "depth = 2\nlives = 3"],
    ["out", "Stopped: main.ts:4 fall"],
    ["print rows[depth + 1] * 2", "rows[depth + 1] * 2 = 6"],
    ["print y", "out-of-scope"],
    ["print live", "no-such-variable"],
    ["print rows[3]", "no-such-member"],
    ["print rows.constructor", "no-such-member"],
    ["print (1", "bad-expression"],
    ["break 7", "no-statement-there"],
    ["break other.ts:1", "no-such-file"],
    ["break rise", "no-such-function"],
    ["break 9 if z", "no-such-variable"],
    ["toString", "no-such-command"],
    ["continue", "debugger: main.ts:3 fall"],
    ["continue", "Mistake: main.ts:10 (main)"],
    ["print y", "y = 3"],
  ];
  expect(converse(commands, script)).toEqual(script);
  const { seconds } = board;
  expect([board.runFor(5), board.seconds]).toEqual(["running", seconds]);
});

test("a debugger statement costs a build nothing", () => {
  const source =
    "const row = new Array<number>(3); debugger; for (let i = 0; i < 3; i++) row[i] = input(); print(row.join());";
  expect(realOf(source).program).toEqual(realOf(source.replace("debugger;", "")).program);
});

describe("a debug build does what the real one does", () => {
  const source = `const list: number[] = [];
    function count(n: number): void { if (n > 0) count(n - 1); }
    function dive(n: number): number { return n ? dive(n - 1) + n : 0; }
    poke(0xf00, 7);
    print(freeBytes(), " ", peek(0xc05), " ", peek(0xf00), " ", random(1000));
    count(input("") + 500);
    print(dive(input("")));
    for (;;) { list.push(random(1000)); print(list.length, " ", list[list.length >> 1]); }`;
  test.each([
    ["until it runs out of room", "0\n5\n", "Out of room"],
    ["until it runs out of stack", "0\n99\n", "Stack overflow"],
  ])("%s", (_, keys, ending) => {
    const { real, board, commands } = open(source);
    board.type(keys).run();
    commands.engine.resume();
    // An error names a line of the BASIC, and those differ.
    const [said] = outputOf(new Board().load(real), `RUN\n${keys}`).split(" in ");
    expect(said).toContain(ending);
    expect(outputOf(board).split(" in ")[0]).toBe(said);
  });
});

test("a checked run notes the first overflow that is not meant, and ends at a mistake", () => {
  const { board, findings } = open(
    `const n = input(""), cells = [1, 2];
    let seed = n, bits = n;
    print((n * n) & 255, n + n - n, (n & 255) * 256 + 1);
    seed = seed * 75 + 74; seed &= 0x7fff; bits = (bits << 4) | 1;
    print(seed, bits, n + n);
    print(n * 3);
    print(cells[n]);`,
    { checked: true, watch: false },
  );
  expect(outputOf(board, "30207\n")).toMatch(/\n25085\nBad index, line 7\nOK\n$/);
  expect(findings).toEqual([
    "5 This came to 60414, which does not fit 16 bits and became -5122.",
    "7 The index is 30207, but the length of cells is 2.",
  ]);
});

test("a listing is debugged by its own lines", () => {
  const lines = ["FOR I=1 TO 3:GOSUB 3:NEXT", "LRUN 2", "A=A+I:[1]=A:RETURN"].map((text, at) => ({
    number: at + 1,
    text,
  }));
  const board = new Board().load({ lines, data: [] }).type("RUN\n");
  const commands = new DebugCommands(board, new Debugger(board), []);
  commands.addBreakpoint("3 if I=2");
  board.run();
  const script = [
    ["stack", ">0 3\n 1 1"],
    ["vars", "A = 1\nI = 2\n[] = [0, 1]"],
    ["out", "Stopped: 1"],
    ["next", "Stopped: 2"],
    ["print a + [1]", "a + [1] = 12"],
    ["break 4", "no-statement-there"],
    ["continue", "File error: 2"],
  ];
  expect(converse(commands, script)).toEqual(script);
  expect(board.error.missing).toEqual({ slot: 2 });
});

test("a profile charges inlined code to its function and the prelude to its caller, and leaves waiting out", () => {
  const compilation = realOf(`const cells = new Int16Array(40);
    function once() { for (let i = 0; i < 40; i++) cells[i] = random(9) + 1; }
    function near() { print(cells.indexOf(cells[random(2)])); }
    function far() {
      for (let i = 0; i < 5; i++) print(cells.indexOf(-random(2)));
    }
    once(); near(); wait(600); far();`);
  const [plain, board] = [new Board(), new Board()];
  const profiler = startProfiler(board, [{ ...compilation, compilation }]);
  for (const each of [plain, board]) each.load(compilation).type("RUN\n").run();
  const { profile, profileLines, waitingSeconds } = profileJson(profiler.profile);
  expect(profile.map(({ name }) => name)).toEqual(["far", "once", "near", "(main)"]);
  expect(profileLines[0].line).toBe(5);
  expect(waitingSeconds).toBeCloseTo(10, 1);
  expect(board.seconds).toBe(plain.seconds);
  expect(profile.reduce((sum, { seconds }) => sum + seconds, waitingSeconds)).toBeCloseTo(board.seconds, 0);
});

test("the library gives a variable by its name, or says why not", async () => {
  const outcome = await library.compile(`${IMPORT}let lives = 3, x = 1; const ball = { x: 1, y: 2 }, marks = [0, 0];
    function ask() { return input(); }
    function play() { const tries = lives * 2; ball.x = ask(); lives--; marks[ball.x] = x; }
    play();`);
  const start = (options) => new library.Board(options).load(outcome.program).type("RUN\n");
  const board = start({ debug: true });
  expect(() => board.variable("lives")).toThrow("not started");
  board.run();
  expect([board.variable("lives"), board.variable("tries")]).toEqual([3, 6]);
  board.type("1\n").run();
  expect([board.variable("lives"), board.variable("marks"), board.variable("ball.y")]).toEqual([2, [0, 1], 2]);
  expect(() => board.variable("tries")).toThrow("not in scope");
  board.type("RUN\n2\n").run();
  expect(() => board.variable("lives")).toThrow("The index is 2");
  expect(() => start().variable("lives")).toThrow("cannot be read from the real build");
  expect([start().variable("X"), start().variable("x")]).toEqual([0, 0]);
});
