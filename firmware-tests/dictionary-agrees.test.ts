import { expect, test } from "vitest";
import { COMMANDS, controlOf, FUNCTIONS, rangeGiven } from "../src/basic/dictionary.ts";
import { Board } from "../src/emulator/board.ts";
import { findFirmware } from "../src/firmware/firmware.ts";

const firmware = findFirmware("1.6");
const { memory } = firmware.platform;
const VALUES = [1, 3, -1, memory.array, memory.screen + 64, memory.writableGlyphs];

/** Every count of arguments that a word takes, each with every value. */
function usesOf(name, { least, most, never }) {
  const counts = [0, 1, 2, 3, 4, 5].filter((count) => count >= least && count <= most && count !== never);
  return counts.flatMap((count) =>
    VALUES.map((value) => ({
      first: count > 0 ? { min: value, max: value } : undefined,
      text: `${name}${Array.from({ length: count }, (_, at) => (at === 0 ? value : at + 1))}${name.endsWith("(") ? ")" : ""}`,
    })),
  );
}

/** The board's state as it waits in the line after the statement. */
function stateAfter(statement) {
  const board = new Board({ firmware });
  const texts = ['CLS:?"AB":?"CD":?"EF";:A=5:POKE1800,1', statement, "Y=RND(9999):Z=1", "Z=INKEY():CONT"];
  const lines = texts.map((text, index) => ({ number: index + 1, text }));
  board.load({ lines, data: [] }).type("RUN\n").run({ untilInkey: true, maxStatements: 50 });
  const bytes = (from, to) => Array.from({ length: to - from }, (_, at) => board.peek(from + at)).join();
  const { cursor, width } = board.display;
  const state = {
    screen: bytes(memory.screen, memory.screenEnd),
    cursor: [cursor.x, cursor.y, width].join(),
    // X takes a function's value, and Y the next random number.
    variables: bytes(memory.array, memory.screen - 6),
    memory: bytes(memory.writableGlyphs, memory.array),
    random: board.variable("Y"),
  };
  return { board, state, wentOn: !board.error && board.variable("Y") !== 0 };
}

const untouched = stateAfter("'").state;

function expectOnlyWrites(text, { writes }, state) {
  const changed = Object.keys(state).filter((part) => state[part] !== untouched[part]);
  expect(writes, text).toEqual(expect.arrayContaining(changed));
}

test.each([...COMMANDS].filter(([name]) => firmware.hasWord(name) && name !== "RENUM"))(
  "%s does on the emulator what its row says",
  (name, word) => {
    const control = controlOf(name, firmware);
    const runs = usesOf(name, word).map(({ text }) => ({ text, ...stateAfter(text) }));
    if (control === undefined || control === "pauses" || control === "ends" || control === "leaves")
      expect(runs.some(({ wentOn }) => wentOn)).toBe(control === undefined);
    if (!control) for (const { text, state, wentOn } of runs) if (wentOn) expectOnlyWrites(text, word, state);
  },
);

const EMULATED = [...FUNCTIONS].filter(([name]) => firmware.hasWord(name) && name !== "USR(" && name !== "INKEY(");

test.each(EMULATED)("%s gives on the emulator what its row says", (name, word) => {
  for (const { text, first } of usesOf(name, word)) {
    const { board, state } = stateAfter(`X=${text}`);
    const { min = -32768, max = 32767 } = rangeGiven(word, () => first) ?? {};
    expect(board.error, text).toBeUndefined();
    expect(board.variable("X"), text).toBeGreaterThanOrEqual(min);
    expect(board.variable("X"), text).toBeLessThanOrEqual(max);
    expectOnlyWrites(text, word, state);
  }
});
