// The whole path, from the real command: a child types what the banner says, the game arrives, and it is played.
import { afterAll, beforeAll, expect, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { fromBytes } from "../../src/firmware/charset.ts";
import { firmwareOf, MAIN_TARGETS } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { writeListing } from "../../src/listing/write.ts";
import { ServedFile } from "../../src/server/served-file.ts";
import { BUNDLED_GAMES } from "../../src/source/bundled.ts";
import { fetchLines } from "../../src/web/add-ons.ts";
import { compiled } from "../games/boards.ts";
import { playAndCheck } from "../games/ososugi-player.ts";
import { addOnRequest, Desk, exchange, MICJACK, MIXJUICE, MODELS } from "./add-on.ts";
import { ichigo, serveCommand } from "./command-line.ts";

let server: Awaited<ReturnType<typeof serveCommand>>;
const linesFor = (model, path) => fetchLines(model.name, { host: "127.0.0.1", port: server.port }, path);

beforeAll(async () => {
  server = await serveCommand();
});
afterAll(() => server.stop());

/** Unlike an add-on, this client is kept waiting until the build is done, however slow the machine. */
async function download(path) {
  return new Uint8Array(await (await fetch(`http://127.0.0.1:${server.port}/${path}`)).arrayBuffer());
}

test.each([
  ["ososugi1.bin", "1.0"],
  ["ososugi2.bin", "1.2"],
])("/%s is the file that build writes for %s", async (file, series) => {
  const target = firmwareOf(series);
  const built = writeListing(await compiled("ososugi", target), "bin", target);
  expect(await download(file)).toEqual(built);
  expect((await exchange(server.port, addOnRequest(`/${file}`))).body).toBe(fromBytes(built));
});

const deliveries = [
  { path: "ososugi1.bin", target: "1.0", firmware: "1.1.1" },
  { path: "OSOSUGI2.BIN", target: "1.2", firmware: "1.2.0" },
  { path: "OSOSUGI2", target: "1.2", firmware: "1.4.3" },
  { path: "ososugi", target: "1.0", firmware: "1.6.1" },
].flatMap((delivery) => MODELS.map((model) => ({ ...delivery, model })));

test.each(deliveries)("$model.name brings $path to $firmware, and it plays by the rules", async (delivery) => {
  const { model, path, target, firmware } = delivery;
  const desk = new Desk(model, server.port, firmware);
  await desk.enter('999 ?"OLD"', ...linesFor(model, path));
  expect(desk.board.image).toEqual(toImage(await compiled("ososugi", firmwareOf(target))));
  expect(playAndCheck(desk.board.type("RUN\n")).outcome).toMatch(/won|lost/);
});

test.each(MODELS)("$name brings the puzzle, a full program, without losing a byte", async (model) => {
  const image = await download("1.2/puzzle.img");
  const desk = new Desk(model, server.port, "1.2.0");
  await desk.enter(...linesFor(model, "puzzle.bin"));
  expect(desk.board.image).toEqual(image);
  expect(desk.board.programBytes).toBeGreaterThan(800);
});

test("the banner's own lines work, each on its add-on", async () => {
  const [forMixJuice, ...forMicJack] = server.output.stdout.match(/\?"MJ.*/g);
  for (const [model, lines] of [
    [MIXJUICE, [forMixJuice]],
    [MICJACK, forMicJack],
  ]) {
    const desk = new Desk(model, server.port);
    await desk.enter(...lines);
    expect(desk.board.type("RUN\n").run()).toBe("input");
  }
});

test("the games are served as they ship, with no compile", async () => {
  const builder = { add: () => expect.unreachable("a compile was ordered") };
  const folder = { root: packagePath("listings"), only: [] };
  for (const { name, downloads } of BUNDLED_GAMES.filter(({ isInParts }) => !isInParts)) {
    for (const target of ["1.0", ...Object.values(downloads)].map(firmwareOf)) {
      const { program } = await new ServedFile(folder, `${name}.ts`, builder, true).build(target);
      expect(toImage(program)).toEqual(toImage(await compiled(name, target)));
    }
  }
  for (const target of MAIN_TARGETS) {
    const { parts } = await new ServedFile(folder, "puzzle-full.ts", builder, true).build(target);
    expect(parts.map(({ slot }) => slot)).toEqual([0, 1, 2, 3]);
  }
});

test("a firmware with no name after it gets the menu", async () => {
  const [menu, underFirmware] = await Promise.all(
    ["/", "/1.2/"].map((path) => exchange(server.port, addOnRequest(path))),
  );
  expect(underFirmware.body.split("\n")[0]).toBe(menu.body.split("\n")[0]);
  expect(underFirmware.body).toContain("'ososugi");
});

test("the page is told from which firmware the puzzle is whole", async () => {
  const { programs } = await (await fetch(`http://127.0.0.1:${server.port}/-/index.json`)).json();
  expect(programs).toMatchObject([
    { name: "ososugi", preferred: "1.0" },
    { name: "puzzle", preferred: "1.2" },
    { name: "puzzle-full", oldest: "1.0" },
  ]);
});

test("the menu lists the bundled games and nothing else", async () => {
  const desk = new Desk(MICJACK, server.port);
  await download("puzzle");
  await desk.enter(...linesFor(MICJACK, ""));
  const programs = desk.board.screen.filter((row) => row.endsWith("+"));
  expect(programs).toEqual([
    expect.stringMatching(/^'ososugi +1\.0\+$/),
    expect.stringMatching(/^'puzzle +1\.[0-2]\+$/),
    expect.stringMatching(/^'puzzle-full .*1\.0\+$/),
  ]);
});

test("a busy port is the caller's to fix, and it is told how", async () => {
  const { status, stderr } = await ichigo(["serve", "--host", "127.0.0.1", "--port", String(server.port)]).ended;
  expect(status).toBe(2);
  expect(stderr).toMatch(new RegExp(`^error: Port ${server.port} is already in use.*\n.*--port \\d+\\.\n$`));
});
