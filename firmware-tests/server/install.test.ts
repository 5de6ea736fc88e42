// Programs that need slots, and programs of machine code, as an add-on types them.
import { afterAll, beforeAll, expect, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { fromBytes } from "../../src/firmware/charset.ts";
import { firmwareOf, TARGETS } from "../../src/firmware/firmware.ts";
import { writeListing } from "../../src/listing/write.ts";
import { installKeys } from "../../src/server/install.ts";
import { fetchLines, OLDEST_FOR_ADD_ONS } from "../../src/web/add-ons.ts";
import { dataProgram, noiseProgram, programOf } from "../serial/scenarios.ts";
import { Desk, MICJACK, MIXJUICE } from "./add-on.ts";
import { HARMLESS, prose, type Served, scratchFolder, serve } from "./classroom.ts";

/** The oldest firmware of each target that an add-on works with, and the last that drops keys after a command. */
const BOARDS = [OLDEST_FOR_ADD_ONS, firmwareOf("1.2.3"), ...TARGETS.filter((target) => target.has("mixJuice"))];
const THEIRS = programOf("10 'HANAKO");
const imagesOf = (parts, { platform }) => parts.map(({ program }) => toImage(program, platform));

test.each(BOARDS)("a slow $name board takes parts and data from the faster add-on", (firmware) => {
  const parts = [
    { slot: 1, program: programOf("1 SAVE1") },
    { slot: 101, program: noiseProgram(1, 200) },
    { slot: 0, program: dataProgram(1, 200, firmware.platform) },
  ];
  const desk = new Desk(MICJACK, 0, firmware, undefined, 0.7);
  desk.board.setSlot(101, THEIRS).setSlot(2, THEIRS);
  desk.type(installKeys(parts, firmware, "en"));
  expect([1, 101, 0, 2].map((slot) => desk.board.slot(slot))).toEqual(
    imagesOf([...parts, { program: THEIRS }], firmware),
  );
  expect([desk.board.screen[0], desk.board.image]).toEqual(["Installed. Type RUN", desk.board.slot(1)]);

  desk.type(fromBytes(writeListing(parts[2].program, "bin", firmware)));
  expect(desk.board.image).toEqual(desk.board.slot(0));
});

test("no one lost or damaged key saves a wrong part, writes another slot or passes for success", () => {
  const firmware = firmwareOf("1.5");
  const parts = [
    { slot: 2, program: programOf("1 SAVE2") },
    { slot: 11, program: programOf("1 ?12") },
  ];
  // This typist waits for the board, so one Home key will do for many.
  const keys = installKeys(parts, firmware, "en").replace(/(\W)\1{5,}(?=\f|$)/g, "$1");
  const [first, second] = imagesOf(parts, firmware).map(String);
  const endings = new Set();
  for (const { index, 0: key } of keys.matchAll(/./gs)) {
    // The long sums are sampled; every key around a SAVE is tried.
    if (index % 5 !== 0 && !keys.slice(Math.max(0, index - 8), index + 5).includes("SAVE")) continue;
    for (const damaged of /\d/.test(key) ? ["", "3"] : [""]) {
      const { board } = new Desk(MIXJUICE, 0, firmware);
      board.type(keys.slice(0, index) + damaged + keys.slice(index + 1)).run();
      const saved = [...board.slots].map(([slot, image]) => `${slot} ${image}`);
      expect([`11 ${second}`, `2 ${first}`]).toEqual(expect.arrayContaining(saved));
      endings.add(`${saved.length} ${board.screen[0] === "Installed. Type RUN"}`);
    }
  }
  expect([...endings].sort()).toEqual(["0 false", "1 false", "2 false", "2 true"]);
});

test("a board without the slot says that the program is not installed", () => {
  const desk = new Desk(MIXJUICE, 0);
  desk.type(
    installKeys(
      [0, 100].map((slot) => ({ slot, program: THEIRS })),
      desk.board.firmware,
      "en",
    ),
  );
  expect([desk.board.screen[0], desk.board.slots.size]).toEqual(["NOT installed. Fetch it again.", 0]);
});

const STORY = Array.from({ length: 24 }, (_, at) => `print("${String(at ** 7).padEnd(40, `${at}, and so on`)}");`);
const scratch = scratchFolder({
  "story.ts": `/** @slots 1-2 */\nimport { print } from "ichigo/board";\n${STORY.join("\n")}\nprint("THE END");\n`,
  "small.bas": "10 ?1\n",
});
let server: Served;
beforeAll(async () => {
  server = await serve({ folder: scratch.root });
});
afterAll(async () => {
  await server.close();
  scratch.remove();
});

test("the plain address writes nothing, and says what to type to install", async () => {
  const images = new Uint8Array(await (await fetch(`${server.url}/story.img`)).arrayBuffer());
  const { body } = await server.get("/STORY.img");
  expect(body).toMatch(HARMLESS);
  expect(prose(body)).toMatch(/needs slots 1-2.*ERASES.*story\.install$/);
  expect((await server.get("/")).body).toMatch(/^'story \*/m);
  expect(prose((await server.get("/small.install")).body)).toContain("needs no slots");

  const desk = new Desk(MIXJUICE, server.port, "1.2");
  await desk.enter(...fetchLines("MixJuice", server.endpoint, "story.install"), "RUN");
  expect([1, 2].flatMap((slot) => [...desk.board.slot(slot)])).toEqual([...images]);
  expect(desk.board.screen).toContain("THE END");
});
