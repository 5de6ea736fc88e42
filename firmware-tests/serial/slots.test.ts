import { describe, expect, test } from "vitest";
import { fromImage, toImage } from "../../src/basic/program.ts";
import { flash } from "../../src/serial/flash.ts";
import { pull } from "../../src/serial/pull.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { holds, programOf } from "./scenarios.ts";

const old = { ...programOf("10 ?PEEK(#FFF)"), data: [{ address: 0xfff, bytes: "\x07" }] };
const program = () => programOf("1 END");
const image = (fill, bytes = {}) => Object.assign(new Uint8Array(1024).fill(fill), bytes);

const UNTITLED = [
  ["machine code", image(0, [0x10, 0xb5, 0x01, 0x30, 0x10, 0xbd])],
  ["data after zeros", image(0, { 1023: 1 })],
  ["data in erased flash", image(0xff, { 500: 0 })],
  ["data that begins like an empty line", image(0, [1, 0, 0, 0, 1, 0, 9])],
];

describe.each(["1.0", "1.4", "1.6"])("on %s", (firmware) => {
  function boardWith(slot) {
    const virtual = new VirtualBoard({ firmware });
    virtual.board.load(old).slots.set(2, slot.slice());
    return virtual;
  }

  test.each(UNTITLED)("a slot of %s is replaced only when the owner agrees", async (_, slot) => {
    for (const backup of [undefined, () => undefined]) {
      const virtual = boardWith(slot);
      await expect(flash(virtual, { program, backup, save: 2 })).rejects.toThrow(/in use.*\n.*was not changed/);
      expect([virtual.board.slots.get(2), holds(virtual, old)]).toEqual([slot, true]);
      virtual.board.type("SAVE\n").run();
      expect(virtual.board.slots.get(2)).toEqual(slot);
    }
    for (const consent of [{ force: true }, { confirmOverwrite: ([{ title }]) => title === undefined }]) {
      const virtual = boardWith(slot);
      await flash(virtual, { program, save: 2, ...consent });
      expect(fromImage(virtual.board.slots.get(2))).toEqual(program());
    }
  });

  test.each(UNTITLED)("a slot of %s is pulled byte for byte", async (_, slot) => {
    const virtual = boardWith(slot);
    expect(toImage((await pull(virtual, { slot: 2 })).program)).toEqual(slot);
    expect(holds(virtual, old)).toBe(true);
  });

  test("data behind the very lines being sent is backed up before a slot is loaded over it", async () => {
    const backups = [];
    const options = { program: () => ({ ...old, data: [] }), backup: (found) => backups.push(found), save: 2 };
    await flash(boardWith(image(0)), options);
    expect(backups).toEqual([old]);
  });

  test.each([0, 0xff])("a slot full of %i is empty", async (fill) => {
    const virtual = boardWith(image(fill));
    await expect(pull(virtual, { slot: 2 })).rejects.toThrow("is empty");
    expect(await flash(virtual, { program, save: 2 })).toMatchObject({ retries: 0 });
    expect(fromImage(virtual.board.slots.get(2))).toEqual(program());
  });
});
