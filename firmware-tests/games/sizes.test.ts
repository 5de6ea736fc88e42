import { expect, test } from "vitest";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { bytesNeeded, directBasic } from "./boards.ts";
import { LISTINGS, RELEASED_SIZES, sizesFor, total } from "./sizes.ts";

const LEGEND = `Bytes for each firmware, in full where that is over budget. "released" is version 0.1.0, and "direct" the twin
written straight in BASIC, after minify. Both are for 1.4.`;

// After a change that is meant to alter a size: npx vitest run firmware-tests/games/sizes -u
test("every program has the size in the baseline", async () => {
  const target = firmwareOf("1.4");
  const older = [await sizesFor(firmwareOf("1.0"), LISTINGS), await sizesFor(firmwareOf("1.2"), LISTINGS)];
  const sizes = await sizesFor(target);
  const rows = [["program", "1.0", "1.2", "1.4", "released", "direct"]];
  for (const [name, bytes] of Object.entries(sizes)) {
    const direct = LISTINGS.includes(name) ? await bytesNeeded(() => directBasic(name, target)) : "";
    rows.push([name, ...older.map((each) => each[name] ?? ""), bytes, RELEASED_SIZES[name], direct]);
  }
  rows.push(["total", "", "", total(sizes), total(RELEASED_SIZES)]);
  const table = rows.map(([name, ...cells]) =>
    (name.padEnd(12) + cells.map((cell) => `${cell}`.padStart(9)).join("")).trimEnd(),
  );
  await expect(`${LEGEND}\n\n${table.join("\n")}\n`).toMatchFileSnapshot("../../bench/baselines/sizes.txt");
});
