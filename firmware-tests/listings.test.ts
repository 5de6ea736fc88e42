// Keeps listings/basic/ in step with the compiler. `npx vitest run firmware-tests/listings.test.ts -u` refreshes it.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_TARGET, firmwareOf } from "../src/firmware/firmware.ts";
import { packagePath } from "../src/host/files.ts";
import { listingText, writeParts } from "../src/listing/write.ts";
import { BUNDLED_GAMES, DIGESTS_FILE, sourceDigest } from "../src/source/bundled.ts";
import { openSource } from "../src/source/source.ts";

const names = readdirSync(packagePath("listings")).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);

/** The server sends a game's BASIC as it stands here. Any other program's is kept for the default firmware. */
const generated = names.flatMap((name) => {
  const files = BUNDLED_GAMES.find((game) => game.name === name)?.compiled ?? { [DEFAULT_TARGET]: `${name}.bas` };
  return Object.entries(files).map(([series, file]) => [file, name, series]);
});

test.each(generated)("listings/basic/%s is what %s.ts compiles to for %s", async (file, name, series) => {
  const source = await openSource(packagePath("listings", `${name}.ts`));
  const { program, parts } = source.programFor(firmwareOf(series));
  const inParts = new TextDecoder().decode(writeParts(parts, "bas", firmwareOf(series)));
  await expect(inParts || listingText(program)).toMatchFileSnapshot(packagePath("listings", "basic", file));
});

test("the games' sources are the ones that listings/basic names", async () => {
  const digests = Object.fromEntries(BUNDLED_GAMES.map(({ name }) => [name, sourceDigest(name)]));
  await expect(`${JSON.stringify(digests, null, 2)}\n`).toMatchFileSnapshot(
    packagePath("listings", "basic", DIGESTS_FILE),
  );
});

test("listings/basic holds nothing else", () => {
  const expected = [DIGESTS_FILE, ...generated.map(([file]) => file)];
  expect(readdirSync(packagePath("listings", "basic")).filter((file) => !expected.includes(file))).toEqual([]);
});
