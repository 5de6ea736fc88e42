import { describe, expect, test } from "vitest";
import { firmwareOf, RELEASES } from "../../src/firmware/firmware.ts";
import { flash } from "../../src/serial/flash.ts";
import { withSession } from "../../src/serial/session.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { holds, noiseProgram, programOf } from "./scenarios.ts";

const identityOf = (connection) => withSession(connection, {}, undefined, async ({ identity }) => identity);
const idsOf = (failure) => failure.diagnostics.map(({ message }) => message.id);

describe.each(RELEASES)("$release", (firmware) => {
  test.each([0, 1000, firmware.limits.programBytes])("is recognised with %i bytes in use", async (bytes) => {
    const virtual = new VirtualBoard({ firmware });
    virtual.board.load(noiseProgram(1, bytes));
    expect(await identityOf(virtual)).toMatchObject({ firmware, recognised: true });
    expect(holds(virtual, noiseProgram(1, bytes))).toBe(true);
  });
});

test.each([
  ["a beta of 1.2.4", { firmware: "1.2.3", versionNumber: 12462 }, "1.2.3"],
  ["IchigoJam BIG", { firmware: "1.2", versionNumber: 12026 }, "1.2.0"],
  ["an IchigoDake", { firmware: "1.4.1", platformNumber: 5 }, "1.4.1"],
  ["a beta of 1.4.4", { versionNumber: 14329 }, "1.4.3"],
  ["the first beta of R", { firmware: "1.5", versionNumber: 15001 }, "1.5.0"],
  ["the last beta of R", { firmware: "1.5", versionNumber: 15010 }, "1.5.0"],
  ["a beta of IchigoCake 1.4", { firmware: "cake-1.4.0", versionNumber: 14102 }, "cake-1.3.2"],
  ["a later IchigoCake", { firmware: "cake-1.4.0", versionNumber: 14114 }, "cake-1.4.0"],
])("%s is placed", async (_, options, release) => {
  expect(await identityOf(new VirtualBoard(options))).toMatchObject({ recognised: true, firmware: { release } });
});

const STRANGERS = [
  ...[12011, 12314, 12415, 12516, 12522, 12624].map((versionNumber) => [
    { firmware: "1.2.3", versionNumber },
    "IchigoJam RPi",
  ]),
  [{ firmware: "1.3", versionNumber: 13207 }, "IchigoJam RPi"],
  [{ firmware: "1.1", versionNumber: 11015 }, "IchigoJam PC"],
  [{ platformNumber: 3 }, "IchigoJam web"],
  [{ firmware: "1.5", platformNumber: 8 }, "SPRESENSE"],
  [{ firmware: "1.5", platformNumber: 10 }, "MCX"],
  [{ platformNumber: 11 }, "taken for 1.4"],
  [{ firmware: "1.6", versionNumber: 17000 }, "taken for 1.6.1"],
  [{ firmware: "1.0", versionNumber: 99 }, "taken for 1.0"],
  // More room than any board of this version has.
  [{ firmware: "cake", versionNumber: 13106 }, "taken for 1.3.1"],
];

test.each(STRANGERS)("%o is told that it is unknown, and gets typing", async (options, words) => {
  const [virtual, program, warnings] = [new VirtualBoard(options), noiseProgram(1, 300), []];
  const onWarning = ({ message }) => warnings.push([message.id, message.advice.en]);
  expect(await flash(virtual, { program: () => program, onWarning, save: 1 })).toMatchObject({ method: "type" });
  expect(holds(virtual, program)).toBe(true);
  expect(warnings).toEqual([["unknown-firmware", expect.stringContaining(words)]]);
});

describe("a build that reads its own text by address", () => {
  const old = programOf("1 'OLD");
  const table = programOf("1 'ABC", "2 FORI=0TO2:?PEEK(I+3076):NEXT");
  const attempt = async (board, options) => {
    const virtual = new VirtualBoard(board);
    virtual.board.load(old);
    const outcome = await flash(virtual, { program: () => table, ...options }).then(() => "sent", idsOf);
    expect(holds(virtual, outcome === "sent" ? table : old)).toBe(true);
    return outcome;
  };
  const unknown = { versionNumber: 17000 };
  const refused = ["build-needs-map", "board-unchanged"];

  test("is kept from an unknown board, unless its owner vouches for the map", async () => {
    expect(await attempt(unknown, {})).toEqual(refused);
    expect(await attempt(unknown, { target: firmwareOf("1.4") })).toBe("sent");
    expect(await attempt(unknown, { isListing: true })).toBe("sent");
  });

  test("is kept from IchigoCake when it was made for another board", async () => {
    expect(await attempt({ firmware: "cake" }, { target: firmwareOf("1.2") })).toEqual(refused);
  });
});

test("a beta of R keeps its fifteen slots", async () => {
  const virtual = new VirtualBoard({ firmware: "1.5", versionNumber: 15003 });
  await flash(virtual, { program: () => programOf("1 END"), save: 14 });
  expect([...virtual.board.slots.keys()]).toEqual([14]);
});

test("one damaged answer does not turn an IchigoJam into an IchigoCake", async () => {
  const virtual = new VirtualBoard({ firmware: "1.4.1" });
  const real = virtual.stream.read;
  let [heard, hits] = ["", 0];
  virtual.stream.read = async (timeoutMs) =>
    (await real(timeoutMs)).map((byte) => {
      heard += String.fromCharCode(byte);
      return heard.endsWith("14114\n1024\n1") && hits++ === 0 ? 0x36 : byte;
    });
  expect([(await identityOf(virtual)).firmware.name, hits > 0]).toEqual(["1.4.1", true]);
});
