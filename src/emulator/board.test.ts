import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RELEASES } from "../firmware/firmware.ts";
import { ALL_WORDS } from "../firmware/words.ts";
import { Board } from "./board.ts";

const programOf = (...texts) => ({ lines: texts.map((text, index) => ({ number: index + 1, text })), data: [] });
const started = (...texts) => new Board().load(programOf(...texts)).type("RUN\n");

describe("Board", () => {
  test("stops at the statement limit and goes on from there", () => {
    const board = started("A=A+1:GOTO1");
    expect(board.run({ maxStatements: 101 })).toBe("running");
    expect([board.statements, board.variable("A")]).toEqual([101, 50]);
    board.run({ maxStatements: 100 });
    expect(board.variable("a")).toBe(100);
  });

  test.each([
    [false, [1, 0, 0]],
    [null, [1, 0, 0]],
    [undefined, [1, 0, 0]],
    [true, [0, 0, 0]],
    [[7], [0, 7, 0]],
    [Uint8Array.of(7, 8, 9), [0, 0x807, 0]],
  ])("takes %j from an I2C device", (answer, expected) => {
    const board = started("A=I2CR(80,1,#800,2)");
    board.pins.i2c = { transfer: () => answer };
    board.run();
    expect(["A", 0, 1].map((name) => board.variable(name))).toEqual(expected);
  });

  test.each([
    [() => 0, "must return"],
    [() => "ab", "must return"],
    [async () => true, "cannot be async"],
    [() => JSON.parse(""), "JSON"],
  ])("is back at its prompt after an I2C device misbehaves (%#)", (transfer, words) => {
    const board = started("A=I2CW(80,1)", "B=1");
    board.pins.i2c = { transfer };
    expect(() => board.run()).toThrow(words);
    expect([board.type("C=2\n").run(), board.variable("B"), board.variable("C")]).toEqual(["ready", 0, 2]);
  });

  test("finishes a program that needs exactly the limit", () => {
    expect(started("?1").run({ maxStatements: 2 })).toBe("ready");
  });

  test("can stop where a game polls for a key", () => {
    const board = started("K=INKEY():A=A+K:GOTO1").type("\x01\x02");
    expect(board.run({ untilInkey: true })).toBe("running");
    expect([board.variable("A"), board.statements]).toEqual([3, 8]);
  });

  test("gives the same game for the same seed", () => {
    const game = (seed) => {
      const board = started("?RND(9999)").seed(seed);
      board.run();
      return board.serial;
    };
    expect(game(1)).toBe(game(1));
    expect(game(1)).not.toBe(game(2));
  });

  test.each([
    [["A=1", "B=2: C=1/0"], { text: "Divide by 0", line: 2, offset: 5 }],
    [["GOSUB2", "RTN:?", "END"], { text: "Not match", line: 2, offset: 0 }],
    [["A=1:FORI=1TO9/A", "A=0:NEXT"], { text: "Divide by 0", line: 1, offset: 15 }],
  ])("tells where %j failed", (texts, error) => {
    const board = started(...texts);
    board.run();
    expect(board.error).toEqual(error);
  });

  test("reads text afresh after it has changed", () => {
    const board = started("A=A+1:IFA<3GOTO1", "POKE#C07,53:B=B+1:IFB=1GOTO1");
    board.run();
    expect(board.variable("A")).toBe(8);
    board.poke(0xc07, 0x37);
    board.type("RUN\n").run();
    expect(board.variable("A")).toBe(15);
  });

  test("keeps only the latest serial output", () => {
    const board = started('?BIN$(1,30000):A=A+1:IFA<71CONT:ELSE?"END');
    board.run();
    expect(board.serial).toHaveLength(2 ** 20);
    expect(board.serial.endsWith("01\nEND\nOK\n")).toBe(true);
    expect(board.serialDropped).toBe(71 * 30001 + 7 - 2 ** 20);
  });

  test("refuses what a board cannot take", () => {
    expect(() => new Board({ firmware: "2.0" })).toThrow("no firmware");
    expect(() => new Board().load(programOf(...Array(11).fill("X".repeat(96))))).toThrow("1100 bytes");
    expect(() => new Board().type("漢")).toThrow("no key");
    expect(() => new Board().variable(102)).toThrow("no variable");
    expect(() => new Board().variable("AB")).toThrow("no variable");
  });
});

describe("nothing crashes or hangs the host", () => {
  const options = fc.record({ firmware: fc.constantFrom(...RELEASES), strict: fc.boolean() });
  const number = fc.oneof(fc.integer({ min: -3, max: 40 }), fc.integer({ min: 0x700, max: 0x1200 }), fc.integer());
  const piece = fc.oneof(
    fc.constantFrom(...ALL_WORDS),
    number.map(String),
    fc.constantFrom(",", ":", ")", "A", "\n", "\nRUN\n", "\n1 "),
  );
  const command = fc.tuple(fc.constantFrom(...ALL_WORDS), fc.array(number, { maxLength: 5 }));
  const text = fc.oneof(
    fc.array(piece, { maxLength: 80, size: "max" }).map((pieces) => pieces.join("")),
    fc.array(command, { maxLength: 30, size: "max" }).map((all) => all.map(([word, n]) => word + n.join()).join("\n")),
  );
  const bytes = fc.uint8Array({ maxLength: 1024, size: "max" });

  function survives(board) {
    board.run({ maxStatements: 500 });
    expect(board.statements).toBeLessThanOrEqual(500);
    expect(board.screen.length).toBeLessThanOrEqual(24);
    expect([board.seconds, board.tone, board.programBytes].every((value) => value >= 0 && value < Infinity)).toBe(true);
  }

  const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 400 });

  test("random bytes or words as keys", () => {
    holds(options, fc.oneof(bytes, text), (chosen, keys) => survives(new Board(chosen).type(keys).type("\n")));
  });

  test("random bytes or words as program memory", () => {
    const wordy = text.map((line) =>
      Uint8Array.from(`\x01\0\xfe${line.replaceAll("\n", ":")}`, (c) => c.charCodeAt(0)),
    );
    holds(options, fc.oneof(bytes, wordy), text, (chosen, image, keys) => {
      survives(new Board(chosen).load(image).type(`RUN\nLIST\nGOTO1\nRENUM\n1 ?\n2\nCONT\n${keys}\n`));
    });
  });

  test.each(["(", "[", "-", "ABS(", "@", " "])("memory full of %j", (filler) => {
    const board = new Board().load(programOf("?"));
    for (let address = 0xc04; address < 0x1000; address++)
      board.poke(address, filler.charCodeAt(address % filler.length));
    survives(board.type("RUN\n"));
  });
});
