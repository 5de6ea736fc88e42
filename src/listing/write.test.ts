import fc from "fast-check";
import { expect, test } from "vitest";
import { toImage } from "../basic/program.ts";
import { fromBytes, isTypable } from "../firmware/charset.ts";
import { firmwareOf } from "../firmware/firmware.ts";
import { readListing } from "./read.ts";
import { writeListing } from "./write.ts";

const program = (...texts) => ({ lines: texts.map((text, index) => ({ number: index + 1, text })), data: [] });

/** Bytes, and the runs of them that pass for another encoding or change how a line is read. */
function programs(allowed) {
  const traps = [
    '"',
    "'",
    "REM",
    " ",
    "\x80",
    "\xa0",
    "\xc3\xb7",
    "\xc2\xa5",
    "\xef\xbd\xb1",
    "\x83Q\x83\x80",
    "\x8e\xb1",
    "```",
  ];
  const piece = fc.oneof(
    fc.constantFrom(...traps),
    fc
      .nat(255)
      .filter(allowed)
      .map((byte) => fromBytes([byte])),
  );
  const text = fc.string({ unit: piece, minLength: 1, maxLength: 6 }).filter((each) => !/^ *\d/.test(each));
  const data = fc
    .uint8Array({ maxLength: 60 })
    .map((bytes) => (bytes.length ? [{ address: 0xf00, bytes: fromBytes(bytes) }] : []));
  return fc
    .tuple(fc.array(text, { minLength: 1, maxLength: 3 }), data)
    .map(([texts, data]) => ({ ...program(...texts), data }));
}

test.each([
  ["bas", "1.4", () => true],
  ["bin", "1.0", (byte) => isTypable(byte, firmwareOf("1.0"))],
  ["bin", "1.4", (byte) => isTypable(byte, firmwareOf("1.4"))],
  ["image", "1.4", (byte) => byte !== 0],
])("%s for %s reads back byte for byte", (format, series, allowed) => {
  const property = fc.property(programs(allowed), (written) => {
    const { program: read } = readListing(writeListing(written, format, firmwareOf(series)), { file: "f" });
    expect(read.lines).toEqual(written.lines);
    expect(fromBytes(toImage(read))).toBe(fromBytes(toImage(written)));
  });
  fc.assert(property, { seed: 1, numRuns: 400, examples: allowed(0x7f) ? [[program("\x7f")]] : [] });
});

test("a bin clears the screen in a way that its firmware has", () => {
  const keys = (series) => fromBytes(writeListing(program("?1"), "bin", firmwareOf(series)));
  expect(keys("1.0")).toBe("CLS\nNEW\n1 ?1\n");
  expect(keys("1.1")).toBe("\x13\x0cNEW\n1 ?1\n");
});

test.each([
  ["bin", program('?"\x1c"'), /byte #1C, character 3/],
  ["bas", program(" 5"), /byte #35, character 2/],
  ["image", program("'\0"), /byte #00, character 2/],
  ["image", program("'".repeat(255)), /255 characters/],
  ["image", program(...Array(6).fill("'".repeat(168))), /1032 bytes, 8 more/],
])("%s refuses what it cannot hold", (format, refused, words) => {
  expect(() => writeListing(refused, format, firmwareOf("1.4"))).toThrow(words);
});
