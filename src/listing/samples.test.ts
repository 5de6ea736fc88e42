import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { toImage } from "../basic/program.ts";
import { readListing } from "./read.ts";

const sample = (file) =>
  new Uint8Array(readFileSync(new URL(`../../firmware-tests/data/as-saved/${file}`, import.meta.url)));
const rows = new TextDecoder()
  .decode(sample("expected.tsv"))
  .trim()
  .split("\n")
  .slice(1)
  .map((row) => row.split("\t"));

const REMARKS = {
  "with-commands.txt": ["direct-command", "direct-command"],
  "out-of-order.bas": ["line-out-of-order", "line-out-of-order", "line-replaced", "line-deleted"],
  "latin1-stand-ins.txt": ["stand-in"],
  "kanji-person.txt": ["stand-in"],
};

test.each(rows.filter(([, expected]) => expected.endsWith(".img")))("%s stores the same as %s", (file, image) => {
  const { program, diagnostics } = readListing(sample(file), { file });
  expect(toImage(program)).toEqual(sample(image));
  expect(diagnostics.map(({ message }) => message.id)).toEqual(REMARKS[file] ?? []);
});

test.each([
  ["kanji-in-string.bas", "unknown-character", /得/, { line: 1, column: 6 }],
  ["two-programs.txt", "several-programs", /more than one program.*--program 1/, { line: 6 }],
  ["numbered-notes.txt", "numbered-notes", /start again.*notes.*--program 1/, { line: 5 }],
  ["empty.bas", "no-program", /no program/, undefined],
])("%s is refused", (file, id, words, place) => {
  expect.assertions(3);
  try {
    readListing(sample(file), { file });
  } catch ({ diagnostics: [first] }) {
    expect(first.message.id).toBe(id);
    expect(`${first.message.text.en} ${first.message.advice.en}`).toMatch(words);
    expect(first.place).toEqual(place && expect.objectContaining(place));
  }
});
