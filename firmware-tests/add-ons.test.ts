// Devices, slots and inputs, through the library and by the BASIC that a user would write.
import { Board, devices, Failure, readListing } from "ichigo";
import { describe, expect, test } from "vitest";

function ask(board, keys) {
  board.takeSerial();
  board.type(`${keys}\n`).run();
  return board.takeSerial().replaceAll("OK\n", "").trim();
}

function attached(device, options = {}) {
  const board = new Board(options);
  board.attach(device);
  const send = (address, ...bytes) => ask(board, `POKE#700,${bytes}:?I2CW(${address},#700,${bytes.length})`);
  const read = (address, command, count) => {
    expect(ask(board, `POKE#700,${command}:?I2CR(${address},#700,${command.length},#720,${count})`)).toBe("0");
    return Buffer.from(Array.from({ length: count }, (_, at) => board.peek(0x720 + at)));
  };
  return { board, send, read };
}

describe("an EEPROM", () => {
  test("keeps slots 100 to 227 where I2C finds them", () => {
    const { board, read } = attached(devices.eeprom());
    ask(board, "7 ?FILE()\nSAVE101\nSAVE227\nNEW");
    expect(ask(board, "LRUN227\nFILES100,102")).toBe("227\n100\n101 ?FILE()\n102");
    expect([read(0x50, [4, 0], 4), read(0x54, [0xfc, 0], 4)].map((bytes) => [...bytes])).toEqual([
      [7, 0, 8, 63],
      [7, 0, 8, 63],
    ]);
    expect(ask(board, "SAVE228\nSAVE99\nLOAD-1")).toBe("File error\nFile error\nFile error");
  });

  test("runs a program that was written over I2C, and nothing from a blank slot", () => {
    const { board, send } = attached(devices.eeprom());
    send(0x50, 0, 0, 1, 0, 2, 63, 55, 0, 0, 0);
    expect(ask(board, "LRUN100\nLRUN101")).toBe("7");
  });

  test("wraps a write within its page, and a small chip's slots alias", () => {
    const { board, send, read } = attached(devices.eeprom({ kilobits: 32 }));
    send(0x50, 0, 31, 1, 2);
    expect([...read(0x50, [0, 31], 2), ...read(0x50, [0x10, 0], 1)]).toEqual([1, 255, 2]);
    expect(ask(board, "1 ?5\nSAVE104\nLRUN100\nSAVE164")).toBe("Saved 6byte\n5\nFile error");
    expect(() => board.setSlot(104, new Uint8Array(2))).toThrow("no slot 104");
  });

  test("comes with setSlot, and takes its time to load", () => {
    const board = new Board().setSlot(150, readListing("10 ?TICK()").program);
    expect(ask(board, "CLT:LRUN150")).toBe("1");
    expect([board.slot(150)[0], board.slot(151), board.slot(0)]).toEqual([10, undefined, undefined]);
  });
});

describe("an ADT7410", () => {
  // The datasheet's table of codes.
  test.each([
    [-55, 0x1c90, 1],
    [-0.0625, 0x1fff, 1],
    [25, 0x190, 0],
    [125, 0x7d0, 2],
    [150, 0x960, 6],
  ])("gives %d degrees as %d, with its alarms", (temperature, code, alarms) => {
    const { read } = attached(devices.adt7410({ temperature }));
    expect(read(0x48, [0], 2).readUint16BE()).toBe((code << 3) | alarms);
  });

  test("has 16 bits when asked, holds its reading when shut down, and resets", () => {
    const sensor = devices.adt7410({ address: 0x49, temperature: 20.01 });
    const { send, read } = attached(sensor);
    expect([send(0x48, 3, 0), send(0x49, 3, 0xa0)]).toEqual(["1", "0"]);
    sensor.temperature = 30;
    expect([read(0x49, [0], 2).readInt16BE(), read(0x49, [11], 1)[0]]).toEqual([2561, 0xcb]);
    send(0x49, 0x2f);
    expect(read(0x49, [0], 2).readInt16BE()).toBe(30 * 128);
  });
});

describe("a BME280", () => {
  /** By the datasheet's fixed-point formulas, which the device does not use. */
  function compensated(read) {
    const [trim, more, data] = [read(0x76, [0x88], 26), read(0x76, [0xe1], 7), read(0x76, [0xf7], 8)];
    const word = (index) =>
      BigInt(index % 3 === 0 && index < 4 ? trim.readUint16LE(index * 2) : trim.readInt16LE(index * 2));
    const [t1, t2, t3, p1, p2, p3, p4, p5, p6, p7, p8, p9] = Array.from({ length: 12 }, (_, index) => word(index));
    const [h1, h2, h3, h6] = [trim[25], more.readInt16LE(0), more[2], more.readInt8(6)].map(BigInt);
    const [h4, h5] = [(more[3] << 4) | (more[4] & 15), (more[5] << 4) | (more[4] >> 4)].map(BigInt);
    const [p, t, h] = [data.readUintBE(0, 3) >> 4, data.readUintBE(3, 3) >> 4, data.readUint16BE(6)].map(BigInt);
    const fine = ((((t >> 3n) - t1 * 2n) * t2) >> 11n) + ((((((t >> 4n) - t1) ** 2n) >> 12n) * t3) >> 14n);
    const v = fine - 128000n;
    const scale = ((2n ** 47n + ((v * v * p3) >> 8n) + ((v * p2) << 12n)) * p1) >> 33n;
    const q = ((((1048576n - p) << 31n) - (v * v * p6 + ((v * p5) << 17n) + (p4 << 35n))) * 3125n) / scale;
    const pressure = ((q + ((p9 * (q >> 13n) ** 2n) >> 25n) + ((p8 * q) >> 19n)) >> 8n) + (p7 << 4n);
    const w = fine - 76800n;
    const gain = ((((((w * h6) >> 10n) * (((w * h3) >> 11n) + 32768n)) >> 10n) + 2097152n) * h2 + 8192n) >> 14n;
    const x = (((h << 14n) - (h4 << 20n) - h5 * w + 16384n) >> 15n) * gain;
    const humidity = (x - (((((x >> 15n) ** 2n) >> 7n) * h1) >> 4n)) >> 12n;
    return [Number((fine * 5n + 128n) >> 8n) / 100, Number(pressure) / 25600, Number(humidity) / 1024];
  }

  test.each([
    [25, 1013.25, 50],
    [-40, 300, 0],
    [85, 1100, 100],
    [3.21, 987.6, 33.3],
  ])("measures %d degrees, %d hPa and %d%%", (temperature, pressure, humidity) => {
    const { send, read } = attached(devices.bme280({ temperature, pressure, humidity }));
    send(0x76, 0xf2, 1, 0xf4, 0x27);
    expect(compensated(read)).toEqual([temperature, pressure, humidity].map((value) => expect.closeTo(value, 1)));
  });

  test("sleeps until it is told to measure, and a forced measurement is made once", () => {
    const { board, send, read } = attached(devices.bme280());
    expect([read(0x76, [0xd0], 1)[0], read(0x76, [0xf7], 8).toString("hex")]).toEqual([0x60, "8000008000008000"]);
    send(0x76, 0xf4, 0x25, 0xf2, 1);
    board.set("bme280.temperature", 40);
    expect([compensated(read)[0], read(0x76, [0xfd], 2).toString("hex"), read(0x76, [0xf4], 1)[0]]).toEqual([
      25,
      "8000",
      0x24,
    ]);
  });
});

describe("an AQM0802", () => {
  const START = [0x38, 0x39, 0x14, 0x70, 0x56, 0x6c, 0x38, 0x0c, 0x01];
  const text = (characters) => [0x40, ...Buffer.from(characters, "latin1")];

  test.each([
    ["both rows", [text("ABCDEFGHI"), [0x80, 0xc1, ...text("\xb1\xdfC")]], ["ABCDEFGH", " ｱ°C    "]],
    ["a shifted display", [text("ABCDEFGHI"), [0, 0x18]], ["BCDEFGHI", "        "]],
    ["a moved cursor", [text("AB"), [0, 0x10], text("C"), [0, 2], text("D")], ["DC      ", "        "]],
    ["a glyph of one's own", [[0, 0x40], text("ABCDEFGH"), [0, 0x80], text("\0")], ["▒       ", "        "]],
    ["nothing once cleared", [text("AB"), [0, 1]], ["        ", "        "]],
    ["nothing when off", [text("AB"), [0, 8]], ["        ", "        "]],
  ])("shows %s", (_, writes, rows) => {
    const display = devices.aqm0802();
    const { send } = attached(display);
    for (const bytes of [[0, ...START], ...writes]) expect(send(0x3e, ...bytes)).toBe("0");
    expect(display.rows).toEqual(rows);
  });

  test("stays blank until its follower circuit is started", () => {
    const display = devices.aqm0802({ columns: 16 });
    const { send } = attached(display);
    send(0x3e, 0x80, 0x0c, ...text("A"));
    expect(display.rows[0]).toBe(" ".repeat(16));
    send(0x3e, 0, 0x39, 0x6c);
    expect(display.rows[0]).toBe("A".padEnd(16));
  });
});

describe("the stand-in MixJuice", () => {
  test("types a page at the prompt, which may fetch the next", () => {
    const pages = { "h/1": '10 ?6*7\r\n?"MJ GETS h/2\r\n', "h/2": "RUN\n" };
    const { board } = attached(devices.mixjuice({ pages: ({ argument }) => pages[argument] }));
    expect(ask(board, '?"MJ GET h/1')).toBe("MJ GET h/1\nMJ GETS h/2\n42");
  });

  test("answers a program that is polling, and records what it sent", () => {
    const juice = devices.mixjuice({ pages: ({ body }) => body && `${body.length}` });
    const { board } = attached(juice);
    ask(board, '1 ?"MJ APC a b":?"MJ GET h":?"MJ POST START h/p":?12:?"MJ POST END"\n2 K=INKEY():IF!KCONT\nRUN');
    expect([board.state, board.variable("K")]).toEqual(["ready", 0x33]);
    expect(juice.sent).toMatchObject([
      { command: "APC", argument: "a b" },
      { command: "GET", argument: "h", answered: false },
      { command: "POST", argument: "h/p", body: "12\n", answered: true },
    ]);
  });

  test("falls behind a program that asks for ever, within bounds", () => {
    let asked = 0;
    const juice = devices.mixjuice({ pages: () => void asked++ });
    attached(juice).board.type('1 ?"MJ GET h":CONT\nRUN\n').runFor(30);
    expect([juice.sent.length, asked]).toEqual([1000, expect.closeTo(300, -1)]);
  });
});

describe("inputs", () => {
  test("change at their times, in the order given", () => {
    const board = new Board().set("ana2", 9, 2).set("ANA2", 600, 1).set("ana2", 700, 2).set("in1", 0);
    board.load(readListing("1 ?IN(1),ANA(2):WAIT70:?ANA(2)\n2 IFANA(2)=600CONT\n3 ?ANA(2),TICK()").program);
    expect(ask(board, "RUN")).toBe("0 1023\n600\n700 120");
  });

  test("wake a sleeping board, but keep none waiting at its prompt", () => {
    const board = new Board().set("btn", 1, 100).setSlot(0, readListing("1 ?7").program);
    expect([ask(board, "?BTN()"), board.seconds < 1]).toEqual(["0", true]);
    expect([ask(board, "SLEEP"), Math.floor(board.seconds)]).toEqual(["7", 101]);
  });

  test("include the readings of a device of one's own, and of a second of a kind", () => {
    const { board, read } = attached({
      name: "light",
      address: 0x23,
      lux: 0,
      readings: { lux: { least: 0, most: 255, step: 10 } },
      transfer() {
        return [this.lux];
      },
    });
    board.attach(devices.adt7410());
    const second = board.attach(devices.adt7410({ address: 0x4b }));
    board.set("light.lux", 200).set("adt7410-2.temperature", -1.5);
    expect([read(0x23, [0], 1)[0], second.temperature]).toEqual([200, -1.5]);
    expect(() => board.attach(devices.adt7410())).toThrow(Failure);
  });
});
