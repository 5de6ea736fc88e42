// Links, and files that are opened. The samples were written by an earlier release: never write them anew.

import { readdirSync, readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDraftParts } from "../../src/assist/read-draft.ts";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { readListing } from "../../src/listing/read.ts";
import { writeListing, writeParts } from "../../src/listing/write.ts";
import { fromFragment, toFragment } from "../../src/web/playground/link.ts";
import { readFiles } from "../../src/web/playground/read-files.ts";
import { LARGEST_WORK, loneFile } from "../../src/web/work.ts";

const DATA = `${import.meta.dirname}/../data`;
const { hash } = new URL(readFileSync(`${DATA}/stored-by-playground/link-1.txt`, "utf8"));
const CAT = {
  name: "ねこ <b>",
  target: "1.2",
  files: [
    {
      name: "main.ts",
      text: 'import { print } from "ichigo/board";\nimport { cat } from "./lib/cat.ts";\nprint(cat);\n',
    },
    { name: "lib/cat.ts", text: 'export const cat = "ﾈｺ🐱";\n' },
  ],
  devices: ["bme280"],
};

const idOf = (fragment) => fromFragment(fragment).catch(({ diagnostics }) => diagnostics[0].message.id);
const linkTo = (value) => `#v1.${deflateSync(JSON.stringify(value)).toString("base64url")}`;
const file = (name, content) => ({ name, bytes: Buffer.from(content) });

test("a link of version 1 opens whole, also with a sentence's full stop after it", async () => {
  expect(await fromFragment(hash)).toEqual(CAT);
  expect(await fromFragment(`${hash}).`)).toEqual(CAT);
  expect(await fromFragment(await toFragment({ ...CAT, id: "a draft's" }))).toEqual(CAT);
});

test("a link that is cut short, or has a wrong character, never opens as another program", async () => {
  for (let at = 4; at < hash.length - 1; at += 7) {
    expect(await idOf(hash.slice(0, at))).toBe("link-damaged");
    expect(await idOf(hash.slice(0, at) + (hash[at] === "A" ? "B" : "A") + hash.slice(at + 1))).toBe("link-damaged");
  }
  expect(await idOf(hash.replace("v1", "v2"))).toBe("link-is-newer");
});

test.each([
  ["no files", { ...CAT, files: [] }],
  ["a file that is no text", { ...CAT, files: [{ name: "main.ts", text: 5 }] }],
  ["two files of one name", { ...CAT, files: [CAT.files[0], CAT.files[0]] }],
  ["a character too many", loneFile("", "ts", " ".repeat(LARGEST_WORK + 1), "1.4")],
  ["megabytes of nothing", { ...CAT, padding: " ".repeat(5_000_000) }],
  ["null", null],
])("a link with %s is refused", async (_, value) => {
  expect(await idOf(linkTo(value))).toBe("link-damaged");
});

test("each form that the commands write opens as the same program", () => {
  const folder = `${DATA}/stored-by-0.1.0`;
  const names = readdirSync(folder).filter((name) => name.startsWith("built"));
  expect(names).toHaveLength(4);
  for (const name of names) {
    const bytes = readFileSync(`${folder}/${name}`);
    const [{ files }] = readFiles([{ name, bytes }], "1.4").works;
    expect(readListing(Buffer.from(files[0].text), { file: name }).program).toEqual(
      readListing(bytes, { file: name }).program,
    );
  }
});

test("a text keeps its notes and its mistakes, and a file of several programs gives a draft for each", () => {
  const texts = (...files) => readFiles(files, "1.4").works.map(({ name, files }) => [name, files[0].text]);
  for (const text of ["// By Hanako\n10 ?1\n", '10 ?"漢"\n']) expect(texts(file("a.bas", text))).toEqual([["a", text]]);
  const images = ["10 ?1", "10 ?2"].map((text) =>
    writeListing(readListing(Buffer.from(text), { file: "" }).program, "image", firmwareOf("1.4")),
  );
  for (const several of [file("a.txt", "10 ?1\nNEW\n10 ?2\n"), file("a.img", Buffer.concat(images))]) {
    expect(texts(several)).toEqual([
      ["a 1", "10 ?1\n"],
      ["a 2", "10 ?2\n"],
    ]);
  }
  expect(() => texts(file("a.pdf", "%PDF-1.4"))).toThrow(/PDF/);
});

test("a program in slots opens as one text, from its listing or from its images", () => {
  const text = "' slot 0\nNEW\n10 LRUN1\n' slot 1\nNEW\n10 ?2\n";
  const parts = readDraftParts({ file: "", text, target: "1.4" }).map(({ slot, listing }) => ({ slot, ...listing }));
  for (const each of [file("a.bas", text), file("a.img", writeParts(parts, "image", firmwareOf("1.4")))])
    expect(readFiles([each], "1.4").works).toEqual([loneFile("a", "bas", text, "1.4")]);
});

test("TypeScript files that import each other open as one program", () => {
  const files = [
    file("cat.ts", "export const cat = 1;"),
    file("game.ts", 'import { cat } from "./cat";'),
    file("other.ts", ""),
  ];
  const names = readFiles(files, "1.4").works.map((work) => [work.name, ...work.files.map(({ name }) => name)]);
  expect(names).toEqual([
    ["game", "game.ts", "cat.ts"],
    ["other", "main.ts"],
  ]);
});
