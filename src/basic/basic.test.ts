import { describe, expect, it } from "vitest";
import { findFirmware } from "../firmware/firmware.ts";
import { parseLine } from "./parser.ts";
import { printLine } from "./printer.ts";
import { fromImage, lineCost, programBytes, toImage } from "./program.ts";

const read = (text, target = "1.4") => parseLine(text, findFirmware(target));
const isReadable = (text, target) => read(text, target).statements.every(({ kind }) => kind !== "unreadable");
const reprint = (text, target = "1.4") => printLine(read(text).statements, findFirmware(target))?.text;

describe("the parser", () => {
  it.each([
    ["IF0=LC=6", true],
    ["IF[0]=LC=6", false],
    ["IFIF=3", false],
    ["IF U P", true],
    ["IF A THEN 100", false],
    ["NEXT I", false],
    ["A==1", false],
    ["A=1'note", false],
    ["A=1:'note", true],
    ['?"open', true],
    ["IF A=#21LC0,0", false],
    ["IFA DRAW1,2ELSE?1", false],
    ["IFA DRAW1,2:ELSE?1", true],
    ["DRAW1,2)", true],
    ["IFA FILES ELSE?1", false],
    ["RESET 1", true],
  ])("reads %s: %s", (text, readable) => expect(isReadable(text)).toBe(readable));

  it("joins digits across spaces, and drops a hex digit before L", () => {
    expect(read("?1 2").statements[0].items[0].value.value).toBe(12);
    expect(read("IF A=#21 LC 0,0").statements[0].condition.right.value).toBe(2);
    expect(read("IF A=#21 LC 0,0", "1.2").statements[0].condition.right.value).toBe(0x21);
  });

  it("knows each firmware's words and forms", () => {
    expect([isReadable("GSB10", "1.0"), isReadable("GSB10", "1.1")]).toEqual([false, true]);
    expect([isReadable("LC5", "1.3"), isReadable("LC5", "1.4")]).toEqual([false, true]);
    expect([isReadable('A="X"', "1.1"), isReadable('A=ASC("X")', "1.1")]).toEqual([false, true]);
  });

  it("pairs IF with ELSE by version", () => {
    expect([...read("IFAIFB?1ELSE?2", "1.1").elseOf.keys()]).toEqual([0, 1]);
    expect([...read("IFAIFB?1ELSE?2", "1.2").elseOf.keys()]).toEqual([1]);
  });
});

describe("the printer", () => {
  it.each([
    ['PRINT "A" : GOSUB 10 : PRINT "B"', "1.4", '?"A":GSB10:?"B'],
    ["GSB10:RTN", "1.0", "GOSUB10:RETURN"],
    ['?"A "', "1.4", '?"A "'],
    ["IF U THEN P=1", "1.4", "IFU:P=1"],
    ["IF A THEN B=1 ELSE B=2", "1.4", "IFAB=1ELSEB=2"],
    ["A=F||B", "1.2", "A=F*1ORB"],
    ["A=B&&C", "1.2", "A=BANDC"],
    ["IF A THEN B=#8000:ELSE B=0", "1.2", "IFAB=#8000:ELSEB=0"],
    ["IFA DRAW1,2:ELSE LIST", "1.4", "IFADRAW1,2:ELSELIST"],
    ["IFB FILES:ELSE?", "1.4", "IFBFILES:ELSE?"],
    ["LET[0],1,2", "1.0", "LET[0],1,2"],
    ["COPY1,2,3", "1.1", undefined],
  ])("prints %s for %s as %s", (text, target, printed) => expect(reprint(text, target)).toBe(printed));
});

describe("the stored form", () => {
  it("costs four bytes and the text rounded up to even", () => {
    expect([1, 2, 3].map(lineCost)).toEqual([6, 6, 8]);
  });

  it("survives a round trip with its spare data", () => {
    const program = { lines: [{ number: 300, text: "?12" }], data: [{ address: 0xf00, bytes: "\x01\x00\xff" }] };
    expect([...toImage(program).subarray(0, programBytes(program.lines))]).toEqual([44, 1, 4, 63, 49, 50, 0, 0]);
    expect(fromImage(toImage(program))).toEqual(program);
  });

  it("does not take text for an image", () => {
    expect(fromImage(new TextEncoder().encode("10 PRINT 1\n"))).toBeUndefined();
  });
});
