import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { programBytes } from "../../src/basic/program.ts";
import { findFirmware, releasesFrom } from "../../src/firmware/firmware.ts";
import { readListing } from "../../src/listing/read.ts";
import { formatUnconfirmed } from "../../src/minify/format.ts";
import { minify, minifyUnconfirmed } from "../../src/minify/minify.ts";
import { judgeFor, trial } from "./trial.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 1);
const MAGAZINE = "../shared/listings/magazine-ososugi-1.2.txt";

const programOf = (text) => readListing(new TextEncoder().encode(text), { file: "test.bas" }).program;

describe("on the emulator, with the same keys and seed", () => {
  it("a minified, formatted or renumbered program does what the original does", () => {
    const verdicts = Array.from({ length: 100 * RUNS }, (_, seed) => trial(seed) ?? []).flat();
    expect(verdicts.flatMap(({ mismatches }) => mismatches).join("\n")).toBe("");
    expect(verdicts.filter(({ saving }) => saving > 0.2).length).toBeGreaterThan(30);
    expect(verdicts.filter(({ renumbered }) => renumbered).length).toBeGreaterThan(20);
  });

  it.each([
    [
      "an address built from memory",
      "1.4",
      "5 'ABCDEFG\n20 POKE #700,0,12:A=PEEK(#700)+PEEK(#701)*256:PRINT PEEK(A+30)",
    ],
    ["a read that only later firmware can make", "1.1", "5 'ABCDEFGH\n20 COPY #700,#C04,8:PRINT STR$(#700,8)"],
    ["an ELSE in a comment", "1.0", "10 INPUT A\n20 IF A=1 PRINT 1:REM ELSE PRINT 2"],
    [
      "a RETURN out of a FOR",
      "1.4",
      "10 FOR J=1 TO 3:GOSUB 100:PRINT J:NEXT:END\n100 FOR I=1 TO 5:IF I=2 RETURN\n110 NEXT:RETURN",
    ],
    [
      "a NEXT for the caller's FOR",
      "1.4",
      "10 FOR J=1 TO 2:PRINT J:IF J=2 RETURN\n20 GOSUB 40:PRINT 7\n30 END\n40 NEXT:RETURN",
    ],
    ["an address chosen by a test", "1.4", "10 'AB\n20 A=#BF0:INPUT K:IF K=77 A=#C04\n30 PRINT PEEK(A)"],
    ["errors whose value is not needed", "1.4", "10 INPUT A:PRINT 1:PRINT [A*2]*0\n20 PRINT 2"],
    ["the signed shift of 1.0", "1.0", "10 INPUT A:PRINT (-A>>1)<0"],
  ])("%s survives both rewrites", (_, name, text) => {
    const [program, target] = [programOf(text), findFirmware(name)];
    for (const rewrite of [minifyUnconfirmed, formatUnconfirmed])
      expect(judgeFor(program, releasesFrom(target), 1)(rewrite(program, { target }).program)).toEqual([]);
  });

  it.each(["?2", "?1:LED 1:LED 0", "?1:BEEP", "?1:A=9", "?1:A=1/0"])("the judge tells %s from ?1", (text) =>
    expect(judgeFor(programOf("1 ?1"), [findFirmware("1.4")], 1)(programOf(`1 ${text}`))).toHaveLength(1),
  );

  it.skipIf(!existsSync(MAGAZINE))("the magazine's Ososugi plays the same in at most 970 bytes", () => {
    const target = findFirmware("1.2");
    const { program } = readListing(readFileSync(MAGAZINE), { file: MAGAZINE });
    const small = minify(program, { target }).program;
    expect(programBytes(small.lines)).toBeLessThanOrEqual(970);
    for (let seed = 1; seed <= 12; seed++) expect(judgeFor(program, [target], seed, 20_000)(small)).toEqual([]);
  });
});
