// Writes src/emulator/font/letters.ts from Galmuri Mono 7, whose full-width forms fill an 8x8 cell.
// Usage: npm pack galmuri && tar xzf galmuri-*.tgz && node scripts/make-font.js package/dist/GalmuriMono7.bdf
import { readFileSync, writeFileSync } from "node:fs";

const OUTPUT = new URL("../src/emulator/font/letters.ts", import.meta.url);
const ROWS_ABOVE_BASELINE = 7;
const GLYPHS_PER_LINE = 6;

if (process.argv.length !== 3) {
  console.error("Usage: node scripts/make-font.js GalmuriMono7.bdf");
  process.exit(2);
}
const font = readFileSync(process.argv[2], "utf8");

function bitmap(character) {
  const pattern = `ENCODING ${character.codePointAt(0)}\\s[^]*?BBX (.*)\\s+BITMAP([^]*?)ENDCHAR`;
  const [, box, data] = new RegExp(pattern).exec(font);
  const [, height, left, bottom] = box.split(" ").map(Number);
  const top = Math.max(0, Math.min(ROWS_ABOVE_BASELINE - bottom, 8) - height);
  const rows = Buffer.alloc(8);
  for (const [row, hex] of data.trim().split(/\s+/).entries()) {
    rows[top + row] = Number.parseInt(hex.slice(0, 2), 16) >> Math.max(0, left);
  }
  return rows.toString("hex");
}

function table(characters) {
  const lines = [];
  for (let first = 0; first < characters.length; first += GLYPHS_PER_LINE) {
    lines.push(
      characters
        .slice(first, first + GLYPHS_PER_LINE)
        .map(bitmap)
        .join(" "),
    );
  }
  return `\`\n${lines.join("\n")}\``;
}

const run = (first, count) => Array.from({ length: count }, (_, index) => String.fromCodePoint(first + index));
// Normalising widens the kana, but makes the two voicing marks into combining ones.
const kana = [...run(0xff61, 61).map((half) => half.normalize("NFKC")), "゛", "゜"];

writeFileSync(
  OUTPUT,
  `/*! Glyphs from Galmuri ${/FONT_VERSION "(.*)"/.exec(font)[1]}. ${/COPYRIGHT "(.*)"/.exec(font)[1]}.
 * Under the SIL Open Font License 1.1: see docs/font-license.txt. */
// Written by scripts/make-font.js. Each glyph is its eight rows in hex.

/** 21 to 7E. */
export const ASCII_GLYPHS = ${table(run(0xff01, 94))};

/** A0 to DF. */
export const KANA_GLYPHS = ${table(["￥", ...kana])};
`,
);
