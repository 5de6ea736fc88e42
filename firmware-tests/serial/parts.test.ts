import { expect, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { eeprom } from "../../src/emulator/add-ons/eeprom.ts";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { readParts } from "../../src/listing/read.ts";
import { writeParts } from "../../src/listing/write.ts";
import { flash } from "../../src/serial/flash.ts";
import { pullSlots } from "../../src/serial/pull.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { cutAt, dataProgram, fullParts, holds, partsFaultRun, programOf } from "./scenarios.ts";

const idsOf = (failure) => failure.diagnostics.map(({ message }) => message.id);
const failureOf = (work) => work.then(() => expect.unreachable(), idsOf);
const buildOf = (parts) => ({ program: parts[0].program, parts });
const imagesOf = ({ board }, slots) => slots.map((slot) => board.slot(slot));
const THEIRS = programOf("10 'HANAKO");
const CODE = Uint8Array.from({ length: 1024 }, (_, at) => (0x90 + at * 7) | 0x80);
const GAME = buildOf([
  { slot: 2, program: programOf("1 LRUN0,5", "7 ?PEEK(#FFE):POKE#FFE,9:SAVE2") },
  { slot: 0, program: programOf('5 ?"PART":LRUN2,7') },
]);

function desk(firmware = "1.4", held = {}) {
  const virtual = new VirtualBoard({ firmware });
  for (const [slot, program] of Object.entries(held)) virtual.board.setSlot(Number(slot), program);
  const [backups, asked, notes] = [[], [], []];
  const send = (build, options = {}, line = virtual) =>
    flash(line, {
      program: () => build,
      backup: (found, _, slot) => backups.push([slot, toImage(found)]),
      confirmOverwrite: (slots) => asked.push(slots),
      onWarning: ({ message }) => notes.push(message.id),
      ...options,
    });
  return { virtual, board: virtual.board, backups, asked, notes, send };
}

test.each(["1.0", "1.2", "1.4", "1.6"])(
  "on %s, parts go in their slots after a question and backups",
  async (firmware) => {
    const { virtual, board, backups, asked, send } = desk(firmware, { 0: THEIRS, 1: THEIRS, 101: CODE });
    const build = fullParts(1, [3, 0, 101], 60);
    expect(await send(build)).toMatchObject({ written: [3, 0, 101], retries: 0, programBytes: 180 });
    expect(asked.flat()).toEqual([{ slot: 0, title: "'HANAKO" }, { slot: 101 }]);
    expect(backups).toEqual([
      [0, toImage(THEIRS)],
      [101, CODE],
    ]);
    expect(imagesOf(virtual, [3, 0, 101, 1])).toEqual(
      [...build.parts, { program: THEIRS }].map(({ program }) => toImage(program)),
    );
    expect(holds(virtual, build.program)).toBe(true);
    board.takeSerial();
    board.type("A=FILE()\n").run();
    expect(board.variable("A")).toBe(3);
  },
);

test("four full slots take under 30 s on 1.4, and a slot that is right is not written again", async () => {
  const { board, asked, send } = desk();
  const build = fullParts(1, [0, 1, 2, 3]);
  expect((await send(build)).seconds).toBeLessThan(30);
  board.slots.delete(2);
  const saved = [];
  board.slots.set = (slot, image) => saved.push(slot) && Map.prototype.set.call(board.slots, slot, image);
  expect(await send(build)).toMatchObject({ written: [2] });
  expect([saved, asked, board.image]).toEqual([[2], [], toImage(build.program)]);
});

test.each([
  ["a no to a title", { 0: THEIRS }, { confirmOverwrite: () => false }, "slots-occupied"],
  ["nobody to ask about data", { 0: CODE }, { confirmOverwrite: undefined }, "slots-occupied"],
])("after %s, the slots and the memory are as they were", async (_, held, options, id) => {
  const { virtual, board, send } = desk("1.4", held);
  board.load(THEIRS);
  const before = imagesOf(virtual, [0, 2]);
  expect(await failureOf(send(GAME, options))).toEqual([id, "board-unchanged"]);
  expect([imagesOf(virtual, [0, 2]), holds(virtual, THEIRS)]).toEqual([before, true]);
});

test("no slot is written if the backup of any fails", async () => {
  const { virtual, send } = desk("1.6", { 2: THEIRS });
  await expect(send(GAME, { force: true, backup: () => Promise.reject(new Error("disk full")) })).rejects.toThrow(
    "disk full",
  );
  expect(imagesOf(virtual, [0, 2])).toEqual([undefined, toImage(THEIRS)]);
});

test("a saved value outlives the same build, and another build starts it afresh and backs it up", async () => {
  const { board, backups, notes, send } = desk("1.6");
  await send(GAME, { run: true });
  board.runFor(1);
  expect([(await send(GAME)).written, board.slot(2)[1022], board.peek(0xffe), backups]).toEqual([[], 9, 9, []]);
  const edited = buildOf([{ slot: 2, program: programOf("1 LRUN0,5", "7 SAVE2") }, GAME.parts[1]]);
  expect((await send(edited)).written).toEqual([2]);
  expect([board.slot(2)[1022], backups.at(-1)[1][1022], notes]).toEqual([0, 9, ["value-not-kept"]]);
});

test("when watching, our own last build needs no question and no backup", async () => {
  const { backups, asked, send } = desk("1.6");
  const previous = await send(fullParts(1, [0, 1], 40));
  expect(await send(fullParts(2, [0, 1], 40), { previous })).toMatchObject({ written: [0, 1] });
  expect([backups, asked]).toEqual([[], []]);
});

test("a missing EEPROM is found before any of the board's own slots is written", async () => {
  const { board, send } = desk();
  expect(await failureOf(send(fullParts(1, [0, 1, 100], 40)))).toEqual(["eeprom-not-kept", "slots-uncertain"]);
  expect(board.slots.size).toBe(0);
});

test("a small EEPROM whose slots share their memory is a failure, after a backup", async () => {
  const { board, backups, send } = desk("1.6");
  board.attach(eeprom({ kilobits: 32 }));
  board.setSlot(101, THEIRS);
  expect(await failureOf(send(fullParts(1, [0, 101, 105], 40)))).toEqual(["slots-alias", "slots-uncertain"]);
  expect(backups[0]).toEqual([101, toImage(THEIRS)]);
});

test("a board that takes another's place midway keeps its slots", async () => {
  const [first, second] = [desk("1.6"), desk("1.6", { 0: THEIRS })];
  let [current, elapsed] = [first.virtual, 0];
  const adapter = {
    clock: { now: () => elapsed + current.clock.now() },
    stream: { read: (ms) => current.stream.read(ms), write: (bytes) => current.stream.write(bytes) },
  };
  const onProgress = ({ phase }) => {
    if (phase !== "sending" || current === second.virtual) return;
    [elapsed, current] = [adapter.clock.now(), second.virtual];
    second.board.reset();
  };
  expect(await failureOf(first.send(GAME, { onProgress }, adapter))).toContain("connection-lost");
  expect(second.board.slot(0)).toEqual(toImage(THEIRS));
});

test("cut at any moment, the first part is not in its slot before the others", async () => {
  const ready = [];
  for (let ms = 2000; ms < 12_000; ms += 1000) {
    const { virtual, board, send } = desk("1.5");
    await send(GAME, {}, cutAt(virtual, ms)).catch(idsOf);
    ready.push([0, 2].filter((slot) => board.slot(slot)).join());
  }
  expect([...new Set(ready)]).toEqual(["", "0", "0,2"]);
});

// The benchmark runs 500 others.
test("8 seeded flashes of parts with faults never pass for right, lose no slot, and can be run again", async () => {
  const runs = [];
  for (let seed = 0; seed < 8; seed++) runs.push({ seed, ...(await partsFaultRun(seed)) });
  expect(runs.filter(({ ending, isLost, isFinished }) => ending === "wrong" || isLost || !isFinished)).toEqual([]);
  expect(new Set(runs.filter(({ faults }) => faults > 0).map(({ ending }) => ending))).toEqual(
    new Set(["exact", "reported"]),
  );
});

test("every slot is pulled into an image that puts them back, whatever they hold", async () => {
  const untypable = programOf("1 '\x1b\x08");
  const from = desk("1.4", { 1: CODE, 2: untypable, 3: dataProgram(1, 50) });
  from.board.load(THEIRS);
  const { firmware, slots, parts } = await pullSlots(from.virtual, "all");
  expect(holds(from.virtual, THEIRS)).toBe(true);
  const listed = readParts(writeParts(parts, "image", firmware, slots), slots, { file: "board.img" });
  const to = desk();
  await to.send(buildOf(listed.map(({ slot, listing }) => ({ slot, program: listing.program }))));
  expect(imagesOf(to.virtual, slots)).toEqual(imagesOf(from.virtual, slots));
});

test.each(["1.2", "1.4", "cake"])(
  "data of every byte reaches %s in bulk, within 8 s for a kilobyte",
  async (firmware) => {
    const { virtual, send } = desk(firmware);
    const program = dataProgram(1, 1000, firmwareOf(firmware).platform);
    const { method, retries, seconds } = await send(program);
    expect([method, retries, holds(virtual, program)]).toEqual(["bulk", 0, true]);
    if (firmware !== "cake") expect(seconds).toBeLessThan(8);
  },
);

test("an edit to a line leaves the data in place, and damaged data is mended where it is wrong", async () => {
  const { virtual, board, send } = desk();
  const program = dataProgram(2, 300);
  const previous = await send(program);
  const edited = { ...program, lines: [...program.lines, { number: 2, text: "END" }] };
  let [mishaps, sent] = [1, ""];
  const onProgress = ({ phase }) => phase === "verifying" && mishaps-- > 0 && board.poke(0xf00, ~board.peek(0xf00));
  const trace = ({ kind, text }) => {
    if (kind === "sent" && mishaps <= 0) sent += text;
  };
  expect(await send(edited, { previous, onProgress, trace })).toMatchObject({ retries: 1 });
  expect([holds(virtual, edited), sent.match(/POKE#?\w+|COPY\d+/g)]).toEqual([true, ["POKE#F00"]]);
});
