import { describe, expect, test } from "vitest";
import { listedLine, toImage } from "../basic/program.ts";
import { toBytes } from "../firmware/charset.ts";
import { readListing } from "./read.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const read = (input, options = {}) =>
  readListing(typeof input === "string" ? utf8(input) : input, { file: "f", ...options });
const ids = (diagnostics) => diagnostics.map(({ message }) => message.id);

/** The stored lines, then the ids of the remarks; or only the ids, when the file is refused. */
function outcome(input, options) {
  try {
    const { program, diagnostics } = read(input, options);
    return [program.lines.map(listedLine).join("\n"), ...ids(diagnostics)];
  } catch (error) {
    if (!error.diagnostics) throw error;
    return { refused: ids(error.diagnostics.filter(({ severity }) => severity === "error"))[0] };
  }
}

const cases = (rows) =>
  test.each(rows)("%s", (_, input, expected, options) => expect(outcome(input, options)).toEqual(expected));
const image = (...texts) => toImage({ lines: texts.map((text, index) => ({ number: index + 1, text })), data: [] });

describe("encodings", () => {
  cases([
    ["box lines are not Shift_JIS", toBytes('1 ?"\x98\x91\x91\x99"\n'), ['1 ?"\x98\x91\x91\x99"']],
    ["a graphic keeps the byte after it", toBytes('1 ?"\xe5A\xf9B"\n'), ['1 ?"\xe5A\xf9B"']],
    ["graphics beside Shift_JIS notes", toBytes('\'\x82\xa0\n1 ?"\xf9"\n'), ['1 ?"\xf9"']],
    [
      "full-width kana in Shift_JIS",
      toBytes('1 ?"\x83Q\x81[\x83\x80"\n'),
      ['1 ?"\xb9\xde\xb0\xd1"', "ambiguous-encoding"],
    ],
    ["kanji among Shift_JIS notes", toBytes('\'\x82\xa0\n1 ?"\x93\xbe\x93_"\n'), { refused: "unknown-character" }],
    ["what may be kanji", toBytes('1 ?"\x93\xbe\x93_"\n'), ['1 ?"\x93\xbe\x93_"', "ambiguous-encoding"]],
    ["--encoding settles it", toBytes('1 ?"\x93\xbe\x93_"\n'), ['1 ?"\x93\xbe\x93_"'], { encoding: "raw" }],
    ["kana that is valid UTF-8", toBytes('1 ?"\xd2\xb2"\n'), ['1 ?"\xd2\xb2"', "ambiguous-encoding"]],
    ["a stand-in that is valid kana", '1 ?"÷"', ['1 ?"\xf7"', "stand-in", "ambiguous-encoding"]],
    ["EUC-JP", toBytes('1 ?"\x8e\xb1\x8e\xb2"\n'), ['1 ?"\xb1\xb2"'], { encoding: "euc-jp" }],
    ["damaged UTF-8", Uint8Array.of(...utf8('1 ?"ｱｲ'), 0xef, 0x22), { refused: "bad-encoding" }],
    ["UTF-16 with no mark", toBytes("1\0 \0C\0L\0S\0\n\0"), ["1 CLS"]],
    ["UTF-16, big-endian", toBytes("\xfe\xff\x001\0?\0\n"), ["1 ?"]],
    ["UTF-16 cut short", toBytes("\xff\xfe1\0?\0\n"), { refused: "bad-encoding" }],
    ["padding", toBytes("1 CLS\x1a\x1a\0\0"), ["1 CLS"]],
    ["a NUL in text", toBytes("1 CLS\0\n2 END\n"), { refused: "damaged-image" }],
    ["UTF-32", toBytes("\xff\xfe\0\x001\0\0\0?\0\0\0"), { refused: "not-a-listing" }],
    ["a full-width space in Shift_JIS", toBytes("10\x81@CLS\n"), ["10 CLS", "ambiguous-encoding"]],
    ["Unicode's line separator", "1 CLS\u20282 END", ["1 CLS\n2 END"]],
    ["a word processor's file", "{\\rtf1\n10 CLS\\par\n}", { refused: "not-a-listing" }],
  ]);
});

describe("characters", () => {
  cases([
    ["U+3000 by where it stands", '1　?"　":\'　', ['1 ?"\x80":\' ']],
    ["U+3000 among blocks in a comment", "1 '▘　", ["1 '\x81\x80"]],
    ["half-voiced and small kana", '1 ?"パっヴ゛。"', ['1 ?"\xca\xdf\xaf\xb3\xde\xde\xa1"']],
    ["dashes and invisible characters", "\u200b1 A＝B−1–2\ufeff", ["1 A=B-1-2"]],
    ["the yen sign", '1 ?"¥"', ['1 ?"\xa0"', "ambiguous-character"]],
    ["a no-break space in a string", '1 ?"A\u00a0B"', ['1 ?"A B"', "ambiguous-character"]],
    ["a middle dot among kana", '1 ?"ア・イ"', ['1 ?"\xb1\x90\xb2"', "ambiguous-character"]],
    ["hex in brackets", '1 ?"(#F9)";CHR$(#F9)', ['1 ?"(#F9)";CHR$(#F9)', "hex-in-brackets"]],
    ["kanji in a comment", "1 '得点", { refused: "unknown-character" }],
    [
      "that comment trimmed",
      "1 '得点\n2 ?\"'\":REM 人数¥\n3 'ｱ",
      ["1 '\n2 ?\"'\":REM\n3 '\xb1", "comment-trimmed", "comment-trimmed"],
      { trimComments: true },
    ],
    ["kanji in a string is no comment", '1 ?"\'得"', { refused: "unknown-character" }, { trimComments: true }],
    [
      "hex as glyphs",
      '1 ?"(#F9)(#ff)";(#F9);"(#E0)":\'(#80)',
      ['1 ?"\xf9\xff";(#F9);"\xe0":\'\x80'],
      { hexGlyphs: true },
    ],
    ["ijbconv's signs", '1 ?"⬅️➡⬆⬇○●⒑🍥⚡✉█\u2003"', ['1 ?"\xe0\xe1\xe2\xe3\xe8\xe9\xea\xef\xf2\xf6\x8f\x80"']],
    ["ijbconv's kanji", '1 ?"皿爆缶段人威佐【佑】"', ['1 ?"\xf1\xf4\xf5\xf7\xf9\xfa\xfb\xfc\xfd\xfe"', "stand-in"]],
    ["a tab is two spaces", "1\tCLS\t", ["1  CLS  "]],
    ["spaces and case are stored", "001  cls \n2?", ["1  cls \n2 ?"]],
    ["spaces do not end a number", "1 0 CLS", ["10 CLS", "split-line-number"]],
    ["line 0", "0 CLS", { refused: "bad-line-number" }],
    ["line 65546", "65546 CLS", { refused: "bad-line-number" }],
  ]);
});

describe("text around the listing", () => {
  const link = (program) => `https://example.com/app/#${encodeURIComponent(program)}`;
  cases([
    ["a title that starts with a number", "15パズル\n10 CLS", ["10 CLS", "line-left-out"]],
    ["a date and steps", "2016/3/1\n10 CLS\n1. Press F5", ["10 CLS", "line-left-out", "line-left-out"]],
    ["a footer that starts with a number", "10 CLS\n\n2016 by me", ["10 CLS\n2016 by me", "doubtful-line"]],
    ["a title that the board would store", "3D MAZE\n10 CLS", ["3 D MAZE\n10 CLS", "doubtful-line"]],
    [
      "notes whose numbers rise",
      "1 CLS\n5 points\n9 wins",
      ["1 CLS\n5 points\n9 wins", "doubtful-line", "doubtful-line"],
    ],
    ["a mistyped last line", '1 CLS\n2 PRIMT"A"', ['1 CLS\n2 PRIMT"A"']],
    ["a heading on the first line's row", "Listing: 10 CLS\n20 END", ["20 END", "line-left-out"]],
    ["a line wrapped before a hex number", "10 POKE#700,1,\n#F,2", ["10 POKE#700,1,", "wrapped-line"]],
    ["a last line wrapped after THEN", "10 IF A THEN\nCLS", ["10 IF A THEN", "direct-command"]],
    ["numbers that a run printed", "10 ?10\n20 ?5\nRUN\n10\n5\nOK", ["10 ?10\n20 ?5", "direct-command"]],
    ["the answer to FILES", "FILES\n0 'A\n1 'B\nOK\nLIST\n10 CLS\nOK", ["10 CLS", "direct-command", "direct-command"]],
    ["a quoted listing", "She wrote:\n> ```\n> 10 CLS\n> 20 END\n> ```", ["10 CLS\n20 END"]],
    ["a link with bare quotes", 'https://example.com/#10%20?"ｱ":END', ['10 ?"\xb1":END']],
    ["a link that ends a sentence", `See ${link("10 ?1")}.`, ["10 ?1"]],
    ["a link in Japanese prose", `これ${link('10 ?"A"')}です`, ['10 ?"A"']],
    ["a link in Japanese brackets", `「${link('10 ?"A')}」です`, ['10 ?"A']],
    ["a link with a bare remainder sign", "https://example.com/#10%20?%22%EF%BD%B1%22;5%3", ['10 ?"\xb1";5%3']],
    ["two links side by side", `[a](${link("1 ?1")}),[b](${link("1 ?2")})`, { refused: "several-programs" }],
    ["a wrapped line", '10 ?"HELLO\nWORLD"\n20 END', ['10 ?"HELLO\n20 END', "wrapped-line"]],
    ["a line wrapped at a statement", "10 CLS:\nRUN\n20 END", ["10 CLS:\n20 END", "direct-command"]],
    ["a line behind a stray mark", ">10 CLS\n20 END", ["20 END", "line-left-out"]],
    ["a line outside the fence", "```\n10 CLS\n```\n20 END", ["10 CLS", "line-left-out"]],
    ["a fence of output", "~~~\n10 CLS\n~~~\n```\n1 2 3\n```", ["10 CLS"]],
    ["two fences that carry on", "```\n1 CLS\n```\n```\n2 END\n```", ["1 CLS\n2 END", "blocks-joined"]],
    ["a link", link('10 ?"ｱ"\n20 END'), ['10 ?"\xb1"\n20 END']],
    ["a Markdown link", `[Run](${link("10 ?RND(6)")}).`, ["10 ?RND(6)"]],
    ["a link beside its listing", `${link("10 CLS")}\n\n10 CLS`, ["10 CLS"]],
    ["an anchor", "https://example.com/#1st-steps", { refused: "no-program" }],
    ["a title with a unit", "50m race\n\n10 CLT", ["10 CLT", "line-left-out"]],
    ["a title with a high number", "2048 GAME (V2)\n10 CLT", ["10 CLT", "line-left-out"]],
    ["a title with a low number", "5 times table\n\n10 CLT", ["10 CLT", "line-left-out"]],
    ["a title in capitals", "3D MAZE\n\n10 CLT", ["10 CLT", "line-left-out"]],
    ["a mistyped first line", "5 PRNT A\n\n10 CLT", ["5 PRNT A\n10 CLT", "doubtful-line"]],
    ["a web page", "<html><body><pre>10 IF A&lt;1 END\n20 END</pre>", ["10 IF A<1 END\n20 END"]],
    ["coloured code", '<pre><code><span class="n">10</span> <b>CLS</b></code></pre><p>1 hour</p>', ["10 CLS"]],
    ["breaks", "<div class=ij>10&nbsp;CLS<br>\n20 END<br/>30 ?1</div>", ["10 CLS\n20 END\n30 ?1"]],
    ["a paragraph a line", "<p>10 CLS</p><p>20 PRNT</p><p>30 END</p>", ["10 CLS\n20 PRNT\n30 END"]],
    ["bare signs", '<pre>10 IF A<B OR C>1 PLAY"<B>":?A&B;</pre>', ['10 IF A<B OR C>1 PLAY"<B>":?A&B;']],
    ["a script", '<html><script>show(function(){/*\n10 ?"&lt;<br>"\n*/})</script>', ['10 ?"&lt;<br>"']],
    ["a template string", "<html><script>show(`10 ?\\`11\n20 END`)</script>", ["10 ?`11\n20 END"]],
    [
      "a lesson",
      "<div class=ichigojam>10 CLS</div>3回やろう<p class=ij>20 END</p>",
      ["10 CLS\n20 END", "blocks-joined"],
    ],
    ["what a page hides", "<html><title>5 END</title><!--\n7 END\n--><textarea>10 CLS</textarea>", ["10 CLS"]],
    ["two programs on a page", "<pre>10 ?1</pre><pre>10 ?2</pre>", { refused: "several-programs" }],
    ["a page without a program", "<html><p>Hello</p>", { refused: "no-program" }],
    ["a program that prints a web page", '10 ?"<pre><br>', ['10 ?"<pre><br>']],
  ]);
});

describe("several programs", () => {
  const two = "10 ?1\n20 END\n10 ?2\n20 RUN";
  cases([
    ["back to back", two, { refused: "several-programs" }],
    ["the second", two, ["10 ?2\n20 RUN"], { program: 2 }],
    ["a third", two, { refused: "no-such-program" }, { program: 3 }],
    ["all", two, ["10 ?2\n20 RUN", "line-replaced", "line-replaced"], { program: "all" }],
    ["parted by NEW", "1 ?1\nNEW\n2 ?2", { refused: "several-programs" }],
    ["parted by NEW with a note", "1 ?1\nNEW 'next\n2 ?2", { refused: "several-programs" }],
    ["parted by a blank line", "1 ?1\n\n1 ?2", { refused: "several-programs" }],
    ["in two fences", "```\n5 ?1\n```\n```\n1 ?2\n```", { refused: "several-programs" }],
    ["notes first", "1 draws it\n2 stops it\n\n1 ?1\n2 END", { refused: "numbered-notes" }],
    ["picked from among notes", "1 ?1\n1行目 表示する", ["1 ?1"], { program: 1 }],
    ["a correction", "1 ?1\n2 ?2\n\n2 ?3", ["1 ?1\n2 ?3", "line-replaced"]],
    ["a log that lists it again", "1 ?1\n2 END\nLIST\n1 ?1\n2 END\nOK", ["1 ?1\n2 END", "direct-command"]],
  ]);

  test("each keeps its own data", () => {
    const file = "1 ?1\nPOKE#F00,1\nNEW\nPOKE#F00,2\n1 ?2";
    expect([1, 2].map((program) => read(file, { program }).program.data[0].bytes)).toEqual(["\x01", "\x02"]);
  });
});

describe("images", () => {
  const slots = Uint8Array.of(...image("CLS"), ...new Uint8Array(1024).fill(0xff), ...image("END"));
  cases([
    ["cut short", image("CLS:CLV:").subarray(0, 10), { refused: "damaged-image" }],
    ["empty", new Uint8Array(1024), { refused: "no-program" }],
    ["several slots", slots, { refused: "several-slots" }],
    ["one of several slots", slots, ["1 END"], { program: 2 }],
    ["text named as an image", "10 CLS", { refused: "damaged-image" }, { encoding: "image" }],
  ]);
});

test("direct POKEs into the program area become data, and other commands are kept apart", () => {
  const { program, diagnostics } = read("1 CLS\nPOKE#F00,1,-1:POKE#F00+2,`11\nPOKE#700,1\nPOKE#F10,A\nSAVE0");
  expect(program.data).toEqual([{ address: 0xf00, bytes: "\x01\xff\x03" }]);
  expect(diagnostics.map(({ place }) => place.lineText)).toEqual(["POKE#700,1", "POKE#F10,A", "SAVE0"]);
  expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning", "warning", "note"]);
});

test("data on the lines, or on the zero that ends them, draws a warning", () => {
  const warned = (address) => ids(read(`1 CLS\nPOKE${address},1`).diagnostics);
  expect(["#C07", "#C09", "#C0A"].map(warned)).toEqual([["data-overlaps-program"], ["data-overlaps-program"], []]);
});

test("a span of the stored text leads back to the file", () => {
  const listing = read('\'note\n  １０ ?"ガ🍓":X');
  expect(listing.placeOf(10, { start: 7, end: 8 })).toMatchObject({ line: 2, column: 13, length: 1 });
  expect(listing.placeOf(10)).toMatchObject({ line: 2, column: 3, length: 2 });
  expect(read(image("\xff:X")).placeOf(1, { start: 2, end: 3 })).toMatchObject({ column: 6, lineText: "1 🍓:X" });
});

test("a flood of one remark is counted, not listed", () => {
  expect(ids(read(`1 CLS\n${"SAVE0\n".repeat(500)}`).diagnostics).slice(19)).toEqual([
    "direct-command",
    "too-many-remarks",
  ]);
});
