import { describe, expect, test } from "vitest";
import { Board } from "../src/emulator/board.ts";
import { RELEASES } from "../src/firmware/firmware.ts";

function reply(firmware, keys, options = {}) {
  const board = new Board({ firmware, ...options });
  board.type(`${keys}\n`).run({ maxStatements: 1000 });
  return board.serial.replaceAll("OK\n", "");
}

const SYNTAX = "Syntax error\n";

describe("what changes between releases", () => {
  test.each([
    // The keys, the last release of the old behaviour and its reply, then the first of the new and its reply.
    ["?-2>>1", "1.0.1", "-1\n", "1.1", "32767\n"],
    ["?1<<33", "1.4.3", "0\n", "1.5", "2\n"],
    ["P RINT1", "1.0.1", "1\n", "1.1", SYNTAX],
    ["P RINT1", "1.2.3", SYNTAX, "1.3", "1\n"],
    ["?#1 F", "1.0.1", "31\n", "1.1", `1${SYNTAX}`],
    ["IF1?#1ELSE?2", "1.2.3", `30${SYNTAX}`, "1.3", "1\n"],
    ["?#1 AND1", "1.3.1", `26${SYNTAX}`, "1.4", "1\n"],
    ["IF0IF1?1ELSE?2", "1.1.1", "2\n", "1.2", ""],
    ["10 GSB30:END\n30 ?1:RTN\nRUN", "1.0.1", "Syntax error in 10\n", "1.1", "1\n"],
    ["10 ?1/0\nRUN", "1.0.1", "Divide by 0 in 10\n", "1.1", "Divide by 0 in 10\n10 ?1/0\n"],
    ["10 ?1:STOP\nRUN", "1.0.1", "1\nSyntax error in 10\n", "1.1", "1\nBreak in 10\n10 ?1:STOP\n"],
    ["CLS", "1.0.1", "", "1.1", "\x13\x0c"],
    ['?ASC("A");ASC(#8CC)', "1.1.1", `65${SYNTAX}`, "1.2", "650\n"],
    ['A="HI":?STR$(A);LEN(A)', "1.1.1", SYNTAX, "1.2", "HI2\n"],
    ["?INKEY()\n\0", "1.1.1", "0\n", "1.2", "256\n"],
    ["1 @A B\n?@A", "1.2.1", "Line error\n", "1.2.2", "1\n"],
    ["1 A\n2 B\nLIST2", "1.2.1", "1 A\n2 B\n", "1.2.2", "2 B\n"],
    ["20000 A\nLIST", "1.2.1", "20000 A\n", "1.2.2", ""],
    ["A=1:COPY#8CE,#8CC,-1:?B", "1.2.1", "0\n", "1.2.2", "1\n"],
    ["1 GOTO 1\nRENUM\nLIST", "1.2.3", "10 GOTO 1\n", "1.3", "10 GOTO10\n"],
    ["10 OK:?1\nRUN", "1.2.3", "", "1.3", "1\n"],
    ["UART5\n'A", "1.2.3", "", "1.3", "'A\n"],
    ["?PEEK(#1082)", "1.2.3", "0\n", "1.3", "63\n"],
    ["?LANG()", "1.3.1", "1\n", "1.4", `0${SYNTAX}`],
    ["?1,2", "1.3.1", "1\t2\n", "1.4", "1 2\n"],
    ["?SIN(90)", "1.3.1", `0${SYNTAX}`, "1.4", "256\n"],
    ["?VER(1)", "1.3.1", SYNTAX, "1.4", "1\n"],
    ["LC33", "1.3.1", SYNTAX, "1.4", "\x15!!"],
    ["?IN(5);IN(9)", "1.0.1", "10\n", "1.1", "01\n"],
    ["KBD0:?VER(2)", "1.4.3", SYNTAX, "1.5", "0\n"],
    ["SAVE14", "1.4.3", "File error\n", "1.5", "Saved 0byte\n"],
    ["CLT:WAIT10:?TICK(1)/100", "1.5", "26\n", "1.6", "24\n"],
    ["?ANA(4)", "1.5", "1023\n", "1.6", "0\n"],
    ["SAVE99", "1.5", "File error\n", "1.6", "Saved 0byte\n"],
    [`'\n?1${" ".repeat(198)}`, "1.2.3", "Too long\n", "1.3", "1\n"],
  ])("%j", (keys, before, oldReply, after, newReply) => {
    expect(reply(before, keys)).toBe(oldReply);
    expect(reply(after, keys)).toBe(newReply);
  });

  test("1.0 prints 0C as a picture", () => {
    const row = (firmware) => {
      const board = new Board({ firmware });
      board.type('CLS:?"ABC";:LC1,0:?CHR$(12)\n').run();
      return board.screen[0];
    };
    expect([row("1.0"), row("1.1")]).toEqual(["A\fC", "A"]);
  });

  test("glyph 05 is a person only before 1.2", () => {
    expect(["1.1", "1.2"].map((firmware) => new Board({ firmware }).look(5).code)).toEqual([0xf9, undefined]);
  });
});

describe.each(RELEASES.map((firmware) => [firmware.release, firmware]))("%s", (_, firmware) => {
  test("has its stack depths", () => {
    const depth = (line) => Number(reply(firmware, `1 ${line}\nRUN\n?A`).split("\n").at(-2));
    expect(depth("GOSUB2\n2 A=A+1:GOSUB2")).toBe(firmware.limits.gosubDepth);
    expect(depth("FORI=0TO1:A=A+1:GOTO1")).toBe(firmware.limits.forDepth);
  });

  test.each([
    ["IF1:?1", "1\n"],
    ["IF0?1:ELSE?2", "2\n"],
    ["IF0?1ELSEIF0?2ELSE?3", "3\n"],
    ["IF0IF1?1", ""],
    ['?"A', "A\n"],
    ['PLAY"C', ""],
    ["LET[0],1,2:?[1]", "2\n"],
    ["1 FORI=1TO2\n2 ?I:NEXT\nRUN", "1\n2\n"],
    [`1 'AB\n2 ?PEEK(${firmware.platform.memory.program + 5})\nRUN`, "66\n"],
    ["?((1))+ABS([0])", "1\n"],
  ])("in strict mode accepts %j", (keys, expected) => {
    expect(reply(firmware, keys, { strict: true })).toBe(expected);
  });
});

describe("strict mode", () => {
  test.each([
    // The keys, the fault, a release where it is one, and a release where it is not.
    ["?(((1)))", "strict-bracket-depth", "1.3", "1.4"],
    ["[[[0]]]=1", "strict-bracket-depth", "1.3", "1.4"],
    ["?CHR$(ABS([0]))", "strict-bracket-depth", "1.3", "1.4"],
    [`1 '${"X".repeat(126)}`, "strict-line-length", "1.1", "1.2"],
    [`1'${"X".repeat(126)}`, "strict-line-length", "1.1", "1.2"],
    ["?1&&1", "strict-unconfirmed-word", "1.3", "1.4"],
    ["?5MOD2", "strict-unconfirmed-word", "1.0", "1.4"],
    ["GO TO0", "strict-space-in-word", "1.0", "1.3"],
    ["IF#1 A=1", "strict-space-in-word", "1.0", "1.1"],
    ["IF0IF1?1ELSE?2", "strict-else-binding", "1.1", "1.2"],
  ])("%j", (keys, fault, unsafe, safe) => {
    const faultOn = (firmware, strict) => {
      const board = new Board({ firmware, strict });
      board.type(`${keys}\n`).run();
      return board.error?.fault?.id;
    };
    expect([faultOn(unsafe, true), faultOn(unsafe, false), faultOn(safe, true)]).toEqual([fault, undefined, undefined]);
  });

  test("RUN checks the lines of a program that was never typed", () => {
    const lines = [
      { number: 1, text: "END" },
      { number: 20, text: `'${"X".repeat(197)}` },
    ];
    const board = new Board({ strict: true }).load({ lines, data: [] });
    board.type("RUN\n").run();
    expect(board.error).toMatchObject({ line: 20, fault: { id: "strict-line-length" } });
  });

  test("an answer to INPUT is not the program's fault", () => {
    expect(reply("1.2", "INPUTA:?A\n(((7)))&&1", { strict: true })).toBe("?\n1\n");
  });
});
