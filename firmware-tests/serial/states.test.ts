import { describe, expect, test } from "vitest";
import { TARGETS } from "../../src/firmware/firmware.ts";
import { flash } from "../../src/serial/flash.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { enter, holds, noiseProgram, programOf, STARTING_STATES } from "./scenarios.ts";

const program = noiseProgram(1, 120);

describe.each(TARGETS)("a $name board", (firmware) => {
  const states = STARTING_STATES.filter(({ needs }) => needs?.(firmware) ?? true);
  const defaults = new VirtualBoard({ firmware }).board.port;

  test.each(states)("found $name is backed up, flashed and left in the default modes", async (state) => {
    for (const frameRate of [60, 50]) {
      const virtual = new VirtualBoard({ firmware, frameRate });
      enter(virtual, state);
      const backups = [];
      const result = await flash(virtual, { program: () => program, backup: (found) => backups.push(found) });
      expect(result).toMatchObject({ firmware, retries: 0 });
      expect(holds(virtual, program)).toBe(true);
      expect(backups).toEqual(state.listing ? [programOf(...state.listing)] : []);
      expect(virtual.board.port).toEqual(defaults);
      expect(virtual.board.display).toMatchObject({ width: 32, on: true });
    }
  });

  test("that is still starting up, into a program or not, is waited for", async () => {
    for (const autoRun of [false, true]) {
      const virtual = new VirtualBoard({ firmware });
      virtual.board.load(programOf("1 GOTO1")).type("SAVE0\n").run();
      virtual.board.pins.button = autoRun;
      virtual.board.reset();
      await flash(virtual, { program: () => program });
      expect(holds(virtual, program)).toBe(true);
    }
  });
});
