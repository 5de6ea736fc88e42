// Programs written without regard to the language's limits compile unchanged, and do what they do as JavaScript.
import { expect, test } from "vitest";
import { Board } from "../../src/emulator/board.ts";
import { build, release } from "../compiler/builds.ts";
import {
  compare,
  finish,
  listing,
  start,
  staticFaults,
  withDirtyVariables,
  withinBudget,
} from "../compiler/on-board.ts";
import { ENTRY } from "../compiler/reference/run.ts";
import { watchDevices } from "../compiler/watch-devices.ts";
import { NATURAL, naturalFiles, naturalRuns, naturalText } from "./natural.ts";

const target = release("1.4");
const MOST_STATEMENTS = { endless: 10_000, game: 1_000_000 };
/** The reference's clock stands still while a program computes, and so, nearly, does this board's. */
const SPEED = 10_000;

/** Three at most of the fifteen may need slots. The dungeon was written to be large. */
const OVER_BUDGET = ["adventure", "sokoban", "dungeon"];

const OVERFLOW_WARNINGS = ["may-overflow", "number-wraps"];
const OVERFLOWING_LINES = { bme280: [13], mixjuice: [17], "ws2812-servo": [18] };

test.each(Object.keys(NATURAL))("%s runs as in JavaScript", (name) => {
  const compilation = build(naturalFiles(name), {
    target,
    slots: OVER_BUDGET.includes(name) ? [0, 1, 2, 3] : undefined,
  });
  const most = NATURAL[name].isEndless ? MOST_STATEMENTS.endless : MOST_STATEMENTS.game;
  const context = listing(compilation.program);
  const overflows = compilation.warnings.filter(({ message }) => OVERFLOW_WARNINGS.includes(message.id));
  expect(overflows.map(({ place }) => place.line)).toEqual(OVERFLOWING_LINES[name] ?? []);
  expect(staticFaults(compilation, target), context).toEqual([]);
  for (const { world, expected } of naturalRuns(name)) {
    const board = new Board({ firmware: withinBudget(target, compilation), strict: true, speed: SPEED });
    const found = compare(withDirtyVariables(board.load(compilation), 0), world, expected, most);
    expect(found?.text, context).toBeUndefined();
  }
});

test("the BME280's formula gives the datasheet's temperature once it is in a function tagged @int32", () => {
  const cured = naturalText("bme280.ts")
    .replace("while (true) {", "/** @int32 */\nfunction show() {")
    .concat("show();");
  const { program, warnings } = build({ [ENTRY]: cured }, { target });
  const [world] = NATURAL.bme280.worlds;
  const board = start(new Board({ firmware: target, strict: true }).load(program), world);
  watchDevices(board, world, 100);
  expect(finish(board, world, [])).toBe("2508\nOK\n");
  expect(warnings.filter(({ message }) => OVERFLOW_WARNINGS.includes(message.id))).toEqual([]);
});
