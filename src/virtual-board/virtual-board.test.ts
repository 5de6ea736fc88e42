import { expect, test } from "vitest";
import { fromBytes, toBytes } from "../firmware/charset.ts";
import { VirtualBoard } from "./virtual-board.ts";

const LINE = `1 '${"x".repeat(99)}\n2 '${"x".repeat(99)}\n`;

function drain(virtual, ms) {
  let text = "";
  for (const end = virtual.clock.now() + ms; virtual.clock.now() < end - 1e-6; ) {
    text += fromBytes(virtual.read(end - virtual.clock.now()));
  }
  return text;
}

test.each(["1.0", "1.1", "1.4"])("%s loses bytes that come too fast, and none at 20 ms each", (firmware) => {
  const [rushed, paced] = [new VirtualBoard({ firmware }), new VirtualBoard({ firmware })];
  rushed.write(toBytes(LINE));
  drain(rushed, 5000);
  for (const key of LINE) {
    paced.write(toBytes(key));
    drain(paced, key === "\n" ? 100 : 20);
  }
  expect(rushed.board.programBytes).toBeLessThan(208);
  expect(paced.board.programBytes).toBe(208);
});

test("a reply takes the latency twice", () => {
  const virtual = new VirtualBoard({ firmware: "1.6", latencyMs: 30 });
  virtual.write(toBytes("?7\n"));
  expect(drain(virtual, 60)).toBe("");
  expect(drain(virtual, 5)).toBe("7\nOK\n");
});

test("every kind of fault happens, the same way for the same seed", () => {
  const run = (seed) => {
    const rate = 0.02;
    const faults = {
      seed,
      drop: rate,
      double: rate,
      corrupt: rate,
      stall: rate,
      split: rate,
      overrun: rate,
      reset: 0.01,
    };
    const virtual = new VirtualBoard({ faults });
    const replies = Array.from({ length: 100 }, () => {
      virtual.write(toBytes("?123\n"));
      return drain(virtual, 2000);
    });
    return { replies, counts: virtual.faults.counts };
  };
  const { replies, counts } = run(1);
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(0);
  expect(new Set(replies).size).toBeGreaterThan(20);
  expect(replies.join("")).toContain("BASIC");
  expect(run(1).replies).toEqual(replies);
  expect(run(2).replies).not.toEqual(replies);
});
