import { expect, test } from "vitest";
import type { Program } from "../basic/program.ts";
import { type Firmware, firmwareOf, TARGETS } from "../firmware/firmware.ts";
import { roomy } from "../firmware/roomy.ts";
import { Board } from "./board.ts";

const programOf = (...texts: string[]): Program => ({
  lines: texts.map((text, index) => ({ number: index + 1, text })),
  data: [],
});
const ROOMY = roomy(firmwareOf("1.4"));

function output(board: Board): string {
  board.type("RUN\n").run();
  return board.serial;
}

test.each(TARGETS)("a roomy $name prints the same in the same time", (target) => {
  const program = programOf(
    "CLV:FOR I=0 TO 101:[I]=RND(9):NEXT:POKE#F00,7:GOSUB 3",
    "?[102]",
    "?[50],PEEK(#F00):RETURN",
  );
  const outcome = (firmware: Firmware) => {
    const board = new Board({ firmware }).load(program);
    return [output(board), board.seconds];
  };
  expect(outcome(roomy(target))).toEqual(outcome(target));
});

test("it holds twenty kilobytes, clear of the keys and the real program area", () => {
  const lines = Array.from({ length: 2000 }, () => "A=A+1");
  const program = programOf(...lines, 'COPY#C00,0,1024:T="AB":?A;" ";ASC(T+1);" ";INKEY();" ";FREE()');
  expect(output(new Board({ firmware: ROOMY }).load(program))).toBe("2000 66 0 0\nOK\n");
});

test("it may have more cells, which CLV clears", () => {
  const board = new Board({ firmware: roomy(ROOMY, 400) });
  expect(output(board.load(programOf("[499]=5:?[499]:CLV:?[499]")))).toBe("5\n0\nOK\n");
});

test("a stand-in sees the real program, and comes back with it from a slot", () => {
  const board = new Board({ debug: true }).setSlot(1, programOf('T="AB":?T-#C00:LRUN 0'));
  const standIn = programOf("?CHR$(PEEK(#C03));FREE():IF !A A=1:SAVE 0:LRUN 1");
  board.standIn(programOf("END"), { program: standIn, limits: ROOMY.limits }).load(programOf("END"));
  expect(output(board)).toMatch(/^E1016\nSaved \d+byte\n6\nE1016\nOK\n$/);
});

test("machine code runs from the annex", () => {
  // ADDS R0,#1 and BX LR
  const program = { ...programOf("?USR(#7000,41)"), data: [{ address: 0x7000, bytes: "\x01\x30\x70\x47" }] };
  expect(output(new Board({ firmware: ROOMY }).load(program))).toBe("42\nOK\n");
});
