import { once } from "node:events";
import { existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { connect } from "node:net";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { route } from "../../src/server/routes.ts";
import { fetchLines } from "../../src/web/add-ons.ts";
import { addOnRequest, Desk, exchange, MODELS } from "./add-on.ts";
import { HARMLESS, prose, type Served, scratchFolder, serve } from "./classroom.ts";

const printing = (text) => `import { print } from "ichigo/board";\nprint(${text});\n`;
const importing = (path) => `import { secret } from "${path}";\n${printing("secret")}`;
const SECRET_MODULE = "export const secret = 31337;\n";
const SECRET_LISTING = "10 ?31337\n";

const scratch = scratchFolder({
  "outside.bas": SECRET_LISTING,
  "outside.ts": SECRET_MODULE,
  "class/Hello.bas": '10 ?"HELLO"\n20 ?"ｲﾁｺﾞ"\n',
  "class/sine.txt": "Our lesson\r\n\r\n10 DRAW 1,SIN(30)/9\r\n",
  "class/wifi.bas": '?"MJ APC school 31337\n10 ?1\n',
  "class/My Game.bas": "10 ?2\n",
  "class/迷路.bas": "10 ?3\n",
  "class/v1.2.bas": "10 ?4\n",
  "class/typo.bas": "10 PRNT 1\n",
  "class/big.bas": Array.from({ length: 30 }, (_, line) => `${line + 1} ?"${"X".repeat(40)}"\n`).join(""),
  "class/twin.bas": "10 ?5\n",
  "class/TWIN.txt": "10 ?6\n",
  "class/hello.md": "# Notes on hello\n",
  "class/marks.txt": "1 Taro 31337\n2 Hanako 90\n",
  "class/pupils.txt": "1 太郎 31337\n2 花子 90\n",
  "class/slip.txt": '10 PRNT "HELLO"\n',
  "class/bare-slip.txt": "10 PRNT 1\n",
  "class/sheet.txt": '1. 電源を入れる\n2. 入力する\n3. RUN と打つ\n4. 見せる 31337\n\n10 ?"漢字"\n20 GOTO 10\n',
  "class/steps.txt": "1 Switch on 31337\n2 Type it\n3 Show Taro\n10 ?1\n",
  "class/roll.txt": "1 TARO 31337\n2 REMI 90\n9 KEN 1\n10 JIRO 31337\n",
  "class/idle.ts": 'import { print } from "ichigo/board";\nfunction main(): void {\n  print(1);\n}\n',
  "class/idle-export.ts": "export function main(): void {}\n",
  "class/hello.log": "10 minutes of typing\n",
  "class/hello.help.md": "# Hello\n\n10 ?31337\n",
  "class/huge.bas": "\n".repeat(2 ** 20 + 1),
  "class/huge.help.md": "\n".repeat(2 ** 20 + 1),
  "class/game.bas.txt": "10 ?7\n",
  "class/pair.bas": "10 ?8\n",
  "class/pair.bas.txt": "10 ?9\n",
  "class/lang.bas": "10 ?LANG()\n",
  "class/keys.json": SECRET_LISTING,
  "class/.hidden.bas": SECRET_LISTING,
  "class/.hidden.ts": SECRET_MODULE,
  "class/inbox/001-taro.bas": SECRET_LISTING,
  "class/inbox/module.ts": SECRET_MODULE,
  "class/lib/size.ts": "export const size = 111;\n",
  "class/module.ts": "export function twice(n: number): number {\n  return n * 2;\n}\n",
  "class/sized.ts": `import { size } from "./lib/size.ts";\n${printing("size")}`,
  "class/mistyped.ts": 'const n: number = "NEW";\n',
  "class/up.ts": importing("../outside.ts"),
  "class/dot.ts": importing("./.hidden.ts"),
  "class/posted.ts": importing("./inbox/module.ts"),
  "class/linked.ts": importing("./lib/link.ts"),
});
const canLink = process.platform !== "win32";
let server: Served;

beforeAll(async () => {
  scratch.write(
    "class/host.ts",
    `import { writeFileSync } from "node:fs";\nwriteFileSync(${JSON.stringify(scratch.path("ran"))}, "");\n`,
  );
  if (canLink) {
    symlinkSync(scratch.path("outside.bas"), scratch.path("class/leak.bas"));
    symlinkSync(scratch.path("outside.ts"), scratch.path("class/lib/link.ts"));
    symlinkSync(scratch.path("class/inbox/001-taro.bas"), scratch.path("class/taro.bas"));
    symlinkSync(scratch.path("class/.hidden.bas"), scratch.path("class/shown.bas"));
    symlinkSync(scratch.path("class/Hello.bas"), scratch.path("class/hi.bas"));
  }
  server = await serve({ folder: scratch.path("class"), inbox: scratch.path("class/inbox") });
  await server.programs(100_000);
});

afterAll(async () => {
  await server.close();
  scratch.remove();
});

const HELLO = '10 ?"HELLO"\n20 ?"\xb2\xc1\xba\xde"\n';
const browserGet = (path) => exchange(server.port, `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`);

describe("a program", () => {
  test("comes in one piece, with its length, and the connection closes", async () => {
    const { status, head, body, firstRead } = await server.get("/1.2/hello");
    expect([status, body]).toEqual([200, `\x13\x0cNEW\n${HELLO}`]);
    expect(head).toMatch(new RegExp(`^Content-Length: ${body.length}\r$`, "m"));
    expect(head).toMatch(/^Connection: close\r$/m);
    expect(head).not.toMatch(/encoding/i);
    expect(firstRead.endsWith(body)).toBe(true);
  });

  test.each(["/hello", "/HELLO", "/Hello.BIN", "/hello/", "/hello?x=1", "/hello.bas", "/hello.img"])(
    "%s gives an add-on what to type, for the oldest target",
    async (path) => expect((await server.get(path)).body).toBe(`\x13\x0cNEW\n${HELLO}`),
  );

  test("for 1.0 uses no screen codes, when it is asked for or downloaded", async () => {
    for (const { body } of [await server.get("/1.0/hello"), await browserGet("/hello")]) {
      expect(body).toBe(`CLS\nNEW\n${HELLO}`);
    }
  });

  test.each(MODELS)("arrives through $name when the child reuses a line with old text below it", async (model) => {
    const desk = new Desk(model, server.port, "1.1.1");
    const lines = fetchLines(model.name, server.endpoint, "hello");
    await desk.enter(...lines.slice(0, -1));
    desk.board.type(`\x13\x0c${lines.at(-1)}\n${"'OLD TEXT\n".repeat(9)}\x13`).run();
    await desk.enter("", "LIST");
    expect(desk.board.screen.join("\n")).toContain(`LIST\n${HELLO}OK`);
  });

  test("that needs a later firmware is served for it, and refused for an earlier one", async () => {
    expect((await server.get("/sine")).body).toBe("\x13\x0cNEW\n10 DRAW 1,SIN(30)/9\n");
    expect(prose((await server.get("/1.2.1/sine")).body)).toBe(
      "It does not fit firmware 1.2.1. The oldest it fits is 1.4.",
    );
  });

  test("has a name that can be typed, whatever its file is called", async () => {
    const { name } = (await server.programs(0)).find(({ files }) => files[0] === "迷路.bas");
    expect(name).toMatch(/^p\d{4}$/);
    const paths = { "/MY-GAME": 2, [`/${name}`]: 3, [`/${encodeURIComponent("迷路")}`]: 3, "/v1.2": 4 };
    for (const [path, printed] of Object.entries(paths)) expect((await server.get(path)).body).toContain(`?${printed}`);
  });

  test("saved by Notepad as .bas.txt answers to the name that is shown for it", async () => {
    const programs = await server.programs(0);
    for (const [file, printed] of Object.entries({ "game.bas.txt": 7, "pair.bas": 8, "pair.bas.txt": 9 })) {
      const { name } = programs.find(({ files }) => files[0] === file);
      expect((await server.get(`/1.4/${name}`)).body).toContain(`?${printed}`);
    }
    expect((await server.get("/game.bas")).body).toContain("?7");
  });

  test("with a word that was later dropped shows its range in the menu", async () => {
    expect((await server.get("/")).body + (await server.get("/?2")).body).toMatch(/'lang +1\.1-1\.3\n/);
  });

  test("leaves its direct commands behind", async () => {
    expect((await server.get("/wifi")).body).toBe("\x13\x0cNEW\n10 ?1\n");
    expect((await browserGet("/-/1.4/wifi")).body).toContain("direct-command");
  });

  test("can be downloaded as text and as an image", async () => {
    const download = async (path) => Buffer.from(await (await fetch(server.url + path)).arrayBuffer());
    expect(await download("/1.4/hello.bas")).toEqual(readFileSync(scratch.path("class/Hello.bas")));
    expect([...(await download("/1.4/v1.2.img"))]).toEqual([10, 0, 2, 0x3f, 0x34, ...new Array(1019).fill(0)]);
  });

  test("reaches a client that has stopped sending", async () => {
    const socket = connect(server.port, "127.0.0.1").setEncoding("latin1").end(addOnRequest("/1.3.1/hello"));
    expect(String(await once(socket, "data"))).toContain(HELLO);
  });
});

describe("whatever goes wrong", () => {
  const TROUBLE = {
    NEW: /No program has that name/,
    "%0ANEW%0A": /No program has that name/,
    "A NEW": /no spaces and no kana/,
    ｹﾞｰﾑ: /no spaces and no kana/,
    "9.9/hello": /no such firmware/,
    "-/page.js": /No program has that name/,
    typo: /has an error: Line 10/,
    mistyped: /has an error: Line 1/,
    big: /has an error.*bytes/,
    twin: /clash/,
    module: /No program has that name/,
  };

  test.each(MODELS)("$name shows why, and the child's program survives", async (model) => {
    for (const [path, reason] of Object.entries(TROUBLE)) {
      const desk = new Desk(model, server.port);
      await desk.enter('10 ?"MINE"', "A=7");
      const before = desk.board.image;
      await desk.enter(...fetchLines(model.name, server.endpoint, path));
      expect(prose(desk.board.screen.join("\n")), path).toMatch(reason);
      expect([desk.board.image, desk.board.variable("A"), desk.serial], path).toEqual([before, 7, ""]);
    }
  });

  test("any path at all gets 200 and comments", async () => {
    const piece = fc.oneof(
      fc.constantFrom("/", "..", " ", "%", "%0A", "?", "NEW", "1.2", "\r"),
      fc.string({ unit: "binary-ascii", maxLength: 2 }),
      fc.constant("\xb1"),
    );
    const path = fc.array(piece).map((pieces) => `/${pieces.join("").replaceAll("\n", "")}`);
    const harmless = fc.asyncProperty(path, async (asked) => {
      const { status, body } = await server.get(asked);
      expect([status, body]).toEqual([200, expect.stringMatching(HARMLESS)]);
      expect(body).not.toContain("NEW");
    });
    await fc.assert(harmless, { seed: 8, numRuns: 200, examples: [[`/${"A".repeat(20_000)}`], ["/constructor"]] });
  });

  test.each([
    ["slip", "10 PRNT"],
    ["bare-slip", "10 PRNT"],
    ["sheet", "unknown-character"],
    ["steps", "steps-in-listing"],
    ["idle", "nothing-runs"],
    ["idle-export", "nothing-runs"],
  ])("%s keeps a card that says what is wrong", async (name, cause) => {
    expect((await server.programs(0)).find((program) => program.name === name)?.state).toBe("broken");
    expect((await browserGet(`/-/1.4/${name}`)).body).toContain(cause);
  });

  test("other clients get the real status", async () => {
    const statuses = await Promise.all(
      ["/nope", "/typo", "/twin"].map(async (path) => (await browserGet(path)).status),
    );
    expect(statuses).toEqual([404, 422, 409]);
  });

  test("the teacher is told of a clash, but not when the other file is only notes", () => {
    const clashes = server.told.problems.filter(({ id }) => id === "name-clash").map(({ text }) => text.en);
    expect(clashes).toEqual(['Several files have the name "twin": TWIN.txt, twin.bas.']);
  });
});

describe("nothing but programs is served", () => {
  const files =
    "../outside.bas %2e%2e%2foutside.bas ..\\outside .hidden.bas keys.json marks.txt pupils.txt sheet steps roll huge hello.help.md hello-help wifi leak taro shown inbox/001-taro.bas 001-taro lib/size.ts up dot posted linked";

  test.each(files.split(" "))("%s gives nothing private away", async (name) => {
    const replies = [
      server.get(`/${name}`),
      browserGet(`/${name}`),
      browserGet(`/-/1.4/${name}`),
      browserGet(`/-/${name}`),
    ];
    for (const { body } of await Promise.all(replies)) {
      expect(body).not.toContain("31337");
      expect(body).not.toContain(scratch.root);
    }
  });

  test.each(["up", "dot", "posted", ...(canLink ? ["linked"] : [])])("%s.ts is refused its import", async (name) => {
    expect((await browserGet(`/-/1.4/${name}`)).body).toContain("outside-served-folder");
  });

  test.runIf(canLink)("a link that stays inside is followed", async () => {
    expect((await server.get("/hi")).body).toContain(HELLO);
  });

  test("files without a program are named to the teacher only", () => {
    expect(server.told.skipped.toSorted()).toEqual(["hello.md", "marks.txt", "module.ts", "pupils.txt"]);
  });

  test("a source is never run", async () => {
    expect((await server.get("/host")).body).toMatch(HARMLESS);
    expect(existsSync(scratch.path("ran"))).toBe(false);
  });
});

test("an add-on that would time out is told to try again", async () => {
  const never = { edition: {}, find: () => new Promise(() => {}) };
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const client = { isAddOn: true, language: "en" };
  const reply = route({ method: "GET", url: "/slow", headers: {} }, client, { library: never, games: [] });
  vi.advanceTimersByTime(4500);
  vi.useRealTimers();
  await expect(reply).rejects.toMatchObject({ status: 503, message: { id: "still-building" } });
});

describe("the folder is followed", () => {
  const served = (path) => expect.poll(async () => (await server.get(path)).body, { timeout: 30_000 });

  test("as a listing is added, saved by renaming, broken and removed", async () => {
    scratch.write("class/fresh.bas", "10 ?1\n");
    await served("/fresh").toContain("10 ?1");
    scratch.write("class/.draft", "10 ?2\n");
    renameSync(scratch.path("class/.draft"), scratch.path("class/fresh.bas"));
    await served("/fresh").toContain("10 ?2");
    scratch.write("class/fresh.bas", "10 GOTO 99\n");
    await served("/fresh").toContain("has an error");
    rmSync(scratch.path("class/fresh.bas"));
    await served("/fresh").toContain("No program");
  });

  test("as an imported file changes", async () => {
    await served("/sized").toContain("111");
    scratch.write("class/lib/size.ts", "export const size = 222;\n");
    await served("/sized").toContain("222");
  });
});
