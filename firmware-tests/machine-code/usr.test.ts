import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Board } from "../../src/emulator/board.ts";
import { Random } from "../../src/emulator/devices/random.ts";
import { buildWithGcc, hasGcc } from "./gcc.ts";

const RETURN = 0x4770;

function boardWith(code, options = {}, address = 0x700) {
  const board = new Board({ seed: 1, ...options });
  const bytes = Array.isArray(code) ? new Uint8Array(Uint16Array.from(code).buffer) : code;
  for (const [offset, byte] of bytes.entries()) board.poke(address + offset, byte);
  return board;
}

function ask(board, keys, limits = undefined) {
  board.type(`${keys}\n`).run(limits);
  return board.takeSerial().replaceAll("OK\n", "").trim();
}

describe("a call", () => {
  // adds r0,#2
  test.each(["1.0", "1.1", "1.2", "1.3", "1.4", "1.6"])("takes and gives r0 on %s", (firmware) => {
    expect(ask(boardWith([0x3002, RETURN], { firmware }), "?USR(#700,5)*USR(#700,-4)")).toBe("-14");
  });

  test.each([
    ["1.0.0", "190"],
    ["1.0.1", "188"],
    ["1.4", "480"],
  ])("finds #700 at its real address on %s", (firmware, low) => {
    // mov r0,pc; subs r0,#4
    expect(ask(boardWith([0x4678, 0x3804, RETURN], { firmware }), "?HEX$(USR(#700,0))")).toBe(low);
  });

  test.each([
    // ldrb r0,[r1,r0] and ldrb r0,[r2,r0]
    ["memory", [0x5c08, RETURN], "A=77:?USR(#700,#8CC)", "77", "1.0.1", "1.1"],
    ["the font", [0x5c10, RETURN], "?USR(#700,8)", "255", "1.0.1", "1.1"],
    // push {lr}; movs r1,#7; blx r3; lsls r0,r0,#4; adds r0,r0,r1; pop {pc}
    ["division", [0xb500, 0x2107, 0x4798, 0x0100, 0x1840, 0xbd00], "?HEX$(USR(#700,100))", "E2", "1.2.1", "1.2.2"],
    // movs r1,#0xC2; ldrh r1,[r1]; bx r1
    ["the call table", [0x21c2, 0x8809, 0x4708], "?USR(#700,30)", "128", "1.3.1", "1.4"],
  ])("is given %s from the release that brought it", (_, code, line, answer, before, since) => {
    expect(ask(boardWith(code, { firmware: since }), line)).toBe(answer);
    expect(ask(boardWith(code, { firmware: before }), line)).toBe("Segmentation Fault");
  });

  test.each([
    ["1.3", "Segmentation Fault"],
    ["1.4", "Illegal argument"],
    ["1.6", "0"],
  ])("outside RAM on %s gives %s", (firmware, answer) => {
    for (const address of [-2, 0x600, 0x7000]) expect(ask(new Board({ firmware }), `?USR(${address},9)`)).toBe(answer);
  });

  test("on 1.5 says that RISC-V is not emulated", () => {
    const board = new Board({ firmware: "1.5" });
    expect(ask(board, "10 A=USR(#700,0)\nRUN")).toBe("Machine code is not emulated in 10\n10 A=USR(#700,0)");
    expect(board.error.fault).toMatchObject({ id: "machine-code", text: { en: expect.stringContaining("RISC-V") } });
  });

  test("may rewrite the program that made it", () => {
    // movs r2,#'7'; strb r2,[r1,r0]
    const board = boardWith([0x2237, 0x540a, RETURN]);
    expect(ask(board, "1 ?1:IFA=0A=USR(#700,#C04):GOTO1\nRUN")).toBe("1\n7");
  });

  test("reads the slots in the LPC1114's flash", () => {
    // ldrb r0,[r0]
    expect(ask(boardWith([0x7800, RETURN]), "9 END\nSAVE1:?USR(#700,#6400),USR(#700,#7400)")).toBe(
      "Saved 8byte\n9 255",
    );
  });
});

describe("a fault", () => {
  test.each([
    ["machine-code-address", "Segmentation Fault", "#700", [0x6800]], // ldr r0,[r0]
    ["machine-code-address", "Segmentation Fault", "#700", [0x7010]], // strb r0,[r2]
    ["machine-code-unaligned", "Segmentation Fault", "#702", [0x3002, 0x6800]], // ldr at 2
    ["machine-code-instruction", "Segmentation Fault", "#702", [0, 0xde00]], // udf
    ["machine-code-instruction", "Segmentation Fault", "#700", [0xbe00]], // bkpt
    ["machine-code-instruction", "Segmentation Fault", "#700", [0xdf00]], // svc
    ["machine-code-instruction", "Segmentation Fault", "#700", [0xfb90, 0xf0f1]], // sdiv
    ["machine-code-jump", "Segmentation Fault", "#700", [0x4708]], // bx r1
    ["machine-code-jump", "Segmentation Fault", "#700", [0x4788]], // blx r1
    ["machine-code-stack", "Complex expression", "#700", [0xb5ff, 0xe7fd]], // push for ever
    ["machine-code-stack", "Complex expression", "#702", [0xb0ff, 0xb0ff]], // sub sp,#508
    ["machine-code-hardware", "Machine code is not emulated", "#704", [0x2001, 0x0780, 0x6800]],
    ["machine-code-routine", "Machine code is not emulated", "#704", [0x21e8, 0x8809, 0x4708]],
    ["machine-code-endless", "Machine code does not return", "#700", [0xe7fe]],
  ])("%s stops the program with %s at %s, and the board goes on", (id, text, at, code) => {
    const board = boardWith(code);
    ask(board, "10 ?1:A=USR(#700,0)\nRUN");
    expect(board.error).toMatchObject({ text, line: 10, offset: 3, fault: { id } });
    expect(board.error.fault.text.en).toContain(at);
    expect(ask(board, "POKE#700,2,48,112,71:?USR(#700,5)")).toBe("7");
  });

  test("an odd address is one", () => {
    expect(ask(boardWith([0, RETURN]), "?USR(#701)")).toBe("Segmentation Fault");
  });

  test.each([
    ["r4", [0x2400, RETURN]],
    ["sp", [0xb401, RETURN]],
  ])("a changed %s is one only in strict mode", (register, code) => {
    expect(ask(boardWith(code), "?USR(#700,3)")).toBe("3");
    const board = boardWith(code, { strict: true });
    expect(ask(board, "?USR(#700,3)")).toBe("Strict mode fault");
    expect(board.error.fault.text.en).toContain(register);
  });

  test("random bytes never escape as an error of the host's", () => {
    const random = new Random(1);
    for (let round = 0; round < 1500; round++) {
      const code = Array.from({ length: 128 }, () => random.below(0x10000));
      const board = boardWith(code, { firmware: ["1.0", "1.4", "1.6"][round % 3] });
      expect(["ready", "running"]).toContain(board.type("A=USR(#700,0)\n").run({ maxStatements: 500 }));
    }
  });
});

describe("time", () => {
  // push {r4,lr}; lsls r0,r0,#8; loop: subs r0,#1; bne loop; pop {r4,pc}
  const COUNT_DOWN = [0xb510, 0x0200, 0x3801, 0xd1fd, 0xbd10];

  test.each([
    ["1.4", 3 + 1 + (256 * 4 - 2) + 6],
    ["1.6", 3 + 1 + (256 * 3 - 1) + 5],
  ])("on %s, cycles are those of the processor's manual", (firmware, cycles) => {
    const board = boardWith(COUNT_DOWN, { firmware });
    ask(board, "A=USR(#700,1)+USR(#700,1)");
    const latest = { cycles, instructions: 515, stackBytes: 8 };
    expect(board.machineCode).toEqual({ calls: 2, cycles: 2 * cycles, stackBytes: 8, latest });
  });

  test("4.8 million cycles take 6 frames at 48 MHz, and longer with the picture", () => {
    const line = "CLT:A=USR(#700,4688):?TICK()";
    expect([`VIDEO0:${line}`, line].map((each) => ask(boardWith(COUNT_DOWN), each))).toEqual(["6", "10"]);
  });

  test("an endless loop keeps to the host's limits, and ESC does not stop it", () => {
    const board = boardWith([0xe7fe]).type("A=USR(#700)\n");
    expect(board.runFor(0.5)).toBe("running");
    expect(board.seconds).toBeCloseTo(0.5, 3);
    board.press(27);
    expect(board.run({ maxStatements: 1000 })).toBe("running");
    expect(board.seconds).toBeLessThan(0.51);
  });

  // Adds 1 to B and to the byte at #7F0, waits a frame if r0 is not 0, and gives 5.
  const WAITS = [
    [0x2223, 0x0192, 0x1889, 0x7b8a, 0x3201, 0x738a],
    [0x39d0, 0x780a, 0x3201, 0x700a],
    [0xb500, 0x2800, 0xd002, 0x21d6, 0x8809, 0x4788, 0x2005, 0xbd00],
  ].flat();

  test.each([
    '?"A";B;RND(99);USR(#700,W);B;CHR$(65,60+USR(#700,W));INKEY();-USR(#700,W)\nX',
    "A=B*100+ABS(B-USR(#700,USR(#700,W)*W))*10+B:?A",
    "POKE#7F0,9,USR(#700,W):LET[0],RND(99),USR(#700,W):?PEEK(#7F0),[0],[1]",
    "FORA=0TO0:FORC=0TO0:FORD=0TO0:FORE=0TO0:FORF=0TO0:FORI=3TOUSR(#700,W):?I;B:NEXT:NEXT:?A",
    "IFB+USR(#700,W)=6?1ELSE?2",
    "[B+USR(#700,W)]=B:WAITUSR(#700,W):?[5],[6],B",
    "INPUTA:?A\nB+USR(#700,W)+B",
    "1 GOSUBUSR(#700,W):?B/(B-2)\n2 END\n5 A=USR(#700,W):RETURN\nRUN",
  ])("a call that waits leaves %j as one that does not", (line) => {
    const [quick, slow] = [0, 1].map((waits) => {
      const board = boardWith(WAITS);
      ask(board, `W=${waits}:B=0`);
      const printed = ask(board, line.replace(/^(?!\d)/, "SRND1:"));
      return [printed, board.variable("B"), board.machineCode.calls, board.error, board.seconds];
    });
    expect(quick[1]).toBeGreaterThan(0);
    expect(slow.slice(0, 4)).toEqual(quick.slice(0, 4));
    expect(slow[4]).toBeGreaterThanOrEqual(quick[4]);
  });
});

describe.skipIf(!hasGcc)("code built by arm-none-eabi-gcc", () => {
  const CALLS = "#define CALL(entry, ...) ((int (*)())(unsigned)*(volatile unsigned short *)entry)(__VA_ARGS__)\n";
  const built = (source, optimisation) =>
    boardWith(buildWithGcc(CALLS + source, optimisation), { strict: true }, 0xc04);

  describe.each(["-O0", "-Os", "-O2"])("with %s", (optimisation) => {
    test("finds the CRC-32 of the font", () => {
      const board = built(
        `int entry(int count, char *memory, unsigned char *font) {
          unsigned crc = ~0u;
          while (count--) { crc ^= *font++; for (int i = 0; i < 8; i++) crc = crc >> 1 ^ (-(crc & 1) & 0xEDB88320); }
          *(unsigned *)(memory + 0x800) = ~crc;
          return 0;
        }`,
        optimisation,
      );
      ask(board, "A=USR(#C04,#700)");
      const font = Uint8Array.from({ length: 0x700 }, (_, at) => board.peek(at));
      expect(((board.variable(1) << 16) | (board.variable(0) & 0xffff)) >>> 0).toBe(crc32(font));
    });

    test("sorts the array by recursion, and does 64-bit arithmetic", () => {
      const board = built(
        `static void sort(short *a, int n) {
          if (n < 2) return;
          int low = 0;
          for (int i = 0; i < n; i++) if (a[i] <= a[n - 1]) { short t = a[i]; a[i] = a[low]; a[low++] = t; }
          sort(a, low - 1); sort(a + low, n - low);
        }
        int entry(int n, char *memory) {
          short *a = (short *)(memory + 0x800);
          sort(a, n);
          long long sum = 0;
          for (int i = 0; i < n; i++) sum = sum * 1000003 - a[i];
          return sum >> 41;
        }`,
        optimisation,
      );
      const cells = () => Array.from({ length: 60 }, (_, cell) => board.variable(cell));
      ask(board, "FORI=0TO59:[I]=RND(20000)-9999:NEXT");
      const sorted = cells().sort((a, b) => a - b);
      const sum = sorted.reduce((total, cell) => BigInt.asIntN(64, total * 1000003n - BigInt(cell)), 0n);
      expect(ask(board, "?USR(#C04,60)")).toBe(String(BigInt.asIntN(16, sum >> 41n)));
      expect(cells()).toEqual(sorted);
      expect(board.machineCode.stackBytes).toBeGreaterThan(64);
    });
  });

  test.each([
    ["CALL(0xC6, CALL(0xC0, 1000)); CALL(0xC4, 10)", "?RND(1000)"],
    ['CALL(0xCC); CALL(0xCE, 3, 4); CALL(0xC8, "HI"); CALL(0xC6, CALL(0xD0, 3, 4))', 'CLS:LC3,4:?"HI";SCR(3,4);'],
    ["CALL(0xCC); CALL(0xD2, 5, 7); CALL(0xD4, 1)", "CLS:DRAW5,7:SCROLL1"],
    [
      "CALL(0xD8, 2, 1); CALL(0xDC, 3, 150, 0); CALL(0xC6, CALL(0xDA) + CALL(0xDE, 2))",
      "OUT2,1:PWM3,150:?IN()+ANA(2);",
    ],
    ["CALL(0xE6, m + 0x800, m + 0x700, 9); CALL(0xE4, m + 0x802, 2)", "COPY#800,#700,9:[1]=0"],
    ['CALL(0xEE, 3 | 4 << 16, "\\0\\0\\0")', "WS.LED1,5"],
    ["CALL(0xC6, CALL(0xC2, -45)); CALL(0xC6, CALL(0xCA))", '?SIN(-45);"-1";'],
  ])("%s does what %s does", (c, basic) => {
    const [native, interpreted] = ["A=USR(#C04)", basic].map((line) => {
      const board = built(`int entry(int n, char *m) { ${c}; return 0; }`);
      const printed = ask(board, `CLS:SRND5:${line}`);
      const { outputs, pwm, ledStrip } = board.pins;
      return [printed, board.screen, outputs, pwm, ledStrip, [0, 1, 4].map((cell) => board.variable(cell))];
    });
    expect(native).toEqual(interpreted);
  });

  test("a game's loop waits for frames and keys for as long as it likes", () => {
    const board = built(
      "int entry() { int n = 0; for (; CALL(0xCA) != 'Q'; n++) CALL(0xD6, 60); CALL(0xE0, '!'); return n; }",
    );
    expect(board.type("?USR(#C04)\n").runFor(100)).toBe("running");
    expect(ask(board, "Q")).toBe("!100");
  });

  test("pulses on OUT1 light an LED strip", () => {
    const board = built(`int entry(int n, unsigned char *m) {
      volatile int *out = (int *)0x50010004;
      for (int i = 0; i < n * 8; i++) {
        int one = m[0x800 + i / 8] << i % 8 & 128;
        *out = 255;
        for (int wait = one ? 10 : 3; --wait;) asm volatile("");
        *out = 0;
      }
      *(volatile int *)0x50010080 = 255;
      return 0;
    }`);
    ask(board, "POKE#800,1,128,255,0,85,170:A=USR(#C04,6)");
    expect([[...board.pins.ledStrip.colours], board.pins.led]).toEqual([[1, 128, 255, 0, 85, 170], true]);
  });
});
