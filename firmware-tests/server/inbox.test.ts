import { readdirSync, readFileSync, rmSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { postLines } from "../../src/web/add-ons.ts";
import { addOnRequest, Desk, exchange, MICJACK, MIXJUICE, MODELS } from "./add-on.ts";
import { HARMLESS, prose, type Served, scratchFolder, serve } from "./classroom.ts";

const scratch = scratchFolder({ "class/hello.bas": "10 ?1\n" });
const stored = () => readdirSync(scratch.path("inbox")).sort();
const read = (file) => readFileSync(scratch.path(`inbox/${file}`), "utf8");
let server: Served;

beforeAll(async () => {
  server = await serve({ folder: scratch.path("class"), inbox: scratch.path("inbox"), requestMs: 1500 });
});
beforeEach(() => {
  for (const file of stored()) rmSync(scratch.path(`inbox/${file}`));
});
afterAll(async () => {
  await server.close();
  scratch.remove();
});

test.each(MODELS)("a board hands its program in through $name, and keeps it", async (model) => {
  // As bytes, ﾃｲ is also valid UTF-8. The last line is a mistake, and is still the child's work.
  const lines = ['10 ?"ﾃｲ"', "20 GOTO 10", "20000 PRNT"];
  const desk = new Desk(model, server.port);
  await desk.enter(...lines);
  const before = desk.board.image;
  await desk.enter(...postLines(model.name, server.endpoint, "HANAKO"));
  expect(stored()).toEqual(["001-hanako.bas"]);
  expect(read("001-hanako.bas")).toBe(`${lines.join("\n")}\n`);
  expect(desk.board.image).toEqual(before);
  expect(desk.board.screen.includes("'Saved as no. 1, 30 bytes.")).toBe(model.showsPostReply);
});

describe("a long program", () => {
  const lines = Array.from({ length: 24 }, (_, line) => `${line + 1}0 ?"LINE ${line} OF A LONG PROGRAM";A*${line}`);
  const handIn = async (model, typed, firmware = "1.4") => {
    const desk = new Desk(model, server.port, firmware);
    await desk.enter(...lines, "15 'DELETED AGAIN", "15", ...typed);
    return desk;
  };
  const linesFor = (model) => postLines(model.name, server.endpoint, "KEN");
  const losing = (model, secondsPerByte) => ({ ...model, reading: { bufferBytes: 256, secondsPerByte } });

  test.each(MODELS.flatMap((model) => ["1.1.1", "1.4", "1.6"].map((firmware) => ({ model, firmware }))))(
    "arrives whole through $model.name from $firmware",
    async ({ model, firmware }) => {
      await handIn(model, linesFor(model), firmware);
      expect(stored().map(read)).toEqual([`${lines.join("\n")}\n`]);
    },
  );

  test.each([
    ["a plain LIST through MicJack", "post-unpaced", MICJACK, (typed) => typed.with(2, "LIST1,32767")],
    ["a MicJack too slow even for its own lines", "post-damaged", losing(MICJACK, 0.012), (typed) => typed],
    ["a MixJuice that loses text", "post-damaged", losing(MIXJUICE, 0.0008), (typed) => typed],
  ])("is refused after %s, and the teacher is told whose it was", async (_, id, model, change) => {
    // The add-on catches up while the child types the last line.
    await handIn(model, change(linesFor(model)).toSpliced(-1, 0, "WAIT300:?"));
    expect([stored(), server.told.refused.at(-1)]).toEqual([[], `${id} ken 127.0.0.1`]);
  });
});

test("a short program may come through MicJack by a plain LIST", async () => {
  const desk = new Desk(MICJACK, server.port);
  await desk.enter("10 ?1", ...postLines("MicJack", server.endpoint, "KEN").with(2, "LIST"));
  expect(stored().map(read)).toEqual(["10 ?1\n"]);
});

// Only Linux has the whole of 127.x on its loopback.
test.runIf(process.platform === "linux")("two pupils of one name are told apart by their addresses", async () => {
  for (const from of ["127.0.0.1", "127.0.0.2", "127.0.0.1"]) {
    await exchange(server.port, addOnRequest("/YUKI", { body: "10 ?1\n" }), from);
  }
  expect(stored()).toEqual(["001-yuki.bas", "002-yuki-from-127.0.0.2.bas", "003-yuki.bas"]);
});

test("a class posting at once under one name overwrites nothing", async () => {
  scratch.write("inbox/001-same.bas", "10 ?0\n");
  const programs = Array.from({ length: 40 }, (_, pupil) => `10 ?${pupil + 1}\n`);
  await Promise.all(programs.map((program) => server.post("/same", `OK\n${program}OK\n`)));
  expect(stored().map(read).sort()).toEqual(["10 ?0\n", ...programs].sort());
});

test.each([
  ["/", "001-program.bas"],
  ["/..%2F..%2Fclass%2Fnew.ts", "001-class-new.ts.bas"],
  ["/.profile", "001-profile.bas"],
  [`/${encodeURIComponent("はなこ")}`, "001-はなこ.bas"],
  [`/${encodeURIComponent("山田　ﾀﾛｳ".normalize("NFD"))}`, "001-山田-タロウ.bas"],
  [`/${encodeURIComponent("ゲン".normalize("NFD"))}/`, "001-ゲン.bas"],
  [`/${encodeURIComponent("𠮷".repeat(25))}`, `001-${"𠮷".repeat(24)}.bas`],
  ["/taro.BAS?key=1", "001-taro.bas"],
])("a post to %s is stored as %s", async (path, file) => {
  expect(prose((await server.post(path, "10 ?1\n")).body)).toBe("Saved as no. 1, 6 bytes.");
  expect(stored()).toEqual([file]);
});

const padded = (size) => "10 ?1\n".padEnd(size, "\n");
const chunked = (body) =>
  `POST / HTTP/1.1\r\nUser-Agent: MicJack\r\nTransfer-Encoding: chunked\r\n\r\n${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`;

test("16 KB is accepted", async () => {
  expect((await server.post("/", padded(16 * 1024))).body).toContain("Saved");
});

test.each([
  ["a byte too many", addOnRequest("/", { body: padded(16 * 1024 + 1) }), /over 16 KB/],
  ["far too much", addOnRequest("/", { body: padded(2_000_000) }), /over 16 KB/],
  ["too much in chunks", chunked(padded(20_000)), /over 16 KB/],
  ["no program", addOnRequest("/", { body: "OK\nOK\n" }), /not one program/],
  ["half a body", addOnRequest("/", { body: "10 ?1\n20 ?2\n" }).slice(0, -6), /took too long/],
  ["half a header", "POST / HTTP/1.0\r\nHost", /took too long/],
  ["a name in kana", addOnRequest("/\xc0\xdb", { body: "10 ?1\n" }), /no kana/],
  ["a web page's post", addOnRequest("/", { body: "10 ?1\n" }).replace("Host:", "Origin:"), /web pages/],
])("%s is refused, and nothing is stored", async (_, request, reason) => {
  const { status, body } = await exchange(server.port, request);
  expect([status, body]).toEqual([200, expect.stringMatching(HARMLESS)]);
  expect(prose(body)).toMatch(reason);
  expect(stored()).toEqual([]);
});

test("the teacher hears of a post that the parser could not read", async () => {
  server.told.refused.length = 0;
  await server.post("/TARO YAMADA", "10 ?1\n");
  expect(server.told.refused).toEqual(["bad-request taro yamada 127.0.0.1"]);
});

test("stray bytes after a post do not turn its reply into a refusal", async () => {
  const { body } = await exchange(server.port, `${addOnRequest("/", { body: "10 ?1\n" })}OK\r\n`);
  expect(body).toContain("Saved");
});

test("a full inbox refuses, tells the teacher, and accepts again once there is room", async () => {
  for (let file = 0; file < 1000; file++) scratch.write(`inbox/old${file}`, "");
  expect(prose((await server.post("/", "10 ?1\n")).body)).toMatch(/inbox is full/);
  expect(server.told.refused.at(-1)).toBe("post-inbox-full  127.0.0.1");
  rmSync(scratch.path("inbox/old0"));
  expect((await server.post("/", "10 ?1\n")).body).toContain("Saved");
});

test("without an inbox nothing is accepted, and the refusal is in the server's language", async () => {
  const plain = await serve({ folder: scratch.path("class"), language: "ja" });
  const { body } = await plain.post("/taro", "10 ?1\n").finally(plain.close);
  expect(body).toMatch(HARMLESS);
  expect(body).toContain("'\xbb\xb0\xca\xde\xb0 \xc6 --inbox DIR");
  expect(readdirSync(scratch.path("class"))).toEqual(["hello.bas"]);
});

test("the served folder cannot be the inbox", async () => {
  await expect(serve({ folder: scratch.path("class"), inbox: scratch.path("class") })).rejects.toThrow(/being served/);
});
