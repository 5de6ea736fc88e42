import { describe, expect, test } from "vitest";
import { fromImage, toImage } from "../../src/basic/program.ts";
import { firmwareOf, RELEASES, TARGETS } from "../../src/firmware/firmware.ts";
import { flashEach } from "../../src/serial/classroom.ts";
import { flash } from "../../src/serial/flash.ts";
import { pull } from "../../src/serial/pull.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { enter, holds, noiseProgram, programOf } from "./scenarios.ts";

const full = noiseProgram(1);
const old = programOf("10 ?PEEK(#FFF)", "20000 END");
const oldWithData = { ...old, data: [{ address: 0xffd, bytes: "\x1b\0\n" }] };
const refusal = (id) => ({
  diagnostics: expect.arrayContaining([expect.objectContaining({ message: expect.objectContaining({ id }) })]),
});

function boardWith(program, options) {
  const virtual = new VirtualBoard(options);
  virtual.board.load(program);
  return virtual;
}

describe("a full program", () => {
  const GOALS = { "1.0": 22, 1.1: 22, 1.2: 6, 1.3: 6, 1.4: 6, 1.5: 6, 1.6: 3, cake: 7 };

  test.each(RELEASES)("reaches $release within its goal in modelled time", async (firmware) => {
    const virtual = new VirtualBoard({ firmware });
    const result = await flash(virtual, { program: () => full });
    expect(holds(virtual, full)).toBe(true);
    expect(result).toMatchObject({ firmware, programBytes: 1024, verified: true, retries: 0 });
    expect(result.seconds).toBeLessThan(GOALS[firmware.series]);
  });

  test.each(TARGETS)(
    "needs no retry on $name at either extreme of latency, speed and frame rate, by either method",
    async (firmware) => {
      for (const [latencyMs, speed, frameRate] of [
        [0, 2, 60],
        [50, 0.5, 50],
      ]) {
        for (const method of ["auto", "type"]) {
          const virtual = new VirtualBoard({ firmware, latencyMs, speed, frameRate });
          const result = await flash(virtual, { program: () => full, method });
          expect(result).toMatchObject({ retries: 0, ...(method === "type" && { method }) });
          expect(holds(virtual, full)).toBe(true);
        }
      }
    },
  );

  test.each(TARGETS)("arrives on $name when the frames too come at half or twice the rate", async (firmware) => {
    for (const frameRate of [30, 120]) {
      const virtual = new VirtualBoard({ firmware, frameRate });
      await flash(virtual, { program: () => full });
      expect(holds(virtual, full)).toBe(true);
    }
  });
});

describe.each(TARGETS)("on $name", (firmware) => {
  test("awkward lines arrive exactly", async () => {
    const widths = [29, 30, 31, 62, 63, 124].map((width, index) => `${20 + index} '${"x".repeat(width - 1)}`);
    const short = Array.from({ length: 70 }, (_, index) => `${100 + index} ?`);
    const program = programOf("1 SAVE0", "2   ?1  ", "10 OK", ...widths, ...short, "16385 END", "32767 END");
    const virtual = new VirtualBoard({ firmware });
    expect(await flash(virtual, { program: () => program })).toMatchObject({ retries: 0 });
    expect(holds(virtual, program)).toBe(true);
    expect(virtual.board.slots.size).toBe(0);
  });

  test("the old program is backed up with its data, and the new one runs with its own", async () => {
    const virtual = boardWith(oldWithData, { firmware });
    const program = { ...programOf("10 ?PEEK(#FFF)", "20 ?PEEK(#FF0)+I"), data: [{ address: 0xff0, bytes: "\x1b" }] };
    const backups = [];
    await flash(virtual, { program: () => program, backup: (found) => backups.push(found), run: true });
    expect(backups).toEqual([oldWithData]);
    expect(holds(virtual, program)).toBe(true);
    virtual.board.runFor(1);
    expect(virtual.board.screen.slice(-3)).toEqual(["0", "27", "OK"]);
  });

  test("a slot is written only if it is empty or the owner agrees", async () => {
    const virtual = new VirtualBoard({ firmware });
    const [first, second] = [programOf("1 'FIRST"), programOf("1 'SECOND")];
    const slot = firmware.limits.flashSlots - 1;
    const saved = () => fromImage(virtual.board.slots.get(slot), firmware.platform);
    await flash(virtual, { program: () => first, save: slot });
    await expect(flash(virtual, { program: () => second, save: slot })).rejects.toMatchObject(refusal("slot-occupied"));
    await expect(flash(virtual, { program: () => second, save: slot === 99 ? 228 : slot + 1 })).rejects.toMatchObject(
      refusal("no-such-slot"),
    );
    expect([holds(virtual, first), saved()]).toEqual([true, first]);
    await flash(virtual, { program: () => second, save: slot, confirmOverwrite: ([{ title }]) => title === "'FIRST" });
    expect([holds(virtual, second), saved(), virtual.board.slots.size]).toEqual([true, second, 1]);
  });

  test("pull reads the memory or a slot, and leaves the program, I and the default slot as they were", async () => {
    const virtual = boardWith(oldWithData, { firmware });
    virtual.board.slots.set(2, toImage(full));
    enter(virtual, { listing: ["10 ?PEEK(#FFF)", "20000 END"], keys: "POKE#FFD,27,0,10:I=-7\n" });
    expect((await pull(virtual)).program).toEqual(oldWithData);
    expect(virtual.board.variable("I")).toBe(-7);
    expect((await pull(virtual, { slot: 2 })).program).toEqual(full);
    await expect(pull(virtual, { slot: 1 })).rejects.toMatchObject(refusal("slot-empty"));
    expect(holds(virtual, oldWithData)).toBe(true);
    virtual.board.type("SAVE\n").run();
    expect([...virtual.board.slots.keys()]).toEqual([2, 0]);
  });

  test("after a one-line edit, that line alone is sent and the program runs within 3 s", async () => {
    const { lines } = noiseProgram(2, 960);
    const version = (text) => ({ lines: [...lines, { number: 30000, text }], data: [] });
    const virtual = new VirtualBoard({ firmware });
    const options = { run: true, backup: () => expect.unreachable() };
    const previous = await flash(virtual, { ...options, program: () => version("A=1:GOTO30000") });
    virtual.board.runFor(1);
    const result = await flash(virtual, { ...options, previous, program: () => version("A=A*0+22:WAIT1:GOTO30000") });
    expect(result).toMatchObject({ linesSent: 1, retries: 0 });
    expect(result.seconds).toBeLessThan(3);
    virtual.board.runFor(0.2);
    expect(virtual.board.variable("A")).toBe(22);
  });
});

test.each([
  ["the line that is being replaced", "20 ?7", ["10 ?1", "20 ?7"]],
  ["another line, keeping the size", "10 ?7", ["10 ?7", "20 ?2"]],
  ["the size", "15 ?7", ["10 ?1", "15 ?7", "20 ?2"]],
])("an edit made on the board between two flashes is backed up: %s", async (_, typed, kept) => {
  const virtual = new VirtualBoard();
  const previous = await flash(virtual, { program: () => programOf("10 ?1", "20 ?2") });
  virtual.board.type(`${typed}\n`).run();
  const backups = [];
  const program = programOf("10 ?1", "20 ?3");
  await flash(virtual, { previous, program: () => program, backup: (found) => backups.push(found) });
  expect(backups).toEqual([programOf(...kept)]);
  expect(holds(virtual, program)).toBe(true);
});

test("on 1.1, a small edit anywhere in a long line is made on the screen", async () => {
  const virtual = new VirtualBoard({ firmware: "1.1" });
  const text = `'${"0123456789".repeat(12)}`;
  let previous = await flash(virtual, { program: () => programOf("1 END", `2 ${text.slice(0, 62)}`) });
  // Across the ends of rows, growing and shrinking.
  for (const length of [62, 61, 63, 62, 70, 90, 93, 94, 95, 94, 110, 121]) {
    for (const mark of [length - 1, length - 3, length]) {
      const edited = `${text.slice(0, mark)}\xff${text.slice(mark + 1)}`.slice(0, length);
      const program = programOf("1 END", `2 ${edited}`);
      previous = await flash(virtual, { program: () => program, previous, run: true });
      expect([holds(virtual, program), previous.retries, previous.seconds < 2.6]).toEqual([true, 0, true]);
    }
  }
  for (const edited of [`'NEW${text.slice(1)}`, `'OLD${text.slice(1, -1)}!`]) {
    const program = programOf("1 END", `2 ${edited}`);
    previous = await flash(virtual, { program: () => program, previous });
    expect([holds(virtual, program), previous.retries, previous.seconds < 2.6]).toEqual([true, 0, true]);
  }
});

test("the loader is typed behind NEW at once, but is not run unless NEW says OK", async () => {
  const virtual = new VirtualBoard({ firmware: firmwareOf("1.4"), latencyMs: 50 });
  const send = virtual.stream.write;
  let sent = "";
  virtual.stream.write = (bytes) => {
    const before = sent;
    sent += String.fromCharCode(...bytes);
    const spoil = !before.includes("NEW") && sent.includes("NEW");
    return send(spoil ? bytes.map((byte) => (byte === 0x57 ? 0x58 : byte)) : bytes);
  };
  const { retries } = await flash(virtual, { program: () => full });
  const untilRecovery = sent.slice(sent.indexOf("NEW\n") + 4).split("\x1b")[0];
  expect(untilRecovery).toMatch(/^[^\n]*WAIT[^\n]*CLK$/);
  expect([retries, holds(virtual, full)]).toEqual([1, true]);
});

test("a patch frees memory before it fills it", async () => {
  const comment = (length) => `'${"x".repeat(length - 1)}`;
  const middle = Array.from({ length: 8 }, (_, index) => `${10 + index} ${comment(110)}`);
  const after = programOf(`1 ${comment(102)}`, ...middle, "99 ?");
  const virtual = boardWith(programOf("1 ?", ...middle, `99 ${comment(102)}`));
  expect(await flash(virtual, { program: () => after, backup() {} })).toMatchObject({ linesSent: 2, retries: 0 });
  expect(holds(virtual, after)).toBe(true);
});

test("a program that is there already is neither backed up nor sent", async () => {
  const result = await flash(boardWith(oldWithData), {
    program: () => oldWithData,
    backup: () => expect.unreachable(),
  });
  expect(result.linesSent).toBe(0);
});

test("a program with a line feed poked into it is read from memory", async () => {
  const poked = programOf("1 'A\nB", "2 END");
  expect((await pull(boardWith(poked))).program).toEqual(poked);
});

test.each([
  ["too-large-to-send", { program: () => noiseProgram(1, 1030) }],
  ["line-not-sendable", { program: () => programOf('1 ?"\x0c"') }],
  ["line-not-sendable", { program: () => programOf(`1 '${"x".repeat(200)}`) }],
  ["data-not-sendable", { program: () => ({ ...full, data: [{ address: 0xc02, bytes: "\xff" }] }) }],
])("%s is refused before anything is erased", async (id, options) => {
  const virtual = boardWith(old);
  await expect(flash(virtual, options)).rejects.toMatchObject(refusal(id));
  expect(holds(virtual, old)).toBe(true);
});

test.each(["program", "backup"])("if the %s callback fails, the board keeps its program", async (callback) => {
  const virtual = boardWith(old);
  const options = { program: () => full, [callback]: () => Promise.reject(new Error("no")) };
  await expect(flash(virtual, options)).rejects.toThrow("no");
  expect(holds(virtual, old)).toBe(true);
});

test("30 mixed boards pass through one adapter, and one bad board stops no other", async () => {
  const faults = { seed: 1, corrupt: 0.1 };
  const boards = Array.from({ length: 30 }, (_, index) => {
    const firmware = RELEASES[index % RELEASES.length];
    return new VirtualBoard({ firmware, frameRate: index % 3 ? 60 : 50, ...(index === 11 && { faults }) });
  });
  const waiting = [...boards];
  let [current, elapsed] = [waiting.shift(), 0];
  const adapter = {
    clock: { now: () => elapsed + current.clock.now() },
    stream: { read: (ms) => current.stream.read(ms), write: (bytes) => current.stream.write(bytes) },
  };
  const programFor = (firmware) => ({
    lines: [...noiseProgram(3, 200).lines, { number: 9999, text: `'${firmware.release}` }],
    data: [],
  });
  const giveUp = new AbortController();
  // The bad board's banner is garbled, so there the teacher presses Enter.
  const nextIsReady = () => {
    if (current.clock.now() > 1_000_000) giveUp.abort();
    return current === boards[11] && current.clock.now() > 5000;
  };
  const outcomes = [];
  for await (const outcome of flashEach(adapter, { program: programFor, nextIsReady, signal: giveUp.signal })) {
    outcomes.push(outcome);
    if (waiting.length > 0) {
      [elapsed, current] = [adapter.clock.now(), waiting.shift()];
      current.board.reset();
    } else current.unplug();
  }
  const expected = boards.map((_, index) => index !== 11);
  expect(outcomes.map(({ verified }) => verified === true)).toEqual(expected);
  expect(boards.map((virtual) => holds(virtual, programFor(virtual.board.firmware)))).toEqual(expected);
});
