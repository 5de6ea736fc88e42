import { describe, expect, it } from "vitest";
import { parseLine } from "../src/basic/parser.ts";
import { listedLine } from "../src/basic/program.ts";
import { Board } from "../src/emulator/board.ts";
import { findFirmware, RELEASES } from "../src/firmware/firmware.ts";
import { lint } from "../src/lint/lint.ts";
import { RandomBasic } from "./random-basic.ts";

/** PROPERTY_RUNS=20 makes every property test twenty times as long. */
const RUNS = Number(process.env.PROPERTY_RUNS ?? 1);
const SYNTAX_RULES = ["syntax-error", "then-line-number", "next-variable", "missing-word", "missing-form"];

const programOf = (texts) => ({ lines: texts.map((text, index) => ({ number: index * 10 + 10, text })), data: [] });
const errorsOf = (program, target) =>
  lint(program, { target }).diagnostics.filter(({ severity }) => severity === "error");

function errorOnBoard(program, firmware) {
  const board = new Board({ firmware }).load(program).type("RUN\n");
  for (let inputs = 0; inputs < 20 && board.run({ maxStatements: 500, maxSeconds: 60 }) === "input"; inputs++)
    board.type("1\n");
  return { error: board.error?.text === "Break" ? undefined : board.error, state: board.state };
}

describe("the linter and the emulator", () => {
  it("agree on what is a syntax error", () => {
    const disagreements = [];
    const seen = { wrong: 0, right: 0 };
    for (let seed = 0; seed < 1500 * RUNS; seed++) {
      const random = new RandomBasic(seed);
      const target = random.pick(RELEASES);
      const text = random.risky();
      // COPY can overwrite the fault before it is read, and STOP and an old OK end the run short of it.
      if (text.trim() === "" || /^COPY|STOP.*:/.test(text) || (/OK/.test(text) && !target.has("okModes"))) continue;
      const program = programOf([text]);
      const linted = errorsOf(program, target).map(({ message }) => message.id);
      const { error, state } = errorOnBoard(program, target);
      seen[error ? "wrong" : "right"]++;
      const missed = error?.text === "Syntax error" && !linted.some((id) => SYNTAX_RULES.includes(id));
      // Under an IF on a variable the board may not get to the fault.
      const isOnePath = parseLine(text, target).statements.every(
        (s) => s.kind !== "if" || s.condition.kind === "number",
      );
      const invented = linted.length > 0 && !error && state === "ready" && isOnePath;
      if (missed || invented) disagreements.push(`${target.name} ${text} => ${error?.text} / ${linted}`);
    }
    expect(disagreements.slice(0, 40)).toEqual([]);
    expect(Math.min(seen.wrong, seen.right)).toBeGreaterThan(400);
  });

  it("agree on whole programs: the board fails on none that the linter passes", () => {
    const foreseeable = ["Syntax error", "Line error", "Not match", "Stack overflow"];
    let clean = 0;
    for (let seed = 0; seed < 150 * RUNS; seed++) {
      const random = new RandomBasic(seed);
      const target = random.pick(RELEASES);
      const program = programOf(random.program(true));
      const { diagnostics, usage } = lint(program, { target });
      if (usage.freeBytes < 0) continue;
      const { error } = errorOnBoard(program, target);
      // How deep recursion goes is not for the linter to know, and it says so.
      if (error?.text === "Stack overflow" && !usage.depthsExact) continue;
      if (!error) clean++;
      else if (foreseeable.includes(error.text))
        expect(
          diagnostics.map(({ basicLine }) => basicLine),
          `seed ${seed}`,
        ).toContain(error.line);
    }
    expect(clean).toBeGreaterThan(30);
  });

  it("agree on every size, and on the line at which memory runs out", () => {
    let overflowed = 0;
    for (let seed = 0; seed < 40 * RUNS; seed++) {
      const random = new RandomBasic(seed);
      const target = random.pick(RELEASES);
      const program = programOf(random.several(30, () => `?"${"x ".repeat(60).slice(0, random.below(110))}`));
      const board = new Board({ firmware: target });
      const refused = program.lines.find((line) => {
        board.type(`${listedLine(line)}\n`).run();
        return board.error?.text === "Out of memory";
      });
      expect(errorsOf(program, target).map(({ basicLine }) => basicLine)).toEqual(refused ? [refused.number] : []);
      if (refused) overflowed++;
      else expect(lint(program, { target }).usage.bytes).toBe(board.programBytes);
    }
    expect(overflowed).toBeGreaterThan(5);
  });

  it.each(["1.2", "1.4"])("agree on the longest line of %s", (name) => {
    const target = findFirmware(name);
    const verdicts = [198, 199, 200, 201].map((length) => {
      const program = programOf(["'".padEnd(length - 3, "x")]);
      const board = new Board({ firmware: target }).type(`${listedLine(program.lines[0])}\n`);
      board.run();
      return [errorsOf(program, target).length > 0, board.error !== undefined];
    });
    expect(verdicts.map(([linted]) => linted)).toEqual(verdicts.map(([, failed]) => failed));
    expect([verdicts[0][0], verdicts[3][0]]).toEqual([false, true]);
  });

  it.each(["1.0", "1.4"])("agree on the deepest GOSUB and FOR of %s", (name) => {
    const target = findFirmware(name);
    const calls = (depth) => [
      "GOSUB20:END",
      ...Array.from({ length: depth - 1 }, (_, at) => `GOSUB${at * 10 + 30}:RETURN`),
      "RETURN",
    ];
    const loops = (depth) => [
      ...[..."ABCDGHJ".slice(0, depth)].map((letter) => `FOR${letter}=0TO0`),
      ...Array(depth).fill("NEXT"),
    ];
    for (const [make, limit, rule] of [
      [calls, target.limits.gosubDepth, "gosub-depth"],
      [loops, target.limits.forDepth, "for-depth"],
    ]) {
      const [fits, over] = [programOf(make(limit)), programOf(make(limit + 1))];
      expect([errorsOf(fits, target), errorOnBoard(fits, target).error]).toEqual([[], undefined]);
      const { error } = errorOnBoard(over, target);
      expect(errorsOf(over, target).map(({ message, basicLine }) => [message.id, basicLine])).toEqual([
        [rule, error.line],
      ]);
    }
  });
});
