import { describe, expect, test } from "vitest";
import { Board } from "../src/emulator/board.ts";
import { Control } from "../src/firmware/charset.ts";

function ask(board, keys) {
  board.takeSerial();
  board.type(`${keys}\n`).run();
  return board.takeSerial().replaceAll("OK\n", "").trim();
}

describe("pins", () => {
  test("outputs can be watched", () => {
    const board = new Board({ firmware: "1.5" });
    ask(board, "OUT5:LED1:PWM2,150:PWM3,480,-960:DAC9,512:LET[0],1,2,259:WS.LED1,4:IOT.OUT7");
    expect(board.pins).toMatchObject({ outputs: 69, led: true, iotOutput: 7 });
    expect([...board.pins.pwm.values()]).toEqual([
      { width: 150, period: 2000 },
      { width: 1, period: 2 },
    ]);
    expect(board.pins.dac.get(9)).toBe(512);
    expect(board.pins.ledStrip).toEqual({ colours: Uint8Array.of(1, 2, 3), repeats: 4 });
    ask(board, "CLO");
    expect([board.pins.outputs, board.pins.pwm.size]).toEqual([0, 0]);
  });

  test("inputs can be set", () => {
    const board = new Board();
    expect(ask(board, "?IN(1);IN(3);BTN();IN(9)")).toBe("1001");
    board.pins.setInput(1, false);
    board.pins.setInput(2, 300);
    board.pins.setInput(5, true);
    board.pins.button = true;
    expect(ask(board, "?IN(1),ANA(2),BTN(),IN(9),IN(5)")).toBe("0 300 1 0 0");
    expect(ask(board, "OUT1,-1:OUT2,-2:?IN(5);IN(6)")).toBe("11");
  });

  test("BTN sees held keys", () => {
    const board = new Board();
    board.hold(Control.Up, true);
    board.hold(0x58, true);
    expect(ask(board, "?BTN(UP),BTN(DOWN),BTN(88),BTN(-1),PEEK(#1002)")).toBe("1 0 1 36 36");
    board.hold(Control.Up, false);
    expect(ask(board, "?BTN(UP)")).toBe("0");
  });

  test("I2C fails with nothing attached, and talks to what is", () => {
    const board = new Board();
    expect(ask(board, "?I2CW(80,1);I2CR(80,#800,2)")).toBe("11");
    const heard = [];
    board.pins.i2c = {
      transfer: (address, written, length) => {
        heard.push([address, ...written]);
        return new Uint8Array(length).fill(1);
      },
    };
    expect(ask(board, "A=#302:?I2CW(80,9,#8CC,2);I2CR(81,#8CC,1,#800,2),[0]")).toBe("00 257");
    expect(heard).toEqual([
      [80, 9, 2, 3],
      [81, 2],
    ]);
  });
});

describe("sound", () => {
  /** The tone at the middle of each half second. */
  function tones(firmware, line, count) {
    const board = new Board({ firmware });
    ask(board, line);
    const start = board.seconds;
    return Array.from({ length: count }, (_, beat) => {
      board.runUntil(start + 0.25 + beat / 2);
      return Math.round(board.tone);
    });
  }

  test.each([
    ["1.4", 'PLAY"O4ARC+<A2"', [440, 0, 277, 880, 880, 0]],
    ["1.4", 'PLAY"T60C$D8"', [131, 131, 147, 147, 147]],
    ["1.1", 'PLAY"A<A"', [440, 220, 0]],
    ["1.4", "BEEP10,30", [783, 0]],
    ["1.4", 'PLAY"$C":PLAY', [0]],
  ])("on %s, %s", (firmware, line, expected) => expect(tones(firmware, line, expected.length)).toEqual(expected));

  test("SOUND() lasts as long as the tune", () => {
    expect(ask(new Board(), '1 PLAY"CR":CLT\n2 IFSOUND()CONT\n3 ?TICK()/2\nRUN')).toBe("29");
  });
});

describe("the picture", () => {
  const lit = (board, x, y) => board.pixels()[y * 256 + x];

  test("comes from glyph memory, in every VIDEO size", () => {
    const board = new Board();
    ask(board, "CLS:POKE#700,128,0,0,0,0,0,0,0:?CHR$(224)");
    expect([lit(board, 0, 0), lit(board, 1, 0)]).toEqual([1, 0]);
    ask(board, "VIDEO4:?CHR$(224)");
    expect(board.display).toMatchObject({ width: 16, height: 12, inverted: true });
    expect([lit(board, 1, 1), lit(board, 2, 1)]).toEqual([0, 1]);
    ask(board, "VIDEO0");
    expect(board.pixels()).not.toContain(1);
  });

  test("as text, shows what a redefined glyph was copied from", () => {
    const board = new Board();
    ask(board, "COPY#700,65*8,8:FORI=0TO7:POKE#708+I,~PEEK(55*8+I),15:NEXT:CLS:?CHR$(224,225,226)");
    ask(board, "FORI=0TO7:POKE#710+I,-(I%4<2)&15:NEXT");
    expect(board.text[0]).toBe("A7\u0332⠨");
    ask(board, "CLP");
    expect(board.text[0]).toBe("←→↑");
  });
});

describe("starting up", () => {
  test("RESET keeps only the flash slots, and prints the banner", () => {
    const board = new Board({ firmware: "1.2.1" });
    expect(ask(board, "1 'KEPT\nA=5:SAVE1:RESET")).toBe("Saved 10byte\nIchigoJam BASIC 1.2.1 by jig.jp");
    expect(ask(board, "?A;FREE():FILES")).toBe("01024\n0\n1 'KEPT\n2\n3");
  });

  test("@ARUN starts slot 0 from 1.4", () => {
    const afterReset = (firmware) => ask(new Board({ firmware }), "1 @ARUN:?7\nSAVE0:RESET").split("\n").at(-1);
    expect([afterReset("1.3"), afterReset("1.4")]).toEqual(["IchigoJam BASIC 1.3.0 by jig.jp", "7"]);
  });

  test("SLEEP waits for the button, and then runs slot 0", () => {
    const board = new Board();
    ask(board, "1 ?7\nSAVE0:SLEEP");
    expect(board.state).toBe("asleep");
    board.pins.button = true;
    board.run();
    expect(board.serial).toBe("7\nOK\n");
  });
});
