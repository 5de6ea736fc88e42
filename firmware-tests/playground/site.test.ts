import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { writeSite } from "../../src/cli/site/site-folder.ts";
import { fetchLines } from "../../src/web/add-ons.ts";
import { INSTALL_ENDING } from "../../src/web/protocol.ts";
import { loneFile } from "../../src/web/work.ts";
import { scratchFolder, serve } from "../server/classroom.ts";
import { ichigo } from "../server/command-line.ts";

const pathsIn = (folder) => readdirSync(folder, { recursive: true }).map((path) => path.replaceAll("\\", "/"));

function scratchFor(files) {
  const scratch = scratchFolder(files);
  onTestFinished(scratch.remove);
  return scratch;
}

test("site writes what the server answers, and nothing for firmware that a program does not fit", async () => {
  const { path } = scratchFor({
    "class/Sine.bas": '?"MJ APC school secret\n10 ?SIN(30)\n',
    "class/bad.bas": "10 GOTO 5\n",
  });
  const { status, stdout } = await ichigo(["site", path("class"), "--out", path("out")]).ended;
  expect([status, stdout]).toEqual([0, expect.stringMatching(/\/bad .*has errors.*\/sine .*1\.4 and later/s)]);
  const server = await serve({ folder: path("class") });
  onTestFinished(server.close);
  const written = (name) => readFileSync(path(`out/${name}`), "latin1");
  for (const name of ["sine.bin", "1.6/sine.bin"]) expect(written(name)).toBe((await server.get(`/${name}`)).body);
  for (const name of ["1.4/sine.bas", "1.4/sine.img", "-/1.4/sine", "-/1.2/sine", "-/1.4/bad", "-/page.js"]) {
    expect(written(name)).toBe(
      Buffer.from(await (await fetch(`${server.url}/${name}`)).arrayBuffer()).toString("latin1"),
    );
  }
  expect(["bad.bin", "1.2/sine.bin"].filter((name) => existsSync(path(`out/${name}`)))).toEqual([]);
  expect(written("offline.js")).toContain("?SIN(30)");
  expect(written("offline.js")).not.toContain("secret");
});

test("the line to type names a static site's own file, and asks for HTTPS where the page came by it", () => {
  const endpoint = { host: "school.test", port: 443, folder: "/5b/", isHttps: true };
  expect(fetchLines("MicJack", endpoint, "1.2/maze")).toEqual(['?"MJ GETS school.test/5b/1.2/maze.bin']);
  expect(fetchLines("MixJuice", endpoint, "maze", INSTALL_ENDING)).toEqual(['?"MJ GETS school.test/5b/maze.install']);
});

test("site replaces and removes only what it wrote", () => {
  const { path, write } = scratchFor({ "theirs/notes.txt": "mine", "out/.git/HEAD": "" });
  const site = (folder, files) => writeSite(path(folder), new Map(Object.entries(files)));
  expect(() => site("theirs", { "index.html": "1" })).toThrow(/holds files/);
  expect(pathsIn(path("theirs"))).toEqual(["notes.txt"]);

  site("out", { "index.html": "1", "1.4/old.bin": "1", "edited.bin": "1" });
  write("out/CNAME", "mine");
  write("out/edited.bin", "mine");
  for (const name of ["CNAME", "edited.bin"]) {
    expect(() => site("out", { "index.html": "2", [name]: "2" })).toThrow(/in the way/);
    expect(readFileSync(path("out/index.html"), "utf8")).toBe("1");
  }
  site("out", { "index.html": "2" });
  expect(pathsIn(path("out")).sort()).toEqual([
    ".git",
    ".git/HEAD",
    "1.4",
    "CNAME",
    "edited.bin",
    "ichigo-site.json",
    "index.html",
  ]);
  expect(readFileSync(path("out/index.html"), "utf8")).toBe("2");
});

test("a program's TypeScript is on offer with what it imports, unless it is kept private", async () => {
  const files = {
    "game.ts": 'import { n } from "./lib/n.ts";\nimport { m } from "./.hidden.ts";\n',
    "lib/n.ts": "export const n = 1;\n",
  };
  const { root } = scratchFor({ ...files, ".hidden.ts": "export const m = 2;\n", "lib/unused.ts": "" });
  for (const sources of [true, false]) {
    const server = await serve({ folder: root, sources });
    const offered = await (await fetch(`${server.url}/-/sources/game`)).json().finally(server.close);
    expect(offered.files).toEqual(sources ? Object.entries(files).map(([name, text]) => ({ name, text })) : []);
  }
});

test("a listing with errors is on offer without what stands around it", async () => {
  const { root } = scratchFor({
    "typo.bas": '?"MJ APC school secret\n10 Prnt 1\nPOKE#FFE,1,2\n',
    "kanji.bas": 'A secret\r\n10 ?"漢"\r\n20 Gto 10\r\n',
    "sheet.txt": '1. A secret\n2. Type it\n3. Run it\n\n10 ?"漢"\n20 GOTO 10\n',
    "marks.txt": "1 Taro 90\n",
    "sound.bas": "10 ?SIN(1)\n",
  });
  const server = await serve({ folder: root });
  onTestFinished(server.close);
  const offered = async (name) => (await (await fetch(`${server.url}/-/sources/${name}`)).json()).files[0]?.text;
  expect(await Promise.all(["typo", "kanji", "sheet", "marks", "sound"].map(offered))).toEqual([
    "10 Prnt 1\nPOKE#FFE,1,2\n",
    '10 ?"漢"\n20 Gto 10\n',
    '10 ?"漢"\n20 GOTO 10\n',
    undefined,
    undefined,
  ]);
});

describe("handing in from the page", () => {
  const scratch = scratchFolder({ "class/a.bas": "10 ?1\n" });
  const WORK = loneFile("a", "ts", "print(1.5) // まちがい\n", "1.4");
  let server: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    server = await serve({ folder: scratch.path("class"), inbox: scratch.path("inbox") });
  });
  afterAll(() => server.close().then(scratch.remove));

  /** Gives the status, and what the inbox then held. */
  async function post(headers, work = WORK) {
    const status = await new Promise((resolve, reject) => {
      const url = `${server.url}/-/hand-in/${encodeURIComponent("はなこ")}`;
      request(url, { method: "POST", headers }, (reply) => resolve(reply.resume().statusCode))
        .on("error", reject)
        .end(JSON.stringify(work));
    });
    const stored = existsSync(scratch.path("inbox")) ? pathsIn(scratch.path("inbox")).sort() : [];
    rmSync(scratch.path("inbox"), { recursive: true, force: true });
    return [status, ...stored];
  }
  const at = (host) => ({ host, origin: `http://${host}` });

  test.each([at("192.168.0.5:8080"), at("teacher-pc"), at("teacher.local:8080"), { "sec-fetch-site": "same-origin" }])(
    "our own page may: %j",
    async (headers) => expect(await post(headers)).toEqual([200, "001-はなこ.ts"]),
  );

  test.each([
    { host: "192.168.0.5:8080", origin: "http://other.test" },
    { host: "192.168.0.5:8080", origin: "http://192.168.0.5:9000" },
    { host: "192.168.0.5:8080", origin: "null" },
    { ...at("localhost"), "sec-fetch-site": "cross-site" },
    // Another site's name, pointed at this machine.
    at("other.test:8080"),
  ])("another site may not: %j", async (headers) => expect(await post(headers)).toEqual([403]));

  test("several files get a folder, which no name leads out of", async () => {
    const beside = (name) => post(at("localhost"), { ...WORK, files: [...WORK.files, { name, text: "" }] });
    expect(await beside("lib/b.ts")).toEqual([
      200,
      ...["", "/lib", "/lib/b.ts", "/main.ts"].map((end) => `001-はなこ${end}`),
    ]);
    for (const name of ["../b.ts", "/b.ts", "a/../../b.ts", "a\\b.ts", "C:b.ts", "b.exe", "b.ts/"])
      expect(await beside(name)).toEqual([422]);
    expect(await post(at("localhost"), loneFile("", "bas", " ".repeat(140_000), "1.4"))).toEqual([413]);
  });
});
