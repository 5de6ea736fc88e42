// IchigoCake, and what IchigoJam P does in its own way, through each part that has to know.
import { describe, expect, test } from "vitest";
import { Board } from "../src/emulator/board.ts";
import { findFirmware, firmwareOf } from "../src/firmware/firmware.ts";
import { flash as flashFromLibrary } from "../src/library/flash.ts";
import { lint, minify } from "../src/library/listings.ts";
import { backupFile } from "../src/listing/backup-file.ts";
import { writeListing } from "../src/listing/write.ts";
import { flash } from "../src/serial/flash.ts";
import { pull } from "../src/serial/pull.ts";
import { openSource } from "../src/source/source.ts";
import { VirtualBoard } from "../src/virtual-board/virtual-board.ts";
import { holds, noiseProgram, programOf } from "./serial/scenarios.ts";

const cake = firmwareOf("cake");
const findings = (text, target) =>
  lint(text, { target }).diagnostics.map(({ severity, message }) => `${severity} ${message.id}`);
const opened = (bytes, options) => openSource("file", { readFile: () => bytes, ...options });

function typed(firmware, keys, prepare = () => {}) {
  const board = new Board({ firmware });
  prepare(board);
  board.type(`${keys}\n`).run();
  return board;
}

describe("IchigoCake", () => {
  test.each([
    ["?FREE()", "4096"],
    ["LET[100],1,2,3,4:?PEEK(#8CA);PEEK(#C00);PEEK(#C02);A", "2340"],
    ["[357]=258:Z=9:?PEEK(#DFE);PEEK(#DFF);PEEK(#8FE)", "219"],
    ["?[358]", "Index out of range"],
    ["LET[357],1,2", "Index out of range"],
    ["FOR[200]=1TO3:NEXT:?[200]", "3"],
    ['[300]=5:CLS:?"A";:CLV:?[300];SCR(0,0)', "A065"],
    ["1 'AB\n?PEEK(#E04)", "65"],
    ["SAVE5:SAVE6", "Saved 0byte\nFile error"],
    ['KBD0:PC.CLEAR#A:PC.STAMP1 1,3,2,"FF":PC.STAMP 1,3,2,"00":PC.RESET:?7', "7"],
  ])("answers %j", (keys, reply) => {
    expect(typed(cake, keys).serial.replaceAll("OK\n", "").trimEnd()).toContain(reply);
  });

  test.each([
    ["1 [357]=1", [], ["error index-out-of-range"]],
    ["1 SAVE5:SAVE131", [], ["warning bad-argument"]],
    ["1 SAVE132", ["warning bad-argument"], []],
    ["1 PC.CLEAR 0", [], ["error missing-word"]],
    ["1 'AB\n2 ?PEEK(#C04)", ["warning other-memory-map"], []],
    ["1 [104]=7:?PEEK(#C04)", [], ["error index-out-of-range"]],
  ])("lints %j", (text, onCake, onOthers) => {
    expect([findings(text, "cake"), findings(text, "1.3")]).toEqual([onCake, onOthers]);
  });

  test("says what it is", () => expect(new Board({ firmware: cake }).screen).toEqual(["IchigoCake BASIC 1.3.2", "OK"]));

  test("warns the library's user of a finished program that was built for the usual map", async () => {
    const idsOn = async (virtual) =>
      (await flashFromLibrary(programOf("1 'AB", "2 ?PEEK(3076)"), { virtual })).diagnostics.map(
        ({ message }) => message.id,
      );
    expect([await idsOn("cake"), await idsOn("1.4")]).toEqual([["other-memory-map"], []]);
  });

  test("keeps PanCake commands through minify", () => {
    const { program } = minify("10 PC.CLEAR 0\n20 PC.SOUND 1, 2, 3, 4", { target: "cake" });
    expect(program.lines.map(({ text }) => text)).toEqual(["PC.CLEAR0:PC.SOUND 1,2,3,4"]);
  });

  const withData = (bytes, address) => ({ ...noiseProgram(3, bytes), data: [{ address, bytes: "\x1b\n\x01" }] });
  // Its lines end exactly where a usual image would, and go on.
  const aligned = { lines: [...noiseProgram(4).lines, { number: 30000, text: "END" }], data: [] };

  test.each([noiseProgram(2, 4096), aligned, withData(40, 0xf00), withData(40, 0x1dfd), withData(3000, 0x1d00)])(
    "gets its program back from every kind of file, even if the board is named only later (%#)",
    async (program) => {
      const files = ["bas", "bin", "image"].map((format) => writeListing(program, format, cake));
      expect(files[2]).toHaveLength(4096);
      for (const bytes of [...files, backupFile(program, cake).content]) {
        expect((await opened(bytes)).programFor(cake, { lint: false }).program).toEqual(program);
      }
    },
  );

  test("is not given another board's image with its data, nor the other way round", async () => {
    const image = (program, firmware) => opened(writeListing(program, "image", firmware));
    const usual = firmwareOf("1.4");
    const [small, large] = [await image(withData(40, 0xd00), usual), await image(withData(40, 0x1d00), cake)];
    expect(() => small.programFor(cake)).toThrow("outside the program area of IchigoCake");
    expect(() => large.programFor(usual)).toThrow("outside the program area of IchigoJam");
  });

  test.each(["cake", "cake-1.4.0"])("%s is flashed with 4 KB, saved, backed up and pulled", async (name) => {
    const firmware = findFirmware(name);
    const virtual = new VirtualBoard({ firmware, speed: 0.5 });
    const old = { ...programOf("1 ?PEEK(#1DFF)"), data: [{ address: 0x1dff, bytes: "\x07" }] };
    virtual.board.load(old);
    const [program, backups] = [noiseProgram(5, 4096), []];
    const result = await flash(virtual, { program: () => program, backup: (it) => backups.push(it), save: 5 });
    expect(result).toMatchObject({ firmware, method: "bulk", retries: 0 });
    expect([holds(virtual, program), backups]).toEqual([true, [old]]);
    expect((await pull(virtual, { slot: 5 })).program).toEqual(program);
  });
});

describe("IchigoJam P", () => {
  const both = (observe) => ["1.4", "1.6"].map(observe);

  test("ignores PWM's period, DAC and SWITCH", () => {
    expect(both((it) => typed(it, "PWM2,50,100").pins.pwm.get(2).period)).toEqual([100, 2000]);
    expect(both((it) => typed(it, "SWITCH1").pins.lcd)).toEqual([true, false]);
    expect(["1.5", "1.6"].map((it) => typed(it, "DAC9,5").pins.dac.size)).toEqual([1, 0]);
  });

  test("sends I2CW's command and data apart", () => {
    const writes = (firmware) => {
      const seen = [];
      const i2c = { transfer: (_, bytes) => seen.push([...bytes]) > 0 };
      typed(firmware, "POKE#700,1,2,3:?I2CW(60,#700,1,#701,2)", ({ pins }) => Object.assign(pins, { i2c }));
      return seen;
    };
    expect(both(writes)).toEqual([[[1, 2, 3]], [[1], [2, 3]]]);
  });

  test.each([
    // The receive mode, and on 1.4 and on P whether a key gets in and whether ESC breaks.
    [2, [true, false], [false, false]],
    [3, [true, true], [true, false]],
    [4, [true, true], [false, true]],
  ])("in receive mode %i", (mode, ...expected) => {
    const observe = (firmware) => {
      const board = new Board({ firmware }).type(`1 UART2,${mode}\n2 IFINKEY()=65A=1\n3 GOTO2\nRUN\n`);
      board.runFor(2);
      for (const key of [65, 27]) {
        board.receive(key);
        board.runFor(0.1);
      }
      return [board.variable("A") === 1, board.state === "ready"];
    };
    expect(both(observe)).toEqual(expected);
  });

  test("keeps the keys held for BTN alone", () => {
    expect(both((it) => typed(it, "?BTN(-1);PEEK(#1002)", (board) => board.hold(29, true)).serial)).toEqual([
      "22\nOK\n",
      "20\nOK\n",
    ]);
  });

  test.each(["PWM2,50,100", "SWITCH1", "?I2CW(60,1,#700,2)", "UART2,2", "?TICK(1)", "?PEEK(#1002)"])(
    "%s is a note for an earlier board and a warning for P",
    (text) => {
      expect(both((it) => findings(`1 ${text}`, it))).toEqual([["note board-differs"], ["warning board-differs"]]);
      expect(findings(`1 ${text}`, "cake-1.4.0")).toEqual([]);
    },
  );

  test("a pin that P lacks is a note for an earlier board, and the usual calls are nothing", () => {
    expect(both((it) => findings("1 ?ANA(5)", it))).toEqual([["note board-differs"], ["warning bad-argument"]]);
    expect(both((it) => findings("1 PWM2,50:UART2:?TICK(),ANA(2),I2CW(60,#700,2)", it))).toEqual([[], []]);
  });
});
