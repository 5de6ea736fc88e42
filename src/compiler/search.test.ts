import { describe, expect, it } from "vitest";
import { firmwareOf } from "../firmware/firmware.ts";
import { printUnit } from "./ir/print.ts";
import { Unit } from "./ir/unit.ts";
import { verify } from "./ir/verify.ts";
import { lower } from "./lower/lower.ts";
import { findSmallest } from "./search.ts";

const place = { file: "main.ts", line: 1, column: 1 };
const print = (text) => ({ kind: "print", parts: [{ kind: "text", text }], place });
const unitOf = (...body) =>
  lower({ main: { name: "(main)", place, parameters: [], body }, warnings: [] }, new Unit(firmwareOf("1.4"))).unit;
const textOf = ({ layout }) => layout.lines.map(({ text }) => text).join("\n");

describe("the search", () => {
  it("keeps each answer that measures smaller, and tries the questions that it leads to", () => {
    const translate = (choices) => {
      const first = choices.decide("first", false) ? (choices.decide("inner", true) ? "MIDDLE" : "A") : "THE LONGEST";
      return unitOf(print(first + (choices.decide("second", true) ? "B" : "LONGER")));
    };
    expect(textOf(findSmallest(translate))).toBe('?"AB";');
  });

  it("translates once when translation asks nothing", () => {
    let times = 0;
    findSmallest(() => {
      times++;
      return unitOf(print("A"));
    });
    expect(times).toBe(1);
  });

  it("stops after a counted amount of work", () => {
    let times = 0;
    findSmallest((choices) => {
      times++;
      for (let question = 0; question < 1000; question++) choices.decide(`question ${question}`, true);
      const unit = unitOf(print("A"));
      unit.spend(50_000);
      return unit;
    });
    expect(times).toBeGreaterThan(2);
    expect(times).toBeLessThan(20);
  });
});

describe("the intermediate form", () => {
  it("prints", () => {
    expect(printUnit(unitOf(print("A\n")))).toBe('(main)\nL0:\n  text "A\\n"\n  end');
  });

  it("is found faulty by the verifier, which names the pass", () => {
    const unit = unitOf(print("A"));
    verify("lower", unit);
    const [block] = unit.blocks;
    block.exit = { ...block.exit, kind: "jump", successors: [{ ...block }] };
    expect(() => verify("careless", unit)).toThrow("after careless, a jump leaves its routine");
  });
});
