import { describe, expect, it } from "vitest";
import { listedLine, programBytes } from "../basic/program.ts";
import { findFirmware } from "../firmware/firmware.ts";
import { format } from "./format.ts";
import { minify } from "./minify.ts";

const programOf = (text) => ({
  lines: text.split("\n").map((line) => ({ number: Number.parseInt(line, 10), text: line.replace(/^\d+ /, "") })),
  data: [],
});

const through =
  (rewrite) =>
  (text, { target = "1.4", ...options } = {}) => {
    const { program, diagnostics } = rewrite(programOf(text), { target: findFirmware(target), ...options });
    return [program.lines.map(listedLine).join("\n"), ...diagnostics.map(({ message }) => message.id)];
  };
const shrunk = through(minify);
const spaced = through(format);

/** Only the emulator sees where this address goes, and only with the right answer. */
const WALK_OFF_THE_SCREEN =
  "10 INPUT K:IF K <> 77 END\n20 A = #BF0:N = 0\n30 A = A+1:N = N+1:PRINT PEEK(A):IF N < 40 GOTO 30";

describe("minify", () => {
  it.each([
    ["LET A,#10 + (2*3)", "A=22"],
    ["IF A<>0 THEN PRINT (B+C)*(D)", "IFA?(B+C)*D"],
    ["IF A=0 THEN B=`11", "IF!AB=3"],
    ["IF A>=5 AND BTN(LEFT)=1 THEN CLS", "IFA>4&&BTN(28)CLS"],
    ["FOR I=0 TO 9 STEP 1:NEXT", "FORI=0TO9:NEXT"],
    ['PRINT "A";:PRINT CHR$(66);:PRINT ""', '?"AB'],
    ["?CHR$(34);CHR$(A)", "?CHR$(34,A)"],
    ["POKE #700,1:POKE #701,2", "POKE1792,1,2"],
    ["[0]=1:[1]=2:[2]=3", "LET[0],1,2,3"],
    ['IF K=ASC("A") THEN ?"X ', 'IFK=65?"X "'],
    ["IF U THEN P=1", "IFU:P=1"],
    ["A=#900+(Y+1)*32+X-1", "A=Y*32+X+2335"],
    ["IF X<0 OR X>31 THEN CLS", "IFX&-32CLS"],
    ["A=B*0+[1]*0+RND(2)*0", "A=RND(2)*0"],
    ["A=[B]*0+C/D*0", "A=[B]*0+C/D*0"],
    ["A=(B<<17)+(B<<1)", "A=B<<17+B*2"],
  ])("shortens %s to %s", (text, short) => expect(shrunk(`1 ${text}`)[0].replace(/^\d+ /, "")).toBe(short));

  it("answers a sum with many factors", () => {
    const terms = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter, index) => `${letter}*${2 * index + 2}`);
    expect(shrunk(`1 A = ${terms.join(" + ")}`)).toEqual([`1 A=${terms.join("+")}`]);
  });

  it("drops what follows SLEEP, from which a board wakes as at power-on", () => {
    expect(shrunk("10 SLEEP\n20 PRINT 1")).toEqual([expect.stringMatching(/^\d+ SLEEP$/), "dropped-lines"]);
  });

  it("retargets a jump to a comment, closes a string before joining, and drops dead lines", () => {
    const text = '10 ?"A:B\n20 GOSUB 90:GOSUB 90\n30 END\n40 ?"never"\n90 \'draw\n100 IF A ?A\n110 RETURN';
    expect(shrunk(text)).toEqual(['1 ?"A:B":GSB2:GSB2:END\n2 IFA?A\n3 RTN', "dropped-lines"]);
  });

  it("puts nothing before CONT, and nothing under an IF", () => {
    expect(shrunk("10 ?1\n20 IF !BTN() CONT\n30 ?2")[0]).toBe("10 ?1\n20 IF!BTN()CONT\n30 ?2");
  });

  it.each([
    ["10 A=A+1:IF A>3 GOTO 10\n20 GOTO 10", "1 A=A+1:CONT"],
    ["10 IF A GOTO 10 ELSE GOTO 10", "1 CONT"],
    ["10 IF A GOTO 30\n20 IF B GOTO 30\n25 ?1:GOTO 10\n30 ?1:GOTO 10", "1 ?1:CONT"],
    ["10 IF INKEY() GOTO 10\n20 GOTO 10", "1 IFINKEY()CONTELSECONT"],
    ["10 IF 1/A GOTO 10\n20 GOTO 10", "1 IF1/ACONTELSECONT"],
  ])("drops an IF that decides nothing, unless its test may act or fail: %j", (text, short) => {
    expect(shrunk(text)).toEqual([short]);
  });

  it("uses only the target's words", () => {
    expect(shrunk("10 GOSUB 20:GOSUB 20:END\n20 ?A AND B:RETURN", { target: "1.0" })[0]).toMatch(/GOSUB.*AND.*RETURN/s);
  });

  it("drops the title unless asked, and never @ARUN", () => {
    expect(shrunk("10 'GAME\n20 PRINT 1")[0]).toMatch(/^\d+ \?1$/);
    expect(shrunk("10 'GAME\n20 PRINT 1", { keepTitle: true })[0]).toMatch(/^\d+ 'GAME\n\d+ \?1$/);
    expect(shrunk("10 @ARUN:PRINT 1\n20 GOTO 10")[0]).toMatch(/^\d+ @ARUN/);
  });

  it("keeps every line when asked", () => {
    expect(shrunk("10 PRINT 1:END\n20 'entry\n30 PRINT 2", { keepLines: true })).toEqual(["10 ?1:END\n20 '\n30 ?2"]);
  });

  it.each([
    ["1 'XY\n2 PRINT PEEK(#C04)\n3 PRINT 1", "1 'XY\n2 ?PEEK(3076):?1", "kept-self-reading"],
    ['10 S = "AB"\n20 PRINT PEEK(S+1)\n30 PRINT S', '10 S = "AB"\n20 ?PEEK(S+1):?S', "kept-string-address"],
    ["10 GOTO 20 + K*10\n20 'a\n30 PRINT 1", "10 GOTO20+K*10\n20 '\n30 ?1", "kept-computed-jump"],
    ["10 PRINT 1\n20 PRINT LINE()", "10 ?1\n20 ?LINE()", "kept-line-numbers"],
    ["10 A = @B:GOTO 20\n20 @B:PRINT A", "10 A=@B:GOTO20\n20 @B:?A", "kept-line-numbers"],
    ["10 PRINT 1\n20 LRUN 1, 100", "10 ?1\n20 LRUN1,100", "kept-line-numbers"],
    ["10 LRUN 1\n100 PRINT 1", "10 LRUN1\n100 ?1", "kept-other-entry"],
    ["10 PRINT 1\n20 GOTO 1", "10 ?1\n20 GOTO1", "kept-missing-line"],
    ["10 PRINT 1\n20 PRIMT 2", "10 ?1\n20 PRIMT 2", "kept-faulty-line"],
  ])("holds back on %j", (text, ...expected) => expect(shrunk(text)).toEqual(expected));

  it("keeps a line that versions read differently", () => {
    const text = "10 IF A IF B PRINT 1 ELSE PRINT 2\n20 PRINT 3";
    expect(shrunk(text, { target: "1.1" })).toEqual([text.replace("PRINT 3", "?3"), "kept-ambiguous-line"]);
  });

  it.each([
    ["10 GOSUB 30:PRINT PEEK(A+I)\n20 END\n30 A = 12*256:RETURN", "kept-self-reading"],
    ["10 FOR I = 0 TO 4095:PRINT PEEK(I):NEXT", "kept-self-reading"],
    ["10 INPUT A:PRINT PEEK(A)", "kept-self-reading"],
    ["10 PRINT 1:POKE #C09, 50:GOTO 10", "kept-self-reading"],
    ["10 PRINT USR(#C20, 0)\n20 'machine code here", "kept-self-reading"],
    ['10 S = "AB\n20 PRINT PEEK(S)', "kept-string-address"],
    ["10 PRINT FREE()", "kept-listing-word"],
    ["10 'note\n20 LIST", "kept-listing-word"],
    ["10 A = #BF0\n20 A = A+1:PRINT PEEK(A):IF A < #C10 GOTO 20", "kept-self-reading"],
    ["10 FOR A = #BF0 TO #C10:PRINT PEEK(A):NEXT", "kept-self-reading"],
    ["10 PRINT PEEK(A):A = A+1:GOTO 10", "kept-self-reading"],
    [WALK_OFF_THE_SCREEN, "kept-differing-run"],
  ])("changes nothing in %j", (text, reason) => expect(shrunk(text)).toEqual([text, reason]));

  it("is not held back by the screen, the variables or the spare area", () => {
    const text = "10 Y=23:POKE #900+Y*32+X,1:Y=Y+1\n20 POKE #F00,PEEK(#8CC):IF BTN() GOTO 10";
    expect(shrunk(text)).toEqual([expect.not.stringContaining("#")]);
  });

  it("is not held back by a stack at the very start of RAM", () => {
    const text = "10 IF S S=S-1:PRINT PEEK(#700+S)\n20 IF BTN() POKE #700+S,1:S=S+1\n30 GOTO 10";
    expect(shrunk(text)).toEqual([expect.not.stringContaining("#")]);
  });

  it("keeps data in the spare area", () => {
    const data = [{ address: 0xf00, bytes: "\x01\x02" }];
    expect(minify({ ...programOf("10 PRINT PEEK(#F00)"), data }, { target: findFirmware("1.4") }).program.data).toEqual(
      data,
    );
  });

  it("brings a listing that is over budget within it", () => {
    const program = programOf(
      Array.from({ length: 60 }, (_, at) => `${at + 1} PRINT A + ${at} : REM count`).join("\n"),
    );
    expect(programBytes(program.lines)).toBeGreaterThan(1024);
    expect(programBytes(minify(program, { target: findFirmware("1.4") }).program.lines)).toBeLessThan(512);
  });

  it("leaves one line of a program that does nothing", () => {
    expect(shrunk("10 'only\n20 'notes")[0]).toMatch(/^\d+ '$/);
  });
});

describe("format", () => {
  it.each([
    ["FORI=ATOBSTEP-1:?I;:NEXT", "FOR I = A TO B STEP -1: ? I;: NEXT"],
    ['ifa=1andb<-c?"x y"elsegoto1', 'IF A = 1 AND B < -C THEN ? "x y" ELSE GOTO 1'],
    ["[I]=RND(3)*(A-1):'a  note", "[I] = RND(3) * (A - 1): 'a  note"],
  ])("spaces %s", (text, wide) => expect(spaced(`1 ${text}`)).toEqual([`1 ${wide}`]));

  it("leaves alone the lines that a program reads", () => {
    expect(spaced("1 A=1:'XY\n2 ?PEEK(#C08)")).toEqual(["1 A=1:'XY\n2 ? PEEK(#C08)", "kept-self-reading"]);
  });

  it("gives the original back when only the emulator sees it read itself", () => {
    expect(spaced(WALK_OFF_THE_SCREEN)).toEqual([WALK_OFF_THE_SCREEN, "kept-differing-run"]);
  });

  it("spaces a program that saves itself", () => expect(spaced("1 A=1:SAVE1")).toEqual(["1 A = 1: SAVE 1"]));

  it("keeps a line short enough to type, unless asked", () => {
    const text = `1 ${Array(32).fill("A=B+C").join(":")}`;
    expect(spaced(text)).toEqual([text, "kept-dense"]);
    expect(spaced(text, { wide: true })).toEqual([expect.stringContaining("A = B + C: A"), "for-reading-only"]);
  });
});

describe("format with renumber", () => {
  const renumbered = (text) => spaced(text, { renumber: true })[0];

  it.each([
    ['5 GOSUB 17\n6 END\n17 ?"HI":RETURN', '10 GOSUB 30\n20 END\n30 ? "HI": RETURN'],
    ["1 IFAGSB2ELSEGOTO1+2\n2 RTN\n3 END\n4 GOTO(2)", "10 IF A THEN GSB 20 ELSE GOTO 30\n20 RTN\n30 END\n40 GOTO 20"],
    [
      '1 ?"GOTO1":GOTO@A\n2 @A:STOP:GOTO@A+1\n3 GOTOLINE()',
      '10 ? "GOTO1": GOTO @A\n20 @A: STOP: GOTO 30\n30 GOTO LINE()',
    ],
    ['1 S="AB"\n2 ?PEEK(S):GOTO2', '10 S="AB"\n20 ? PEEK(S): GOTO 20'],
  ])("renumbers %j", (text, expected) => expect(renumbered(text)).toBe(expected));

  it.each([
    ["1 END\n2 GOTO 1+A", 2, "works out a line number"],
    ["1 ?1\n2 GOTO 10", 2, "no line to go to"],
    ["7 ?LINE()", 7, "as a value"],
    ["1 'AB\n2 ?PEEK(#C00)", 2, "reads or writes the listing"],
    ["1 LIST 1", 1, "reads or writes the listing"],
    ["1 LRUN 1\n100 ?1", 100, "LRUN"],
    ["1 ?1\n2 GOT 1", 2, "reads it alike"],
    ['1 GOTO2\n2 S="AB":?S', 2, "move the string"],
    [WALK_OFF_THE_SCREEN.replace("10 ", "5 "), undefined, "behaved differently"],
  ])("refuses %j", (text, line, reason) => {
    expect(() => renumbered(text)).toThrow(reason);
    expect(() => renumbered(text)).toThrow(expect.toSatisfy(({ diagnostics }) => diagnostics[0].basicLine === line));
  });
});
