// What users stored with an earlier release opens whole. The files were written by that release: never write them anew.
import { readdirSync, readFileSync } from "node:fs";
import { readListing } from "ichigo";
import { expect, test } from "vitest";
import { programOf } from "./serial/scenarios.ts";

const FOLDER = `${import.meta.dirname}/data/stored-by-0.1.0`;

const range = (from, to) => String.fromCharCode(...Array.from({ length: to - from }, (_, index) => from + index));
const stored = (...more) => ({
  ...programOf(
    "1 '50m RACE \xb6\xde\xd1",
    `10 ?"${range(0x80, 0xc0)}"`,
    `20 ?"${range(0xc0, 0x100)}"`,
    '30  ?"(#FF) <b> &amp; \\ \x01\x07";PEEK(#FFF)  ',
    "40 '\x80",
    ...more,
    "32767 END",
  ),
  data: [{ address: 0xffc, bytes: "\x1b\0\n\xff" }],
});

const FILES = [
  ["built.bas", "build", stored()],
  ["built.bin", "build", stored()],
  ["built-for-1.0.bin", "build --target 1.0", stored()],
  ["built.img", "build", stored()],
  ["board-20261225-093534.bas", "a backup", stored()],
  ["board-20261225-093538.img", "a backup that text cannot hold", stored("50 2\n")],
  ["001-hanako.bas", "the inbox", stored()],
];

test.each(FILES)("%s, from %s, opens whole", (file, _, program) => {
  expect(readListing(readFileSync(`${FOLDER}/${file}`), { file }).program).toEqual(program);
});

test("no sample is left out", () => {
  expect(readdirSync(FOLDER).sort()).toEqual(FILES.map(([file]) => file).sort());
});
