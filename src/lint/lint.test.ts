import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { findFirmware } from "../firmware/firmware.ts";
import { lint, lintParts } from "./lint.ts";
import { RULE_IDS } from "./rules.ts";

/** Lines are given with `\n` between, and numbered 10, 20, 30. */
const programOf = (text) => ({
  lines: text.split("\n").map((line, index) => ({ number: index * 10 + 10, text: line })),
  data: [],
});
const report = (text, target = "1.4", options = {}) =>
  lint(programOf(text), { target: findFirmware(target), ...options });
const found = (text, target) =>
  report(text, target).diagnostics.map((d) => `${d.severity} ${d.message.id} ${d.basicLine}`);
const nested = (depth) =>
  [...Array.from({ length: depth }, (_, at) => `GOSUB${at * 10 + 20}:${at ? "RETURN" : "END"}`), "RETURN"].join("\n");

const warns = (rule, ...texts) => texts.map((text) => [text, "1.4", `warning ${rule} 10`]);

/** A part for each text, in slots 0, 1, 2. */
const reportParts = (...texts) => {
  const parts = texts.map((text, slot) => ({ slot, program: programOf(text) }));
  return lintParts({ program: parts[0].program, parts }, { target: findFirmware("1.4") });
};

/** The parts, then each finding with its slot and line. */
const ACROSS_PARTS = [
  [["LRUN 1,20", "END\n?1"]],
  [["LRUN 1,25", "END"], "error missing-line 0:10"],
  [["LRUN FILE()+1,25", "END"], "error missing-line 0:10"],
  [["SAVE 2:LRUN FILE()+1,25", "END"]],
  [["LRUN 1,-1", "END"], "error missing-line 0:10"],
  [["LRUN 2,25", "END\n?1"]],
  [["LRUN 1\n?1", "END\n?1"], "warning unreachable-line 0:20", "warning unreachable-line 1:20"],
  [["LRUN 1,20\n?1/0", "END\nLRUN 0,20"], "error divide-by-zero 0:20"],
  [["LRUN 1,20", "RETURN\nGOSUB 10"]],
  [["A=1:B=20:LRUN A,B\n?1", "RETURN\nGOSUB 10:LRUN 0,B"]],
  [["N=200:LRUN 1\nFOR I=0 TO N:[I]=0:NEXT", "N=9:LRUN 0,20"]],
  [["K=INKEY():LRUN 1", 'IF K="Y" END'], "warning string-compared 1:10"],
  [["UART 1:LRUN 1", 'CLS:?"MJ GET a"']],
  [["LRUN 1", 'CLS:?"MJ GET a"'], "warning screen-codes-before-command 1:10"],
  [["GOSUB 20:END\nLRUN 1", "RETURN"], "error unmatched-return 1:10"],
  [["GOSUB 20:END\nIF A LRUN 1\nIF B GOTO 30\nRETURN", "LRUN 0,30"], "error unmatched-return 0:40"],
  [["FOR I=0 TO 3:IF A LRUN 1\nIF B GOTO 20\nNEXT", "LRUN 0,20"], "error unmatched-next 0:30"],
  [["GOSUB 20:END\nIF A LRUN 1\nRETURN", "LRUN 0"]],
  [['S="HI":LRUN 1', "?STR$(S)"], "warning string-across-lrun 1:10"],
  [['LET[0],1,"HI":LRUN 1', "[1]=[1]+1:LRUN 2", "?PEEK([1]+I)"], "warning string-across-lrun 2:10"],
  [['S="HI":LRUN 1', 'S="HO":?STR$(S)']],
  [['S=ASC("H"):LRUN 1', "?PEEK(S)"]],
  [['S="HI":LRUN 1\n?STR$(S)', "LRUN 0,20"]],
  [['PLAY "CDE":IF A LRUN 1', "END"], "warning tune-across-lrun 0:10"],
  [['M="$CDE":PLAY M:WAIT 60:LRUN 1', "END"], "warning tune-across-lrun 0:10"],
  [['PLAY "CDE"\nIF SOUND() CONT\nLRUN 1', "END"]],
  [['PLAY "$CDE":WAIT 60:PLAY:LRUN 1', "END"]],
];

describe("the parts of a program", () => {
  it.each(ACROSS_PARTS)("%j", (texts, ...expected) => {
    const findings = reportParts(...texts).flatMap(({ diagnostics }, slot) =>
      diagnostics.map((d) => `${d.severity} ${d.message.id} ${slot}:${d.basicLine}`),
    );
    expect(findings).toEqual(expected);
  });

  it("names the LRUN that emptied the stack", () => {
    const [{ message }] = reportParts("GOSUB 20:END\nLRUN 1", "RETURN")[1].diagnostics;
    expect(message.advice.en).toMatch(/^The LRUN in line 20 of slot 0 forgets/);
  });
});

const MISTAKES = [
  [Array(11).fill("'".padEnd(98, "x")).join("\n"), "1.4", "error out-of-memory 110"],
  ["'".padEnd(198, "x"), "1.4", "error line-too-long 10"],
  ["'".padEnd(126, "x"), "1.0", "warning line-too-long 10"],
  ['?"\x1b"', "1.4", "error untypable-byte 10"],
  ["?ABS([(A+1)*2])", "1.2", "warning bracket-depth 10"],
  ["[102]=1", "1.4", "error index-out-of-range 10"],
  ["?[-1]", "1.4", "error index-out-of-range 10"],
  ["LET[100],1,2,3", "1.4", "error index-out-of-range 10"],
  [nested(11), "1.1", "error gosub-depth 110"],
  [
    "FORA=0TO1:FORB=0TO1:FORC=0TO1:GOSUB20:NEXT:NEXT:NEXT:END\nFORD=0TO1:FORE=0TO1:NEXT:NEXT:RETURN",
    "1.0",
    "error for-depth 20",
  ],
  ["PRIMT 1", "1.4", "error syntax-error 10"],
  ["A=1 'note", "1.4", "error syntax-error 10"],
  ["END\nDATA 1,2", "1.4", "warning syntax-error 20", "warning unreachable-line 20"],
  ["IF A=1) GOTO 30\nEND\n?(", "1.4", "error syntax-error 10", "error syntax-error 30"],
  ["IF A THEN 30\nEND\n?1", "1.4", "error then-line-number 10"],
  ["FOR I=0 TO 3:NEXT I", "1.4", "error next-variable 10"],
  ["GSB20:END\nRTN", "1.0", "error missing-word 10", "error missing-word 20"],
  ["GOTO@A\n@A", "1.1", "error missing-word 10", "error missing-word 20"],
  ["?LANG()", "1.4", "error missing-word 10"],
  ["LC 5", "1.3", "error missing-form 10"],
  ['S="AB"', "1.1", "error missing-form 10"],
  ["V=VER():IF V>14000 DRAW 1,1", "1.2", "warning missing-word 10"],
  ["IF A&&B ?1", "1.2", "note unconfirmed-word 10"],
  ["GOTO 15\n?1", "1.4", "error missing-line 10"],
  ["GOSUB @a:END\n@A:RETURN", "1.4", "error missing-label 10", "warning unreachable-line 20"],
  ["FOR I=9 TO 0:NEXT", "1.4", "error backwards-for 10"],
  ["FOR I=0 TO 9 STEP -1:NEXT", "1.4", "error backwards-for 10"],
  ["?A%0", "1.4", "error divide-by-zero 10"],
  ["GOSUB 30\nIF A ?1\nRETURN", "1.4", "error unmatched-return 30"],
  ["IF A RETURN", "1.4", "error unmatched-return 10"],
  ["GOSUB 30\nIF A GOTO 10\nRETURN", "1.4", "warning unmatched-return 30"],
  ["FORI=0TO1:GOSUB20:I=0:NEXT\nRETURN", "1.4", "warning unmatched-return 20"],
  ["FORI=0TO1:NEXT:NEXT", "1.4", "error unmatched-next 10"],
  ["IF A FORI=0TO1\nNEXT", "1.4", "warning unmatched-next 20"],
  ["FORI=0TO9:IF BTN() GOTO 10\nNEXT", "1.4", "warning for-leak 10"],
  ["GOSUB 20:GOTO 10\nFORI=0TO9:IF BTN() RETURN\nNEXT:RETURN", "1.4", "warning for-leak 20"],
  ["GOSUB 10", "1.4", "error unbounded-recursion 10"],
  ["GOSUB 20:GOTO 10\nIF BTN() GOTO 10\nRETURN", "1.4", "warning unbounded-recursion 10"],
  ["GOTO 10\n?1\n'note\n?2", "1.4", "warning unreachable-line 20"],
  ["IF A ?1\nELSE ?2", "1.4", "warning unreachable-statement 20"],
  ["IF A=#10 B=1", "1.4", "warning hex-swallows-letter 10"],
  ["IFA=#10B=1", "1.4", "warning hex-swallows-letter 10"],
  ["IFA=#10BEEP", "1.4", "warning hex-swallows-letter 10", "error syntax-error 10"],
  ["IF A=#21 LC 0,0", "1.4", "warning hex-loses-digit 10"],
  ["IFA=#21LC0,0", "1.4", "warning hex-loses-digit 10", "error syntax-error 10"],
  ["IF U P=1", "1.4", "warning fused-keyword 10"],
  ["A=F OR B", "1.4", "error syntax-error 10", "warning fused-keyword 10"],
  ["IF[0]=LC=6", "1.4", "error syntax-error 10", "warning fused-keyword 10"],
  ["LC 1 2", "1.4", "warning joined-digits 10"],
  ["@A:GOTO@AB\n@AB", "1.4", "warning label-prefix 10", "error syntax-error 10"],
  ["IF A IF B ?1 ELSE ?2", "1.1", "warning ambiguous-else 10"],
  ...warns(
    "index-out-of-range",
    "FOR I=1 TO 120:[I]=I:NEXT",
    "FORI=9TO0STEP-1:?[I-1]:NEXT",
    "N=11:FORY=0TON:FORX=0TO9:?[Y*10+X]:NEXT:NEXT",
  ),
  ...warns(
    "number-wraps",
    "BPS 115200",
    "WAIT 60*60*10",
    "IF S>50000 ?1",
    "WAIT#8CA0",
    "?RND(200*200)",
    "A=#10000",
    "A=-40000+B",
    "A=B&70000",
  ),
  ...warns(
    "bad-argument",
    "OUT 12,1",
    "PWM 1,150",
    "?ANA(3)",
    "OUT 10,-2",
    "SAVE 300",
    "LRUN 4",
    "?BTN(65)",
    "SCROLL 4",
  ),
  ["?ANA(3)", "1.5", "note board-differs 10"],
  ["?PEEK(#C04)", "cake", "warning other-memory-map 10"],
  ["VIDEO 3", "1.1", "warning bad-argument 10"],
  ...warns("bad-tune", 'PLAY "CDEH"', 'PLAY"O6C<C"', 'PLAY"CDE:WAIT9'),
  ['PLAY"C#"', "1.1", "warning bad-tune 10"],
  ...warns("string-compared", 'K=INKEY():IF K="Y" END', 'INPUT A:IF "YES"<>A END'),
  ...warns("copy-overlap", "LET[0],1,2,3,4:COPY#802,#800,8", "COPY#920,#900,736", "COPY#806,#808,-8"),
  ...warns("input-off-screen", "LC0,-1:?1:INPUT A", "LC0,-1:GOSUB20:INPUT A:END\nRETURN"),
  ...warns("sound-cut-off", 'PLAY"EFG":LED1:PLAY"GFE"', 'PLAY"C":GOTO10', 'BEEP5:PLAY"C"'),
  ...warns("screen-codes-before-command", 'CLS:?"PC CLEAR 03"', 'UART1:UART2:LC0,0:A=1:?"MJ GET A/"'),
  ["X=X+1&7", "1.4", "warning operator-grouping 10"],
  ["X=X+D&7", "1.4", "warning operator-grouping 10"],
  ["?A+B << 2", "1.4", "warning operator-grouping 10"],
  ["IF A=1|B=2 ?1", "1.4", "warning operator-grouping 10"],
];

describe("lint", () => {
  it.each(MISTAKES)("finds the mistake in %j on %s", (text, target, ...expected) =>
    expect(found(text, target)).toEqual(expected),
  );

  it.each([
    ["FORI=ATOB:NEXT", "1.0"],
    ['?"A:B', "1.0"],
    ["IF!BTN()CONT", "1.1"],
    ["GO TO 20\n?RND (5)", "1.4"],
    ["IF A=#21 ELSE IF A=#2FANDB?1", "1.4"],
    ["IF0=LC=6", "1.4"],
    ["FORI=0TO9:IFA I=9:NEXT:GOTO10ELSENEXT", "1.0"],
    ["FORI=0TO9:GOTO30\n?1:END\nNEXT:GOTO20", "1.0"],
    ["GOSUB20:END\nN=N+1:IFN<5GOSUB20\nRETURN", "1.0"],
    ["GOSUB20+K*10:END\nRETURN\nRETURN", "1.0"],
    ["GOTO LINE()+10\n?1", "1.1"],
    ["IF VER()>=14000 DRAW 1,1:ELSE ?1", "1.2"],
    ["IF A ?1 ELSE IF B ?2 ELSE ?3", "1.0"],
    ["?X+Y<<5,48+A&15,A&1=0", "1.0"],
    ["IF 0 ?1\nEND\n'data", "1.0"],
    [nested(10), "1.0"],
    ["IF A IF B ?1 ELSE ?2", "1.2"],
    ["S=7:LRUN 1\n?S", "1.4"],
    ["FORI=0TO102STEP4:[I]=1:NEXT:FORI=0TO120:IFI<102[I]=0\nNEXT", "1.4"],
    ["FORI=0TO120:[I]=1:IFI=99I=120\nNEXT", "1.4"],
    ["FORI=0TO120:[I]=1:GOSUB20:NEXT:END\nI=120:RETURN", "1.4"],
    ["A=-32768+#FF00:LET[0],47104,1:?A&65280,HEX$(65535),200*200-30000:WAIT-262:BPS-1152", "1.4"],
    ["PWM1,150:?ANA(2):OUT10,-2:SAVE14", "1.5"],
    ['PLAY"T90 O6C#8.R$N10\'END":WAIT9:PLAY"C"\nIF SOUND() CONT\nBEEP:GOTO30', "1.4"],
    ["POKE#800,1:COPY#801,#800,99:LET[0],1,2:COPY#804,#800,9:COPY#800,#802,8:COPY#BAA,#BA9,10", "1.4"],
    ["LC0,-1:GOSUB20:INPUT A:END\nCLS:RETURN", "1.4"],
    ['CLS:?:?"PC CLEAR 03":UART1:CLS:?"PC CLEAR 03"', "1.4"],
  ])("passes %j on %s", (text, target) => expect(found(text, target)).toEqual([]));

  it("has a case here, and a section in the docs, for every rule", () => {
    const findings = [...MISTAKES.flatMap((row) => row.slice(2)), ...ACROSS_PARTS.flatMap((row) => row.slice(1))];
    const tested = new Set(findings.map((finding) => finding.split(" ")[1]));
    const documented = [...readFileSync("docs/lint-rules.md", "utf8").matchAll(/^### (\S+)$/gm)].map(([, id]) => id);
    expect([...tested].sort()).toEqual(RULE_IDS.toSorted());
    expect(documented.sort()).toEqual(RULE_IDS.toSorted());
  });

  it("advises in both languages", () => {
    for (const [text, target] of MISTAKES) {
      for (const { message } of report(text, target).diagnostics) {
        expect(`${message.text.en} ${message.advice.en}`).not.toMatch(/undefined|[ぁ-ん]/);
        for (const words of [message.text.ja, message.advice.ja]) expect(words).toMatch(/[ぁ-ん]/);
      }
    }
  });

  it("points at the part that is wrong", () => {
    const marked = (text) =>
      report(text, "1.4", { locate: (_, { start, end }) => text.slice(start, end) }).diagnostics[0].place;
    expect(["CLS:PRIMT 1", "?1:GOTO 99", "A=[200]+1", "?(1;2"].map(marked)).toEqual(["PRIMT", "99", "[200]", ";"]);
  });

  it.each([
    ["A=PEEK(#900)&0x7F", "Write #7F"],
    ["V=ANA(2)*3.3", "no fractions"],
    ["IF BTN LED 1", "Write BTN()"],
    ['IF INKEY$="Q" END', "Write INKEY()"],
    ["A=RND 6", "needs its brackets"],
    ['A$="HI"', "no string variables"],
    ["BPS 115200", "write BPS 0"],
  ])("says what to write for %s", (text, advice) =>
    expect(report(text).diagnostics.map(({ message }) => message.advice.en)).toEqual([expect.stringContaining(advice)]),
  );

  it("switches rules off", () => {
    expect(report("GOTO 99", "1.4", { disabled: ["missing-line"] }).diagnostics).toEqual([]);
  });

  it("measures what a program uses", () => {
    expect(report("FORI=0TO1:GOSUB20:NEXT:END\nFORJ=0TO[(I)]:NEXT:RETURN").usage).toEqual({
      bytes: 60,
      freeBytes: 964,
      dataBytes: 0,
      longestLine: 29,
      bracketDepth: 2,
      forDepth: 2,
      gosubDepth: 1,
      depthsExact: true,
      lineBytes: [
        { line: 10, bytes: 30 },
        { line: 20, bytes: 30 },
      ],
    });
  });

  it("checks only the sizes of a listing far past any board", () => {
    expect(found(`?${"(".repeat(100_000)}`)).toEqual(["error out-of-memory 10", "error line-too-long 10"]);
  });

  it("gives up on an explosion of paths without inventing an error", () => {
    const tangle = Array.from(
      { length: 30 },
      (_, at) => `IFA FORI=0TO1:IFB NEXT:GOTO${((at * 7) % 30) * 10 + 10}`,
    ).join("\n");
    const { diagnostics, usage } = report(tangle);
    expect([usage.depthsExact, diagnostics.filter(({ severity }) => severity === "error")]).toEqual([false, []]);
  });
});
