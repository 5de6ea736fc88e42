// The whole puzzle in its slots, with the small puzzle's random player and its measure of latency. Every move is
// checked against the model, marks included, so a clear's time ends with the last mark and the frame drawn.
import { boardRunning } from "../../firmware-tests/games/boards.ts";
import { NARROW, WIDE } from "../../firmware-tests/games/puzzle-model.ts";
import { anyClearingMove, chooseField } from "../../firmware-tests/games/puzzle-player.ts";
import { programBytes } from "../../src/basic/program.ts";
import { type Firmware, firmwareOf, MAIN_TARGETS } from "../../src/firmware/firmware.ts";
import { roomy } from "../../src/firmware/roomy.ts";
import { packagePath } from "../../src/host/files.ts";
import { shippedBuild } from "../../src/source/bundled.ts";
import type { Build } from "../../src/source/source.ts";
import { type Figure, median } from "../figure.ts";
import { compileEdited, type Edit, tagNative } from "./edited.ts";
import { averageScore, longest, playGames, type Results, seconds } from "./puzzle.ts";

type Parts = Pick<Build, "program" | "parts">;

const SOURCE = packagePath("listings", "puzzle-full.ts");
const FIRMWARE = firmwareOf("1.4");
const ORIGINAL_AVERAGES = { [NARROW]: "4,700", [WIDE]: "8,300" };
const NATIVE_FUNCTIONS = ["clearGroup"];
/** Of the small puzzle's games, the share played for the main figures, for other builds, and for each other firmware. */
const SHARES = { main: 1 / 3, variant: 1 / 20, firmware: 1 / 150 };

const build = (target: Firmware, edits: readonly Edit[] = []) => compileEdited(SOURCE, edits, { target });
const sizes = ({ parts }: Parts): number[] => parts.map(({ program }) => programBytes(program.lines));
const clears = ({ clearSeconds }: Results): string => `${seconds(median(clearSeconds))}, ${longest(clearSeconds)}`;

function play(built: Parts, firmware: Firmware, columns: number, games: number): Results {
  return playGames((seed) => chooseField(boardRunning(built, firmware, seed), columns), anyClearingMove, games);
}

function measureFirmware(target: Firmware, games: number): Figure {
  const start = process.cpuUsage();
  const built = build(target);
  const { user, system } = process.cpuUsage(start);
  const whole = sizes(build(roomy(target)));
  const results = play(built, target, WIDE, games);
  return {
    name: `Whole puzzle for ${target.name}: bytes in each slot; CPU time to compile; a clear on 9x12, modelled`,
    measured: `${sizes(built).join(" + ")}; ${((user + system) / 1e6).toFixed(1)} s; ${clears(results)}`,
    baseline: `${whole} bytes in one piece`,
    goal: "four slots; under 10 s",
  };
}

export function measureFullPuzzle(games: number): Figure[] {
  const few = Math.ceil(games * SHARES.variant);
  const built = build(FIRMWARE);
  const tagged = build(FIRMWARE, NATIVE_FUNCTIONS.map(tagNative));
  const shipped = shippedBuild("puzzle-full", FIRMWARE);
  if (!shipped) throw new Error("listings/basic is out of date");
  const byField = ([NARROW, WIDE] as const).flatMap((columns): Figure[] => {
    const results = play(built, FIRMWARE, columns, games * SHARES.main);
    const name = (what: string): string => `Whole puzzle, ${columns}x12: ${what}`;
    return [
      {
        name: name("average score, any clearing move at random"),
        measured: averageScore(results),
        baseline: `about ${ORIGINAL_AVERAGES[columns]} in the original`,
      },
      { name: name("a key on 1.4, modelled, worst"), measured: longest(results.keySeconds), goal: "at most 0.1 s" },
      { name: name("a clear on 1.4, modelled, median and worst"), measured: clears(results), goal: "at most 1.5 s" },
      {
        name: name(`the same with the build for ${shipped.builtFor.name} that ships`),
        measured: clears(play(shipped, FIRMWARE, columns, few)),
        goal: "at most 1.5 s",
      },
      {
        name: name(`the same with @native on ${NATIVE_FUNCTIONS.join(", ")}`),
        measured: clears(play(tagged, FIRMWARE, columns, few)),
        goal: "at most 0.3 s",
      },
    ];
  });
  return [...byField, ...MAIN_TARGETS.map((target) => measureFirmware(target, Math.ceil(games * SHARES.firmware)))];
}
