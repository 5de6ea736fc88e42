import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { emitKeypressEvents } from "node:readline";
import { PassThrough } from "node:stream";
import { decode } from "fast-png";
import { afterAll, describe, expect, test } from "vitest";
import { displayWidth } from "../../diagnostics/render.ts";
import { Board } from "../../emulator/board.ts";
import { packagePath } from "../../host/files.ts";
import { BUNDLED_GAMES } from "../../source/bundled.ts";
import { hintsFor } from "./hints.ts";
import { loadProgram } from "./programs.ts";
import { terminalCell } from "./terminal-cells.ts";
import { keyTranslator } from "./terminal-keys.ts";
import { TerminalView } from "./terminal-view.ts";

describe("ichigo run", () => {
  const folder = mkdtempSync(join(tmpdir(), "ichigo-run-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const file = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const run = (args, input = "") =>
    spawnSync(process.execPath, ["bin/ichigo.js", "run", ...args], {
      input: Buffer.from(input, "latin1"),
      encoding: "utf8",
      env: { ...process.env, LC_ALL: "C" },
    });

  test("types piped bytes at a bare prompt, where a slip is no failure", () => {
    const { stdout, status } = run(["--json"], 'CLS\n?"\xb1\nFOO\n');
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      state: "ready",
      serial: "\x13\fOK\n\xb1\nOK\nSyntax error\n",
      screen: ["OK", '?"\xb1', "\xb1", "OK", "FOO", "Syntax error"],
      programBytes: 0,
      statements: 3,
      pins: { led: false, outputs: 0, pwm: {} },
      seconds: expect.closeTo(0.2, 1),
    });
  });

  test("cuts off an endless program, and draws its screen", () => {
    const png = join(folder, "screen.png");
    const { stdout } = run([
      file("loop.bas", "1 CLS\n2 POKE#900,1:GOTO2\n"),
      "--json",
      "--max-statements",
      "50",
      "--screenshot",
      png,
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ state: "running", statements: 50, screen: ["\x01"] });
    const { width, data } = decode(readFileSync(png));
    expect([width, data[23], data[24]]).toEqual([768, 255, 0]);
  });

  test("streams all that is printed, and names the line of an error", () => {
    const { stdout, stderr, status } = run([file("bad.bas", "10 CLS:?1:WAIT900\n20 ?2:A=1/0\n"), "--serial"]);
    expect(stdout).toBe("1\n2\nDivide by 0 in 20\n20 ?2:A=1/0\n");
    expect(stderr).toContain('bad.bas:2:7: error: The program stopped with "Divide by 0"');
    expect(status).toBe(1);
  });

  test("names the TypeScript line of an error in a compiled program", () => {
    const source = 'import { input, print } from "ichigo/board";\nconst n = input("N");\nprint(9 / n);\nprint(n);\n';
    const { stdout, stderr } = run([file("share.ts", source), "--json"], "0\n");
    expect(JSON.parse(stdout).error).toMatchObject({ text: "Divide by 0", source: { line: 3 } });
    expect(stderr).toContain("3 | print(9 / n);");
  });

  test.each([
    ["10 S=7:LRUN 1", { text: "File error", line: 10, source: { line: 1, column: 8 } }],
    ["10 ?1\n20 load 99", { text: "File error", line: 20, source: { line: 2 } }],
    ["10 OK2:LRUN 100", { text: "File error", line: 10 }],
    ["10 SAVE0:LRUN0,99", { text: "Line error", line: 10 }],
    ["10 SAVE 9", { text: "File error", line: 10 }],
    ["10 POKE#C00,0,0:?1/0", { text: "Divide by 0" }],
  ])("%j fails, though its line may be gone", (listing, error) => {
    const { stdout, status } = run([file("gone.bas", `${listing}\n`), "--json"]);
    expect([status, JSON.parse(stdout).error]).toMatchObject([1, error]);
  });

  test("takes the debugger's commands from a pipe, and names the slot that LRUN finds empty", () => {
    const { stdout, stderr, status } = run(
      [file("paused.bas", "10 A=6\n20 LRUN A/2\n"), "--break", "20"],
      "p A*7\nc\n",
    );
    expect([status, stdout]).toEqual([1, "Breakpoint: 20\n*> 20 LRUN A/2\nA*7 = 42\nFile error: 20\n"]);
    expect(stderr).toContain("it loads slot 3, which holds no program");
  });

  test("keeps a saved value only while the slot holds the same build", () => {
    const buildOf = (text) => {
      const program = { lines: [{ number: 1, text }], data: [] };
      return { program, parts: [{ slot: 1, program }] };
    };
    const board = new Board();
    const counts = ["N=1", "N=1", "N=2"].map((start) => {
      loadProgram(board, buildOf(`${start}:A=PEEK(#FFE):POKE#FFE,A+1:SAVE1`))
        .type("RUN\n")
        .run();
      return board.variable("A");
    });
    expect(counts).toEqual([0, 1, 0]);
  });

  test("a failed LOAD at the prompt, after the program has ended, is a slip", () => {
    expect(run([file("fine.bas", "10 ?1\n")], "LOAD1\nFOO\n").status).toBe(0);
  });

  test("never writes a screenshot over a program", () => {
    symlinkSync(file("linked.bas", "10 ?1\n"), join(folder, "link.png"));
    expect(run(["--screenshot", join(folder, "link.png")]).status).toBe(2);
    expect(run(["--screenshot", "game.bas"])).toMatchObject({ status: 2, stderr: expect.stringContaining(".png") });
  });
});

describe("the terminal", () => {
  test.each([
    ["run\r", "RUN\n"],
    ["\x1b[D\x1bOC\x1b[A\x1b[B\x7f\x1b[3~", "\x1c\x1d\x1e\x1f\b\x7f"],
    ["がｱ漢🐱", "\xb6\xde\xb1\xec"],
    ["\x1b[200~a\r\nb\x1b[201~c", "a\nbC"],
    ["\x14a\x14a", "aA"],
    ["\x1b[15~\x1b[23~", "\x18RUN\n"],
    ["\x1br\x03", "\x1bR<quit>"],
  ])("sends %j to the board as %j", (typed, expected) => {
    let sent = "";
    const translate = keyTranslator({ keys: (bytes) => (sent += bytes), quit: () => (sent += "<quit>") });
    const input = new PassThrough();
    emitKeypressEvents(input);
    input.on("keypress", (_, key) => translate(key)).emit("data", Buffer.from(typed));
    expect(sent).toBe(expected);
  });

  test("gives every character two columns", () => {
    const board = new Board();
    const cells = Array.from({ length: 256 }, (_, code) => terminalCell(board.look(code), false));
    expect(new Set(cells.map(displayWidth))).toEqual(new Set([2]));
    expect([0x41, 0xb1, 0xde, 0x89].map((code) => cells[code])).toEqual(["Ａ", "ア", "゛", "▀▄"]);
  });

  const listings = readdirSync(packagePath("listings")).filter((file) => file.endsWith(".ts"));
  const sources = [...BUNDLED_GAMES.map(({ name }) => name), ...listings.map((file) => packagePath("listings", file))];

  test.each(sources)("shows the goal and keys of %s whole at 80x24, in both languages", (source) => {
    const [en, ja] = [hintsFor(source, "en"), hintsFor(source, "ja")];
    expect(en).not.toBe(ja);
    for (const hints of [en, ja]) {
      const output = new TerminalView(hints).update(new Board(), undefined, 80, 24);
      for (const row of hints.split("\n")) expect(output).toContain(`| ${row}\x1b`);
    }
  });

  test("is sent only what has changed", () => {
    const board = new Board();
    const view = new TerminalView();
    expect(view.update(board, undefined, 80, 24)).toContain("\x1b[2;3HＫ");
    expect(view.update(board, undefined, 80, 24)).toBe("");
    board.type("A").run();
    expect(view.update(board, undefined, 80, 24)).toBe("\x1b[?25l\x1b[3;1HＡ\x1b[3;3H\x1b[?25h");
    expect(view.update(board, undefined, 40, 10)).toContain("Enlarge");
  });
});
