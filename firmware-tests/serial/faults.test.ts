import { expect, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { flash } from "../../src/serial/flash.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { enter, FAULT_BOARDS, faultRun, holds, noiseProgram, programOf } from "./scenarios.ts";

const idsOf = (failure) => failure.diagnostics.map(({ message }) => message.id);
const failureOf = (work) => work.then(() => expect.unreachable(), idsOf);

/** The board behind a line that lets `edit` replace each byte sent to it. */
function tampered(virtual, edit) {
  let sent = "";
  const write = async (bytes) => {
    for (const byte of bytes) {
      sent += String.fromCharCode(byte);
      virtual.write(Uint8Array.from(edit(byte, sent) ?? [byte]));
    }
  };
  return { clock: virtual.clock, stream: { read: virtual.stream.read, write } };
}

// The benchmark runs 1,000 others.
test("60 seeded runs over a bad line end with the exact program or a reported failure", async () => {
  const runs = [];
  for (let seed = 0; seed < 60; seed++) runs.push({ seed, ...(await faultRun(seed)) });
  expect(runs.filter(({ ending }) => ending === "wrong")).toEqual([]);
  expect(runs.filter(({ ending, faults }) => ending === "exact" && faults > 0).length).toBeGreaterThan(15);
  expect(runs.filter(({ ending, faults }) => ending === "reported" && faults < 8)).toEqual([]);
});

test.each(["IchigoCake", "small screens"])("so do 15 runs for %s", async (kind) => {
  const endings = [];
  for (let seed = 0; seed < 15; seed++) endings.push((await faultRun(seed, FAULT_BOARDS[kind])).ending);
  expect(endings).not.toContain("wrong");
  expect(endings).toContain("exact");
});

test("typing to 1.6 slows down after a retry, and under --method type from the start", async () => {
  const program = noiseProgram(6);
  const run = async (method, overrun) => {
    const virtual = new VirtualBoard({ firmware: "1.6", faults: { seed: 3, overrun } });
    const result = await flash(virtual, { program: () => program, method });
    expect(holds(virtual, program)).toBe(true);
    return result;
  };
  // At full speed, such a board would lose ten keys of every try.
  expect(await run("auto", 0.01)).toMatchObject({ retries: 1 });
  expect(await run("type", 0.01)).toMatchObject({ retries: 0 });
  expect((await run("type", 0)).seconds).toBeGreaterThan(1024 / 60);
});

test("a small screen is still measured when the first three attempts are spoilt near their end", async () => {
  const virtual = new VirtualBoard({ screenSize: { columns: 16, rows: 6 } });
  let damaged = 0;
  const line = tampered(virtual, (_, sent) => (sent.endsWith("SCR(14,5)") && damaged++ < 3 ? [] : undefined));
  expect(await flash(line, { program: () => programOf("1 END") })).toMatchObject({ smallScreen: { rows: 6 } });
});

test("only the damaged line is sent again", async () => {
  const program = programOf("10 ?1111", "20 ?2222", "30 ?3333");
  const virtual = new VirtualBoard({ firmware: "1.1" });
  let damaged = 0;
  const line = tampered(virtual, (_, sent) => (sent.endsWith("?22") && damaged++ === 0 ? [0x37] : undefined));
  expect(await flash(line, { program: () => program })).toMatchObject({ retries: 1, linesSent: 4 });
  expect(holds(virtual, program)).toBe(true);
});

test("a line that always arrives damaged is a failure", async () => {
  const line = tampered(new VirtualBoard({ firmware: "1.1" }), (byte) => (byte === 0x5a ? [0x59] : undefined));
  const ids = await failureOf(flash(line, { program: () => programOf("10 ?Z") }));
  expect(ids).toEqual(["unreliable-link", "board-incomplete"]);
});

test("the bulk route gives way to typing where it does not work", async () => {
  const program = noiseProgram(2);
  const virtual = new VirtualBoard({ firmware: "1.4" });
  const eatsNuls = tampered(virtual, (byte) => (byte === 0 ? [] : undefined));
  expect(await flash(eatsNuls, { program: () => program })).toMatchObject({ method: "type", retries: 2 });
  expect(holds(virtual, program)).toBe(true);
});

test("no single bad byte in the SAVE command writes another slot", async () => {
  const program = programOf("1 END");
  const command = "  IFSCR(0,1)=49ANDSCR(1,1)=0SAVE1\n";
  const damages = [() => [], (byte) => [byte, byte], ...[..."2:\n"].map((key) => () => [key.charCodeAt(0)])];
  for (let length = 1; length <= command.length; length++) {
    for (const damage of damages) {
      const virtual = new VirtualBoard({ firmware: "1.6", latencyMs: 50 });
      let hits = 0;
      const hit = (sent) => sent.endsWith(command.slice(0, length)) && hits++ === 0;
      const line = tampered(virtual, (byte, sent) => (hit(sent) ? damage(byte) : undefined));
      await flash(line, { program: () => program, save: 1 });
      expect(hits).toBeGreaterThan(0);
      expect([...virtual.board.slots.keys()]).toEqual([1]);
      expect(virtual.board.slots.get(1).subarray(0, 10)).toEqual(toImage(program).subarray(0, 10));
    }
  }
});

test("a slot that does not keep what is saved is a failure", async () => {
  const virtual = new VirtualBoard();
  virtual.board.slots.set = () => undefined;
  const ids = await failureOf(flash(virtual, { program: () => programOf("1 END"), save: 1 }));
  expect(ids).toEqual(["slot-not-kept", "slot-uncertain"]);
});

test.each([
  ["board-silent", "UART0,0\n", 6.5],
  ["line-noise", '1 BPS9600:?"HELLO":WAIT9:GOTO1\nRUN\n', 20],
  ["no-prompt", '1 UART2,2:?"HELLO":WAIT9:GOTO1\nRUN\n', 20],
])("%s is told from the evidence, in good time", async (id, keys, seconds) => {
  const virtual = new VirtualBoard();
  enter(virtual, { keys });
  const start = virtual.board.seconds;
  expect(await failureOf(flash(virtual, { program: () => programOf("1 END") }))).toEqual([id]);
  expect(virtual.board.seconds - start).toBeLessThan(seconds);
});

test("a board at another speed is reached at that speed", async () => {
  const virtual = new VirtualBoard({ baudRate: 9600 });
  enter(virtual, { keys: "BPS9600\n" });
  await flash(virtual, { program: () => noiseProgram(3) });
  expect(holds(virtual, noiseProgram(3))).toBe(true);
});

test.each([
  ["the adapter", (virtual) => virtual.unplug()],
  ["the wires", (virtual) => Object.assign(virtual.board, { receive: () => undefined })],
])("pulling %s midway is a lost connection", async (_, pull) => {
  const virtual = new VirtualBoard();
  const onProgress = ({ done }) => done > 300 && pull(virtual);
  const ids = await failureOf(flash(virtual, { program: () => noiseProgram(4), onProgress }));
  expect(ids).toEqual(["connection-lost", "board-incomplete"]);
});

test.each([
  ["connecting", "auto", "board-unchanged"],
  ["reading", "auto", "board-unchanged"],
  ["sending", "auto", "board-incomplete"],
  ["sending", "type", "board-incomplete"],
  ["saving", "auto", "slot-uncertain"],
])("an abort while %s (%s) says %s and leaves a usable prompt", async (when, method, state) => {
  const virtual = new VirtualBoard();
  const old = programOf("10 ?1");
  virtual.board.load(old);
  const controller = new AbortController();
  const onProgress = ({ phase, done, total }) => phase === when && done >= total / 2 && controller.abort();
  const options = { program: () => noiseProgram(5), backup() {}, method, save: 1, onProgress };
  expect(await failureOf(flash(virtual, { ...options, signal: controller.signal }))).toEqual(["interrupted", state]);
  expect(holds(virtual, old)).toBe(state === "board-unchanged");
  expect(virtual.board.runFor(1)).toBe("ready");
  expect(virtual.board.port.sendMode).toBe(2);
});
