// What a debug build costs: its size on the roomy board, and the modelled time that it works before it ends or first
// looks for a key, against the real build's.
import { programBytes } from "../src/basic/program.ts";
import type { DebugBuild } from "../src/debugger/debug-build.ts";
import { Debugger } from "../src/debugger/debugger.ts";
import { Board } from "../src/emulator/board.ts";
import { firmwareOf } from "../src/firmware/firmware.ts";
import { type Build, openSource } from "../src/source/source.ts";
import type { Figure } from "./figure.ts";

const PROGRAMS = ["ososugi", "sort", "snake", "puzzle-full"];

function timeOf(build: Build, probed?: DebugBuild): string {
  const board = new Board({ debug: probed !== undefined });
  if (probed) new Debugger(board, probed, { stops: false });
  board.load(build).type("RUN\n").run({ untilInkey: true });
  if (board.error) throw new Error(board.error.text);
  return `${(board.seconds - board.idleSeconds).toFixed(2)} s`;
}

export async function measure(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const name of PROGRAMS) {
    const build = (await openSource(`${import.meta.dirname}/../listings/${name}.ts`)).programFor(firmwareOf("1.4"));
    const measured = [false, true].map((watch) => {
      const probed = build.forDebugging?.({ checked: true, watch }) as DebugBuild;
      return `${programBytes(probed.program.lines)} bytes, ${timeOf(build, probed)}`;
    });
    const baseline = `${build.compilation?.budget.bytes} bytes, ${timeOf(build)}`;
    figures.push({ name: `${name}: under --checked; in the debugger`, measured: measured.join("; "), baseline });
  }
  return figures;
}
