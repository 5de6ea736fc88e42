import { describe, expect, test } from "vitest";
import { Board } from "../src/emulator/board.ts";
import { toBytes } from "../src/firmware/charset.ts";

function ticks(statements, options = {}) {
  const board = new Board(options);
  board.type(`10 CLT:${statements}:T=TICK()\nRUN\n`).run();
  return board.variable("T");
}

/** Sends text with a fixed time between bytes. */
function send(board, text, gap = 0) {
  for (const [index, byte] of toBytes(text).entries()) board.receive(byte, board.seconds + index * gap);
}

describe("the processor", () => {
  const LOOP = "FOR I=1 TO 10000:A=A+1:NEXT";

  test.each([
    ["1.1", 2155],
    ["1.2", 1284],
    ["1.3", 1793],
  ])("on %s takes the published %i ticks, within 15%", (firmware, published) => {
    expect(Math.abs(ticks(LOOP, { firmware }) / published - 1)).toBeLessThan(0.15);
  });

  test("is quicker with the video off, on 1.5, and when told to be", () => {
    const usual = ticks(LOOP);
    expect(ticks(`VIDEO0:${LOOP}`) / usual).toBeCloseTo(0.555, 2);
    expect(ticks(LOOP, { firmware: "1.5" }) / usual).toBeCloseTo(1 / 8, 2);
    expect(ticks(LOOP, { speed: 2 }) / usual).toBeCloseTo(1 / 2, 2);
  });

  test("pays for characters scanned, keywords tried and lines searched", () => {
    const loop = (body) => ticks(`FORI=1TO999:${body}:NEXT`);
    expect(loop(`A=${"0".repeat(60)}`)).toBeGreaterThan(loop("A=0"));
    expect(loop("A=PEEK(0)")).toBeGreaterThan(loop("A=ASC(00)"));
    const filler = Array.from({ length: 100 }, (_, index) => `${100 + index} '\n`).join("");
    const call = (line) => ticks(`FORI=1TO999:GSB${line}:NEXT:T=TICK():END\n${filler}${line} RTN`);
    expect(call(999)).toBeGreaterThan(call("099") * 1.05);
  });
});

describe("frames", () => {
  test("WAIT and TICK count them", () => {
    expect(ticks("WAIT90")).toBe(90);
    expect(ticks("WAIT-2610")).toBe(10);
    expect(ticks("WAIT32767:WAIT3")).toBe(2);
  });

  test.each([
    [{}, "WAIT600", 10],
    [{ frameRate: 50 }, "WAIT600", 12],
    [{}, "VIDEO0,10:WAIT60", 10],
  ])("%j %s takes %i seconds", (options, line, seconds) => {
    const board = new Board(options);
    board.type(line).run();
    const start = board.seconds;
    board.type("\n").run();
    expect(Math.abs(board.seconds - start - seconds)).toBeLessThan(0.2);
  });

  test("the idle editor draws a random number in each", () => {
    const after = (idleSeconds, keys) => {
      const board = new Board();
      board.runFor(idleSeconds);
      board.type(`${keys}?RND(30000)\n`).run();
      return board.serial;
    };
    expect(after(0.5, "")).toBe(after(0, "\r".repeat(30)));
    expect(after(0.5, "")).not.toBe(after(0, ""));
  });

  test("running in small steps gives what one long run does", () => {
    const start = () => new Board().type("1 FORI=1TO40:?RND(99);TICK():WAITI%3:NEXT\nRUN\n");
    const [whole, stepped] = [start(), start()];
    whole.runUntil(4);
    while (stepped.seconds < 4) stepped.runFor(0.0007);
    expect(stepped.serial).toBe(whole.serial);
    expect(whole.serial).toMatch(/OK\n$/);
  });
});

describe("the serial port", () => {
  const line = `1 '${"X".repeat(150)}\n`;
  const stored = (firmware, gap) => {
    const board = new Board({ firmware });
    send(board, line, gap);
    board.run();
    return board.programBytes;
  };

  test("the editor takes a byte a frame and the buffer overflows silently, except on 1.6", () => {
    expect([stored("1.4", 1 / 59), stored("1.4", 1e-4), stored("1.6", 1e-4)]).toEqual([156, 0, 156]);
  });

  test.each([
    ["1.0", 8],
    ["1.1", 28],
    ["1.2", 126],
  ])("%s buffers %i bytes", (firmware, size) => {
    const board = new Board({ firmware });
    send(board, "X".repeat(200));
    board.run();
    expect(board.screen.slice(2).join("")).toHaveLength(size);
  });

  test("a program can read and empty the buffer", () => {
    const board = new Board();
    board.type("WAIT30:A=PEEK(#1003):COPY#800,#1004,2:CLK:B=INKEY()\n").run({ maxStatements: 0 });
    send(board, "\x01\x02\x03", 0.1);
    board.run();
    expect([board.variable("A"), board.variable(0), board.variable("B")]).toEqual([3, 0x201, 0]);
  });

  test.each([
    ["1.4", "?1/0\n?2\n", "Divide by 0\n"],
    ["1.4", "?1\n?2\n", "1\nOK\n2\nOK\n"],
    ["1.2.3", "?1\n?2\n", "1\nOK\n"],
    ["1.2.3", "1 A\n?2\n", "2\nOK\n"],
    ["1.2.1", "1 A\n?2\n", ""],
    ["1.3", "RUN\n?2\n", "OK\n2\nOK\n"],
    ["1.4", "RUN\n?2\n", "OK\n"],
  ])("on %s, %j sent at once answers %j", (firmware, text, answer) => {
    const board = new Board({ firmware });
    send(board, text);
    board.run();
    expect(board.serial).toBe(answer);
  });

  test.each(["GOTO1", "WAIT9999", "INPUTA"])("ESC breaks %s on arrival", (statement) => {
    const board = new Board().type(`1 ${statement}\nRUN\n`);
    board.receive(0x1b, 3);
    expect(board.run()).toBe("ready");
    expect(board.error).toMatchObject({ text: "Break", line: 1 });
    expect(board.seconds).toBeCloseTo(3, 1);
    expect(board.peek(board.firmware.platform.memory.keyCount)).toBe(0);
  });

  test("receive modes", () => {
    const received = (mode, text) => {
      const board = new Board().type(`UART2,${mode}:WAIT60:?INKEY()\n`);
      board.runUntil(0.8);
      send(board, text);
      board.run();
      return board.serial;
    };
    expect([received(0, "A"), received(2, "\x1b"), received(4, "\r")]).toEqual(["0\nOK\n", "27\nOK\n", "10\nOK\n"]);
  });

  test("each byte sent takes ten bits at the baud rate", () => {
    const times = [];
    const board = new Board({ onSerial: (_, seconds) => times.push(seconds) });
    board.type('BPS9600:?"AB"\n').run();
    expect(board.port.baudRate).toBe(9600);
    expect(times[1] - times[0]).toBeCloseTo(10 / 9600, 4);
  });
});
