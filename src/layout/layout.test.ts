import { describe, expect, it } from "vitest";
import { parseLine } from "../basic/parser.ts";
import { listedLine } from "../basic/program.ts";
import { firmwareOf } from "../firmware/firmware.ts";
import { opposite } from "./flow.ts";
import { layOut } from "./layout.ts";

const parse = (text) => parseLine(text, firmwareOf("1.4")).statements;
const end = { kind: "end", origin: 0 };
const back = { kind: "return", origin: 0 };
const steps = (text, last = end) =>
  parse(text).reduceRight((next, statement) => ({ kind: "step", statement, next, origin: 0 }), last);
const call = (callee, next) => ({ kind: "call", callee, next, origin: 0 });
function branch(text, whenTrue, whenFalse) {
  const [{ condition }] = parse(`IF${text}`);
  return { kind: "branch", condition, opposite: opposite(condition), whenTrue, whenFalse, origin: 0 };
}
const listing = (graph, series = "1.4", options = {}) =>
  layOut(graph, { target: firmwareOf(series), ...options })?.lines.map(listedLine);

describe("layout", () => {
  it("packs a chain of tests into ELSEs, and lets the last line end the program", () => {
    expect(listing(branch("A", steps("?1"), branch("B", steps("?2"), steps("?3"))))).toEqual([
      "1 IFA?1ELSEIFB?2ELSE?3",
    ]);
  });

  it("gives an ELSE to the second of two IFs only where the firmware is known to", () => {
    const nested = () => branch("A=1", branch("B=1", steps("?1"), steps("?2")), end);
    expect(listing(nested(), "1.2")).toEqual(["1 IFA=1IFB=1?1ELSE?2"]);
    expect(listing(nested(), "1.1").join("\n")).not.toMatch(/IF((?!ELSE).)*IF.*ELSE/);
  });

  it("shares a tail", () => {
    const tail = () => steps("POKE1,2,3,4,5,6,7,8,9");
    expect(listing(branch("A", steps("?1", tail()), steps("?2", tail())))).toEqual([
      "1 IFA?1ELSE?2",
      "2 POKE1,2,3,4,5,6,7,8,9",
    ]);
  });

  it("puts a subroutine with one call in its place, and falls into a tail call", () => {
    expect(listing(call(steps("?1", back), steps("?2")))).toEqual(["1 ?1:?2"]);
    const inner = steps("?12345:?6789", back);
    const outer = steps("CLS:CLK:CLT", call(inner, back));
    expect(listing(call(outer, call(outer, call(inner, end))))).toEqual([
      "1 GSB2:GSB2:GSB3:END",
      "2 CLS:CLK:CLT",
      "3 ?12345:?6789:RTN",
    ]);
  });

  it("holds a repeated constant in a spare letter, after the CLV that would wipe it", () => {
    const graph = steps("CLV:A=12345:B=A+12345:C=B*12345");
    expect(listing(graph, "1.4", { spareLetters: ["V"] })).toEqual(["1 CLV:V=12345:A=V:B=A+V:C=B*V"]);
  });

  it("loops for ever with CONT, or with GOTO where there is none", () => {
    const forever = () => {
      const top = { kind: "jump", origin: 0 };
      top.next = top;
      return top;
    };
    expect([listing(forever()), listing(forever(), "1.0")]).toEqual([["1 CONT"], ["1 GOTO1"]]);
  });

  it("keeps within the line limit, and gives up on a statement that cannot", () => {
    const lines = listing(steps(Array.from({ length: 60 }, (_, n) => `A=A*${n}`).join(":")), "1.0");
    expect(lines.map(({ length }) => length <= 128)).toEqual([true, true, true, true]);
    expect(listing(steps(`?"${"X".repeat(130)}"`), "1.0")).toBeUndefined();
  });
});
