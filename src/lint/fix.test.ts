import { expect, test } from "vitest";
import { toImage } from "../basic/program.ts";
import { fromBytes, toBytes } from "../firmware/charset.ts";
import { findFirmware } from "../firmware/firmware.ts";
import { fixFile } from "./fix.ts";

/** The new file, a byte a character; or the ids that say why there is none. */
function fixed(file, target = "1.4", options = {}) {
  const original = typeof file === "string" ? toBytes(file) : file;
  const { bytes, diagnostics } = fixFile(original, {
    file: "f",
    targets: [findFirmware(target)],
    disabled: [],
    ...options,
  });
  return bytes ? fromBytes(bytes) : diagnostics.map(({ message }) => message.id);
}

test.each([
  ["1 A=0x7F+&HFF+0b101", "1 A=#7F+#FF+`101"],
  ['1 IF INKEY$="Q" OR BTN THEN 1', '1 IF INKEY()=ASC("Q") OR BTN() THEN GOTO 1'],
  ['1 K=INKEY():IF K="" CONT', "1 K=INKEY():IF K=0 CONT"],
  ['1 INPUT "N";A:IF A=>1 ?CHR(A) \'show', '1 INPUT "N",A:IF A>=1 ?CHR$(A) :\'show'],
  ["1 FORI=0TO1:FORJ=0TO1\n2 next J,I", "1 FORI=0TO1:FORJ=0TO1\n2 next:next"],
  ["1 IF A=0x21 AND B=0x21 LC 0,0", "1 IF A=#21 AND B=#21:LC 0,0"],
  ["1 BPS 115200:BPS 57600:BPS 230400", "1 BPS 0:BPS -1:BPS -2304"],
  ["1 GSB2:END\n2 RTN", "1 GOSUB2:END\n2 RETURN", "1.0"],
])("mends %j", (before, after, target) => expect(fixed(before, target)).toBe(after));

test.each([
  ["a fraction", "1 A=3.3"],
  ["a line that would still be faulty", "1 A=0x7F+3.3"],
  ["a number that would swallow a letter", "1 IF A=0x1 B=2"],
  ["a line that may be data", "1 END\n2 A=0x7F"],
  ["the NEXT of an outer loop", "1 FORI=0TO1:FORJ=0TO1:NEXT I"],
  ["a string that may be compared with a string", '1 INPUT A:IF A="Y" END'],
  ["a speed with no code on the target", "1 BPS 57600", "1.0"],
])("leaves %s", (_, file, target) => expect(fixed(file, target)).toEqual([]));

const encoded = (encoding) => (text) => Buffer.from(text, encoding).toString("latin1");
const page = (number) => `\ufeff'得点 0x7F\r\n\r\n  １０ ?"ガ🍓";${number}\r20 ?${number}\n`;

test.each([
  ["UTF-8", (number) => encoded("utf8")(page(number))],
  ["UTF-16", (number) => encoded("utf16le")(page(number))],
  ["big-endian UTF-16", (number) => Buffer.from(page(number), "utf16le").swap16().toString("latin1")],
  ["Shift_JIS", (number) => `'\x82\xa0\r\n10 ?"\x83Q\x81[\xb1";${number}\r\n\x1a`],
  ["the board's bytes", (number) => `10 ?"\xf9\xe0\x91";${number}\n`],
  ["a quotation", (number) => `She wrote:\n> 10 ?${number}\n`],
  ["a web page", (number) => `<pre>10 ?${number}</pre>`],
])("keeps every other byte of %s", (_, file) => expect(fixed(file("0x7F"))).toBe(file("#7F")));

test.each([
  ["fix-moves-text", "1 ?PEEK(0xC20)\n2 'DATA"],
  ["fix-does-not-fit", `1 IF A THEN 1:'${"x".repeat(183)}`],
  ["fix-does-not-fit", "1 IF A THEN 1\nPOKE#C12,1"],
  ["fix-not-in-place", "https://example.com/#10%20A=0x7F"],
  ["fix-not-in-place", toImage({ lines: [{ number: 1, text: "A=0x7F" }], data: [] })],
])("changes nothing, with %s", (id, file) => expect(fixed(file)).toEqual([id]));

test("leaves what a disabled rule would mend", () => {
  expect(fixed("1 BPS 115200", "1.4", { disabled: ["number-wraps"] })).toEqual([]);
});
