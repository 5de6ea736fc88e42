import { describe, expect, test } from "vitest";
import { fromImage, toImage } from "../../src/basic/program.ts";
import { SMALL_SCREENS } from "../../src/firmware/platforms.ts";
import { flash } from "../../src/serial/flash.ts";
import { pull } from "../../src/serial/pull.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { enter, holds, noiseProgram, programOf } from "./scenarios.ts";

const old = noiseProgram(7, 300);
const line = (number, length) => `${number} '${"0123456789 ?".repeat(17).slice(0, length - 1)}`;
const BIG = { firmware: "1.2", versionNumber: 12026 };

describe.each(SMALL_SCREENS)("on a screen of $columns by $rows", (screenSize) => {
  const boardWith = (program, options) => {
    const virtual = new VirtualBoard({ ...options, screenSize });
    virtual.board.load(program);
    return virtual;
  };

  test.each([BIG, { firmware: "1.2.3" }, { firmware: "1.3" }, { firmware: "1.4" }, { firmware: "1.6" }])(
    "$firmware is backed up, flashed, saved, patched and pulled",
    async (options) => {
      const virtual = boardWith(old, options);
      virtual.board.slots.set(2, toImage(old));
      const backups = [];
      const backup = (found) => backups.push(found);
      const program = noiseProgram(1, 1000);
      const previous = await flash(virtual, { program: () => program, backup, save: 1, run: true });
      expect([previous.retries, backups, holds(virtual, program)]).toEqual([0, [old], true]);
      expect(fromImage(virtual.board.slots.get(1))).toEqual(program);

      const edited = { lines: [...program.lines, { number: 30000, text: "END" }], data: [] };
      const again = await flash(virtual, { program: () => edited, backup, previous, run: true });
      expect([again.linesSent, again.retries, backups.length]).toEqual([1, 0, 1]);
      expect((await pull(virtual)).program).toEqual(edited);
      expect((await pull(virtual, { slot: 2 })).program).toEqual(old);
      expect(holds(virtual, edited)).toBe(true);
    },
  );

  test("lines of every length arrive, with no free number between them, and so does data", async () => {
    const data = [{ address: 0xfd0, bytes: "\xff".repeat(48) }];
    for (let length = 70; length <= 194; length += 4) {
      const program = { ...programOf(...[0, 1, 2, 3].map((more) => line(1 + more, length + more))), data };
      const virtual = boardWith(old);
      expect(await flash(virtual, { program: () => program })).toMatchObject({ retries: 0 });
      expect(holds(virtual, program)).toBe(true);
    }
  });

  test("the most lines that fit are verified through LIST's pauses", async () => {
    const program = programOf(...Array.from({ length: 170 }, (_, index) => `${index + 1} ?`));
    const virtual = boardWith(old, { frameRate: 50, speed: 0.5 });
    expect(await flash(virtual, { program: () => program })).toMatchObject({ retries: 0 });
  });

  test("a long line that cannot be split is refused before anything is erased", async () => {
    for (const [number, options] of [[32767], [1, { versionNumber: 13207 }]]) {
      const virtual = boardWith(old, options);
      await expect(flash(virtual, { program: () => programOf(line(number, 190)) })).rejects.toThrow("cannot take");
      expect(holds(virtual, old)).toBe(true);
    }
  });

  test("a transfer cut inside a long line leaves nothing that is taken for the user's", async () => {
    const program = programOf(line(1, 190), line(2, 190));
    for (const piecesSent of [1, 2, 3, 4, 5]) {
      const virtual = boardWith(old);
      const [backups, stop] = [[], new AbortController()];
      let [entries, sent] = [[], 0];
      const journal = { read: () => entries, write: (unfinished) => (entries = unfinished) };
      const options = { program: () => program, backup: (found) => backups.push(found), journal };
      const onProgress = ({ done }) => done > 0 && ++sent === piecesSent && stop.abort();
      await expect(flash(virtual, { ...options, onProgress, signal: stop.signal })).rejects.toThrow("Stopped");
      await flash(virtual, options);
      expect(backups).toEqual([old]);
    }
  });
});

test.each([3, 4, 5, 6, 7, 8])("VIDEO %i is undone, with and without POS()", async (mode) => {
  for (const firmware of ["1.2.3", "1.4"]) {
    const virtual = new VirtualBoard({ firmware });
    enter(virtual, { keys: `VIDEO${mode}\n` });
    expect(await flash(virtual, { program: () => old })).toMatchObject({ method: "bulk", retries: 0 });
  }
});

test.each([
  { columns: 16, rows: 4 },
  { columns: 8, rows: 6 },
  { columns: 4, rows: 3 },
])("a screen that stays at $columns by $rows is refused, and the program stays", async (screenSize) => {
  const virtual = new VirtualBoard({ screenSize });
  virtual.board.load(old);
  await expect(flash(virtual, { program: () => programOf("1 END") })).rejects.toThrow(/too small|no BASIC prompt/);
  expect(holds(virtual, old)).toBe(true);
});
