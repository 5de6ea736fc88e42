// The reference must be able to judge these programs: it agrees with Node, and each world reaches what it is meant to.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { NATURAL, naturalRuns, naturalText } from "./natural.ts";

const files = readdirSync(new URL("natural", import.meta.url));
const named = (extension) =>
  files.flatMap((file) => (file.endsWith(extension) ? file.slice(0, -extension.length) : []));

test("every program has its worlds", () => {
  expect([...Object.keys(NATURAL), "levels"].sort()).toEqual(named(".ts").sort());
});

test.each(named(".out"))("%s prints what Node printed", (name) => {
  expect(naturalRuns(name)[0].expected.output).toBe(naturalText(`${name}.out`));
});

test.each([
  ["adventure", ["THE GOLD IS YOURS", "IT EATS YOU"]],
  ["breakout", ["NEW RECORD", "HI 300", "play "]],
  ["sokoban", ["LEVEL 2"]],
  ["tetris", ["SCORE: 100"]],
  ["adt7410", ["25.1 C", "-2.3 C", "-0.1 C", "NO SENSOR"]],
  ["bme280", ["i2c 118 250 read 3"]],
  ["lcd", ["i2c 62 64 55 read 0", "i2c 62 64 51 read 0"]],
  ["mixjuice", ["field1=512\nMJ GET", "field1=0\n'FAILED"]],
  ["ws2812-servo", ["pwm 2 69 2000", "leds 0 31 0 12 19 0"]],
])("%s shows %j in its worlds", (name, signs) => {
  const runs = naturalRuns(name).map(({ expected }) => expected);
  expect(runs.map(({ output, events }) => output + events.join())).toEqual(
    signs.map((sign) => expect.stringContaining(sign)),
  );
  for (const { mistake, isCutOff = false } of runs) {
    expect(mistake).toBeUndefined();
    expect(isCutOff).toBe(name === "sokoban" || Boolean(NATURAL[name].isEndless));
  }
});
