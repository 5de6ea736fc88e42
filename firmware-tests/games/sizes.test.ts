import { expect, test } from "vitest";
import { programBytes } from "../../src/basic/program.ts";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { compiled, directBasic, EXAMPLES } from "./boards.ts";

const SERIES = ["1.0", "1.2", "1.4"] as const;

// After a change that is meant to alter a size: npx vitest run firmware-tests/games/sizes -u
test("every listing has the size in the baseline", async () => {
  const rows = [["program", ...SERIES, "direct"]];
  for (const name of ["ososugi", "puzzle", ...EXAMPLES]) {
    const builds = SERIES.map((series) => compiled(name, firmwareOf(series)));
    const programs = await Promise.all([...builds, directBasic(name, firmwareOf("1.4"))]);
    rows.push([name, ...programs.map((program) => String(programBytes(program.lines)))]);
  }
  const table = rows.map(([name = "", ...sizes]) => name.padEnd(12) + sizes.map((size) => size.padStart(7)).join(""));
  await expect(`${table.join("\n")}\n`).toMatchFileSnapshot("../../bench/baselines/sizes.txt");
});
