// Keeps listings/basic/ in step with the compiler. `npx vitest run firmware-tests/listings.test.ts -u` refreshes it.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_TARGET, firmwareOf } from "../src/firmware/firmware.ts";
import { packagePath } from "../src/host/files.ts";
import { listingText } from "../src/listing/write.ts";
import { BUNDLED_GAMES } from "../src/source/bundled.ts";
import { openSource } from "../src/source/source.ts";

const names = readdirSync(packagePath("listings")).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);

/** A game's BASIC is kept for each of its downloads, and any other program's for the default firmware. */
const generated = names.flatMap((name) => {
  const downloads = BUNDLED_GAMES.find((game) => game.name === name)?.downloads ?? { [`${name}.bin`]: DEFAULT_TARGET };
  return Object.entries(downloads).map(([file, series]) => [file.replace(".bin", ".bas"), name, series]);
});

test.each(generated)("listings/basic/%s is what %s.ts compiles to for %s", async (file, name, series) => {
  const source = await openSource(packagePath("listings", `${name}.ts`));
  const { program } = source.programFor(firmwareOf(series));
  await expect(listingText(program)).toMatchFileSnapshot(packagePath("listings", "basic", file));
});

test("listings/basic holds nothing else", () => {
  const expected = generated.map(([file]) => file);
  expect(readdirSync(packagePath("listings", "basic")).filter((file) => !expected.includes(file))).toEqual([]);
});
