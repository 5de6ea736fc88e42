import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fromImage } from "../../src/basic/program.ts";
import { PLATFORMS } from "../../src/firmware/platforms.ts";
import { fetchLines, postLines } from "../../src/web/add-ons.ts";
import { Desk, MODELS } from "./add-on.ts";
import { HARMLESS, type Served, scratchFolder, serve } from "./classroom.ts";

const lines = Array.from({ length: 60 }, (_, line) => `${line + 1} [${line + 200}]=LEN("${"X".repeat(20)}")`);
const listing = `${lines.join("\n")}\n`;
const scratch = scratchFolder({ "class/large.bas": listing });
let server: Served;

beforeAll(async () => {
  server = await serve({ folder: scratch.path("class"), inbox: scratch.path("inbox") });
});
afterAll(async () => {
  await server.close();
  scratch.remove();
});

test("a program that only IchigoCake holds goes only to who asks for it so, and the teacher is told", async () => {
  for (const path of ["/large", "/1.4/large"]) expect((await server.get(path)).body).toMatch(HARMLESS);
  expect(await server.programs(5000)).toMatchObject([{ name: "large", state: "ready", oldest: "cake" }]);
  expect((await server.get("/")).body).toMatch(/large +cake/);
  expect(server.told.problems.map(({ id }) => id)).toContain("out-of-memory");
  const image = await (await fetch(`${server.url}/cake/large.img`)).arrayBuffer();
  expect([image.byteLength, fromImage(new Uint8Array(image), PLATFORMS.cake).lines.length]).toEqual([4096, 60]);
});

test.each(MODELS)("IchigoCake fetches 2 KB through $name, and hands it in", async (model) => {
  const desk = new Desk(model, server.port, "cake");
  await desk.enter(...fetchLines(model.name, server.endpoint, "cake/large"));
  await desk.enter(...postLines(model.name, server.endpoint, "KEN", PLATFORMS.cake));
  const newest = readdirSync(scratch.path("inbox")).sort().at(-1);
  expect([MODELS[Number.parseInt(newest, 10) - 1], readFileSync(scratch.path(`inbox/${newest}`), "utf8")]).toEqual([
    model,
    listing,
  ]);
});
