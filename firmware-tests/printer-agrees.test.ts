import { expect, it } from "vitest";
import { parseLine } from "../src/basic/parser.ts";
import { printLine } from "../src/basic/printer.ts";
import { Board } from "../src/emulator/board.ts";
import { RELEASES, releasesFrom } from "../src/firmware/firmware.ts";
import { VARIABLE_NAMES } from "../src/firmware/memory.ts";
import { RandomBasic } from "./random-basic.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 1);

function outcome(text, firmware, seed) {
  const random = new RandomBasic(seed);
  const board = new Board({ firmware }).load({ lines: [{ number: 1, text }], data: [] });
  for (let address = 0x8cc; address < 0x900; address += 2) board.poke(address, random.below(3));
  board.type("RUN\n").run({ maxStatements: 100 });
  return board.error?.text ?? [board.serial, [...VARIABLE_NAMES].map((name) => board.variable(name))];
}

// The original has every letter in brackets, so nothing in it can fuse. The printer is handed them bare.
it("the printer keeps any two letters from fusing, on the target and later firmware", () => {
  const bare = (_, node) => (node?.kind === "group" ? bare(_, node.inner) : node);
  for (let seed = 0; seed < 400 * RUNS; seed++) {
    const random = new RandomBasic(seed);
    const target = random.pick(RELEASES);
    const letter = () => random.pick([...VARIABLE_NAMES]);
    const value = () =>
      random.either(
        () => `(${letter()})`,
        () => `(${letter()})`,
        () => "[1]",
        () => "(#8001)",
        () => "(#ABCD)",
      );
    const expression = () => random.several(3, value).join(random.pick(["OR", "AND", "=", "+", "&"]));
    const statement = () =>
      random.either(
        () => `${letter()}=${expression()}`,
        () => `${random.pick(["?", "LED", "LC0,", "BEEP", "POKE2304,", "TEMPO", "OUT", "SCROLL"])}${expression()}`,
        () => `FOR ${letter()}=${value()}TO${value()}STEP${value()}`,
        () => random.pick(["CLS", "END", "BEEP", "PLAY", "NEXT", "?", "CLV"]),
      );
    const text = `IF${expression()}THEN ${statement()}:ELSE ${statement()}`;
    const { statements } = parseLine(text, target);
    const printed = printLine(JSON.parse(JSON.stringify(statements, bare)), target)?.text;
    expect(printed, `${target.name} ${text}`).toBeDefined();
    for (const firmware of [target, random.pick(releasesFrom(target))]) {
      expect(outcome(printed, firmware, seed), `${firmware.name} ${text} as ${printed}`).toEqual(
        outcome(text, firmware, seed),
      );
    }
  }
});
