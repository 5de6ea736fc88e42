// Programs in parts, beside the same source built in one piece for a board with more memory.
import { build, release } from "../firmware-tests/compiler/builds.ts";
import { finish, start } from "../firmware-tests/compiler/on-board.ts";
import { naturalFiles, naturalRuns } from "../firmware-tests/programs/natural.ts";
import type { Compilation } from "../src/compiler/compilation.ts";
import { Board } from "../src/emulator/board.ts";
import type { Firmware } from "../src/firmware/firmware.ts";
import { roomy } from "../src/firmware/roomy.ts";
import type { Figure } from "./figure.ts";

const target = release("1.4");
const PLACES = { "own slots": [0, 1, 2, 3], EEPROM: [100, 101, 102, 103] };

/** Modelled, over all the program's scripts of input, up to where it ends or has printed its last. */
function seconds(name: string, compilation: Compilation, firmware: Firmware): number {
  const times = naturalRuns(name).map(({ world, expected }) => {
    let [last, output] = [0, ""];
    const onSerial = (byte: number): void => {
      last = board.seconds;
      output += String.fromCharCode(byte);
    };
    const board = new Board({ firmware, onSerial }).load(compilation);
    const began = start(board, world).seconds;
    finish(board, world, expected.answers, { maxStatements: 20_000 });
    if (!output.includes(expected.output)) throw new Error(`${name} does not do what it does as JavaScript`);
    return last - began;
  });
  return times.reduce((sum, each) => sum + each);
}

const more = (value: number, base: number): string =>
  `${Math.abs((value / base - 1) * 100).toFixed(1)}% ${value < base ? "less" : "more"}`;

export async function measure(): Promise<Figure[]> {
  return ["adventure", "sokoban", "dungeon"].flatMap((name) => {
    const whole = build(naturalFiles(name), { target: roomy(target) });
    const base = seconds(name, whole, roomy(target));
    return Object.entries(PLACES).flatMap(([place, slots]) => {
      const parts = build(naturalFiles(name), { target, slots });
      const [{ bytes }, time] = [parts.budget, seconds(name, parts, target)];
      return [
        {
          name: `${name} in ${parts.parts.length} parts, ${place}`,
          measured: `${bytes} bytes, ${more(bytes, whole.budget.bytes)}`,
          baseline: `${whole.budget.bytes} bytes`,
          goal: "15% more",
        },
        {
          name: `${name}, modelled time, ${place}`,
          measured: `${time.toFixed(2)} s, ${more(time, base)}`,
          baseline: `${base.toFixed(2)} s`,
          goal: "20% more",
        },
      ];
    });
  });
}
