import { describe, expect, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { TARGETS } from "../../src/firmware/firmware.ts";
import { flash } from "../../src/serial/flash.ts";
import { pull } from "../../src/serial/pull.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { holds, noiseProgram, programOf } from "./scenarios.ts";

const ours = noiseProgram(1, 400);
const theirs = noiseProgram(2, 200);
const everyOtherLineEdited = {
  lines: ours.lines.map((line, index) => (index % 2 ? line : { ...line, text: `'${index}` })),
  data: [],
};

/** A board, with the backups and the journal that outlive each connection to it. */
function desk(program, firmware) {
  const virtual = new VirtualBoard({ firmware });
  virtual.board.load(program);
  const backups = [];
  let stored = "[]";
  const journal = { read: () => JSON.parse(stored), write: (entries) => (stored = JSON.stringify(entries)) };
  return { virtual, backups, options: { backup: (found) => backups.push(found), journal } };
}

/** A line that goes dead once the board's program has changed this many times. */
function cutAfter(virtual, changes) {
  let image = String(virtual.board.image);
  const read = async (ms) => {
    const bytes = virtual.read(Math.min(ms, 5));
    if (image !== String(virtual.board.image) && --changes === 0) throw new Error("unplugged");
    image = String(virtual.board.image);
    return bytes;
  };
  return { clock: virtual.clock, stream: { write: virtual.stream.write, read } };
}

describe.each(TARGETS.filter(({ name }) => ["1.0", "1.2", "1.4"].includes(name)))("on $name", (firmware) => {
  test.each([
    ["another program", theirs, ours],
    ["a program that is patched", everyOtherLineEdited, ours],
    ["another program, and the retries send a third", theirs, noiseProgram(3, 400)],
  ])("two cut flashes and a whole one make one backup: %s", async (_, old, retried) => {
    const { virtual, backups, options } = desk(old, firmware);
    const notes = [];
    await expect(flash(cutAfter(virtual, 2), { ...options, program: () => ours })).rejects.toThrow("lost");
    await expect(flash(cutAfter(virtual, 2), { ...options, program: () => retried })).rejects.toThrow("lost");
    await flash(virtual, { ...options, program: () => retried, onWarning: ({ message }) => notes.push(message.id) });
    expect([backups, notes, holds(virtual, retried)]).toEqual([[old], ["fragment-found"], true]);
  });

  test("without a journal, the start of the program being sent is still no backup", async () => {
    const { virtual, backups, options } = desk(theirs, firmware);
    const plain = { backup: options.backup, program: () => ours };
    await expect(flash(cutAfter(virtual, 3), plain)).rejects.toThrow("lost");
    await flash(virtual, plain);
    expect(backups).toEqual([theirs]);
  });
});

test("a fragment that someone has worked on is backed up, and so is a second board's shorter copy", async () => {
  const { virtual, backups, options } = desk(theirs);
  await expect(flash(cutAfter(virtual, 3), { ...options, program: () => ours })).rejects.toThrow("lost");
  virtual.board.runFor(1);
  virtual.board.type("\x13\f30000 ?1\n").run();
  await flash(virtual, { ...options, program: () => ours });
  const shorter = { lines: theirs.lines.slice(0, 2), data: [] };
  await flash(desk(shorter).virtual, { ...options, program: () => ours });
  expect([backups[1].lines.at(-1).number, backups[2]]).toEqual([30000, shorter]);
});

test("a finished flash leaves nothing in the journal", async () => {
  const { virtual, options } = desk(theirs);
  await expect(flash(cutAfter(virtual, 3), { ...options, program: () => ours })).rejects.toThrow("lost");
  expect(options.journal.read()).toHaveLength(1);
  await flash(virtual, { ...options, program: () => ours });
  expect(options.journal.read()).toEqual([]);
});

test("a board that takes another's place midway is backed up too", async () => {
  const { virtual, backups, options } = desk(theirs);
  const second = desk(programOf("10 ?1", "20 ?2")).virtual;
  let [current, elapsed] = [virtual, 0];
  const adapter = {
    clock: { now: () => elapsed + current.clock.now() },
    stream: { read: (ms) => current.stream.read(ms), write: (bytes) => current.stream.write(bytes) },
  };
  const onProgress = ({ done }) => {
    if (done > 0 && current === virtual) [elapsed, current] = [adapter.clock.now(), second];
  };
  await flash(adapter, { ...options, program: () => ours, onProgress });
  expect([backups, holds(second, ours)]).toEqual([[theirs, programOf("10 ?1", "20 ?2")], true]);
});

test("when watching, an edit on the board is backed up before NEW", async () => {
  const { virtual, backups, options } = desk(programOf());
  const previous = await flash(virtual, { program: () => programOf("1 ?1", "100 ?2", "200 ?3") });
  virtual.board.type("1 ?7\n").run();
  await flash(virtual, { ...options, previous, program: () => programOf("1 ?1") });
  expect(backups).toEqual([programOf("1 ?7", "100 ?2", "200 ?3")]);
});

test.each([
  ["flash", (virtual, backup) => flash(virtual, { backup, program: () => ours })],
  ["pull --slot", (virtual, backup) => pull(virtual, { backup, slot: 1 })],
])("%s waits for a slow backup, and erases nothing when it fails", async (_, route) => {
  const { virtual } = desk(theirs);
  virtual.board.slots.set(1, toImage(ours));
  const backup = () => new Promise((_, reject) => setTimeout(reject, 30, new Error("disk full")));
  await expect(route(virtual, backup)).rejects.toThrow("disk full");
  virtual.board.runFor(2);
  expect(holds(virtual, theirs)).toBe(true);
});
