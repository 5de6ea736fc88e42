import { describe, expect, test } from "vitest";
import { ALL_WORDS } from "../firmware/words.ts";
import { NODE_HOST } from "../source/compiler-host.ts";
import { applyEdits } from "./assistant.ts";
import { BASIC_ASSISTANT as basic, jumpTarget } from "./basic.ts";
import { rewrite } from "./rewrite.ts";
import { typeScriptAssistant } from "./typescript.ts";

/** `|` marks the cursor. */
const at = (file) => (marked, more) => [
  { file, text: marked.replace("|", ""), target: "1.4", ...more },
  marked.indexOf("|"),
];
const shown = ({ text }, { start, end }) => text.slice(start, end);
const labels = ({ options }) => options.map(({ label }) => label);

describe("TypeScript", () => {
  const assistant = typeScriptAssistant(NODE_HOST);
  const program = at("main.ts");
  const IMPORT = 'import { print } from "ichigo/board";\n';

  test.each([
    ["/** @slots 0 */\ncls();", '/** @slots 0 */\nimport { cls } from "ichigo/board";\ncls();'],
    [`${IMPORT}cls();`, 'import { print, cls } from "ichigo/board";\ncls();'],
    [
      'import {\r\n  print,\r\n} from "ichigo/board";\r\ncls();',
      'import {\r\n  print, cls\r\n} from "ichigo/board";\r\ncls();',
    ],
    [`\uFEFF/* 🍓 */ var a = 1;`, `\uFEFF/* 🍓 */ let a = 1;`],
  ])("the fix for %j leaves no finding", (text, fixed) => {
    const [draft] = program(text);
    const [{ fix }] = assistant.check(draft).findings;
    expect(applyEdits(text, fix.edits)).toBe(fixed);
    expect(assistant.check({ ...draft, text: fixed }).findings).toEqual([]);
  });

  test("the quick check finds what only the target refuses", () => {
    const [draft] = program('import { drawPoint } from "ichigo/board";\ndrawPoint(1, 2);', { target: "1.2" });
    expect(assistant.check(draft).findings.map(({ span }) => shown(draft, span))).toEqual(["drawPoint(1, 2)"]);
  });

  test("a build is plain data, with the size", () => {
    const report = assistant.build(program(`${IMPORT}print("HI");`)[0]);
    expect(structuredClone(report)).toEqual(report);
    expect(report).toMatchObject({ size: { bytes: 8, limit: 1024 }, program: { lines: [{ text: '?"HI' }] } });
  });

  test("a mistake in an imported file keeps its own place", () => {
    const [draft] = program('import "./a";', { read: (path) => (path === "a.ts" ? "\nvar a;" : undefined) });
    expect(assistant.check(draft).findings).toMatchObject([{ span: undefined, place: { file: "a.ts", line: 2 } }]);
  });

  test("completion offers what the board has, and imports it", () => {
    const [draft, offset] = program(`${IMPORT}const score = 1;\nlo|`);
    const found = assistant.complete(draft, offset);
    expect(shown(draft, found)).toBe("lo");
    expect(labels(found)).toEqual(expect.arrayContaining(["score", "print", "while", "Math"]));
    expect(labels(found).filter((label) => /^(try|async|var|console|globalThis)$/.test(label))).toEqual([]);
    const locate = found.options.find(({ label }) => label === "locate");
    expect(applyEdits(draft.text, locate.edits)).toContain("{ print, locate }");
    expect(locate.about.ja).toContain("カーソル");
    expect(found.options.find(({ label }) => label === "beep").signature).toBe(
      "beep(period?: number, frames?: number): void",
    );
    expect(structuredClone(found)).toEqual(found);
    const members = labels(assistant.complete(...program("[1].|")));
    expect(["push", "reduceRight", "cls"].map((name) => members.includes(name))).toEqual([true, false, false]);
    expect(labels(assistant.complete(...program("// lo|")))).toEqual([]);
  });

  test("hover help comes in each language apart", () => {
    expect(assistant.hover(...program('import { code } from "ichigo/board";\nco|de("A");'))).toMatchObject({
      signature: "code(text: string, index?: number): number",
      about: { en: expect.stringMatching(/^The board's code.*`ASC`\.$/), ja: expect.stringMatching(/^文字の/) },
    });
    expect(assistant.hover(...program('import { si|n } from "ichigo/board";')).about.en).toMatch(/firmware 1\.4/);
  });

  test("JavaScript's own methods have help too, which a user's method of the same name does not get", () => {
    const owners = ["[1]", '"A"', "Math", "Object", "Array", "new Map()", "new Set()", "new Uint8Array(1)"];
    const options = owners.flatMap((owner) => assistant.complete(...program(`${owner}.|`)).options);
    expect(options.filter(({ about }) => !about || about.ja === about.en).map(({ label }) => label)).toEqual([]);
    expect(assistant.hover(...program("[1].po|p();")).about.ja).toContain("取り出します");
    expect(assistant.hover(...program("({ pop() {} }).po|p();")).about).toBeUndefined();
  });

  test("a source that is too deep gets a finding and no help", () => {
    const [draft] = program("(".repeat(20_000));
    expect(assistant.check(draft).findings[0].message.id).toBe("nested-too-deeply");
    expect(assistant.complete(draft, 5).options).toEqual([]);
  });
});

describe("BASIC", () => {
  const listing = at("game.bas");
  const rewritten = (text, how) => applyEdits(text, rewrite(listing(text)[0], how).edits);

  test("findings stand at the right characters among prose, pictures and full-width letters", () => {
    const [draft] = listing('ゲームです\r\n\r\n１０ ？"🍓が"：ＧＯＴＯ　９９\r\n');
    const { findings, size, program } = basic.check(draft);
    expect(shown(draft, findings.find(({ severity }) => severity === "error").span)).toBe("９９");
    expect([size, program]).toEqual([{ bytes: 18, limit: 1024 }, undefined]);
  });

  test("a fix is offered unless the program may read its own text", () => {
    const fixes = (text) => basic.check(listing(text)[0]).findings.flatMap(({ fix }) => fix?.edits ?? []);
    const text = "> 10 FOR I=1 TO 3\n> 20 NEXT I\n";
    expect(applyEdits(text, fixes(text))).toBe("> 10 FOR I=1 TO 3\n> 20 NEXT\n");
    expect(fixes("10 FOR I=1 TO 3:NEXT I\n20 ?PEEK(#C20)")).toEqual([]);
  });

  test("every word is completed, with help, on some firmware", () => {
    const options = ["1.1", "1.6", "cake"].flatMap((target) => basic.complete(...listing("10 |", { target })).options);
    const helped = new Set(options.filter(({ about }) => about?.en && about.ja).map(({ label }) => label));
    expect(ALL_WORDS.filter((word) => /^[A-Z]/.test(word) && !helped.has(word))).toEqual([]);
  });

  test("completion starts inside a run of words, and keeps out of strings", () => {
    const [draft, offset] = listing("10 IFATHENpri|");
    expect(shown(draft, basic.complete(draft, offset))).toBe("pri");
    expect(labels(basic.complete(...listing('10 ?"A";"PR|')))).toEqual([]);
    expect(labels(basic.complete(...listing("10 |", { target: "1.2" })))).not.toContain("DRAW");
  });

  test("hover explains a word, also one that the target lacks, and a line's size", () => {
    const [draft, offset] = listing('10 ?"🍓":Ｌ|Ｃ1,2');
    expect(basic.hover(draft, offset)).toMatchObject({ signature: "LOCATE x, y", start: offset - 1, end: offset + 1 });
    expect(basic.hover(...listing("10 DR|AW 1,2", { target: "1.2" })).about.ja).toContain("1.4");
    expect(basic.hover(...listing("1|0 CLS")).about.en).toBe("This line takes 8 bytes.");
    expect(basic.hover(...listing('10 ?"C|LS"'))).toBeUndefined();
  });

  test("a jump leads to its line or label", () => {
    const targetOf = (marked) => jumpTarget(...listing(marked));
    expect(targetOf("メモ\n10 GOTO 2|0\n20 END")).toEqual({ start: 14, end: 16 });
    expect(targetOf("10 GOSUB @A|\n20 @A:RETURN")).toEqual({ start: 12, end: 14 });
    expect(targetOf("10 C|LS:GOTO 10")).toBeUndefined();
  });

  test("format and renumber keep the prose, the line ends and the spelling of text", () => {
    const text = '# あそびかた\r\n```\r\n1 ?"こんにちは":A=A+1:\'めも\r\n2 IFA<3GOTO1\r\n```\r\n';
    expect(rewritten(text, "renumber")).toBe(text.replace("1 ?", "10 ?").replace("2 IFA<3GOTO1", "20 IFA<3GOTO10"));
    expect(rewritten(text, "format")).toBe(
      '# あそびかた\r\n```\r\n1 ? "こんにちは": A = A + 1: \'めも\r\n2 IF A < 3 THEN GOTO 1\r\n```\r\n',
    );
  });

  test.each([
    ["1 INPUT A\n2 GOTO A", "cannot-renumber"],
    ["1 CLS\n2 ?1\n2 ?2\n3 END", "not-in-place"],
  ])("renumbering %j is refused", (text, id) => {
    expect(rewrite(listing(text)[0], "renumber")).toMatchObject({ edits: [], diagnostics: [{ message: { id } }] });
  });
});
