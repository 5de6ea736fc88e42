import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { checkNames } from "../../src/diagnostics/catalogue/doctor.ts";
import { doctor } from "../../src/doctor/doctor.ts";
import { findFirmware, TARGETS } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { compile } from "../../src/library/compile.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { holds, noiseProgram, programOf } from "./scenarios.ts";

const builds = new Map();
function compiled(source, { name }) {
  if (!builds.has(name + source)) builds.set(name + source, compile(source, { target: name }));
  return builds.get(name + source).then(({ program }) => program);
}

const SAVED = programOf("10 LED1:OUT1,1:'HANAKO", "32767 LED1");
const WORK = { lines: [...noiseProgram(8, 980).lines, { number: 30000, text: "'TARO:?PEEK(0)" }], data: [] };

function boardWith(options, saved = SAVED) {
  const virtual = new VirtualBoard(options);
  const { board } = virtual;
  if (saved) board.slots.set(0, toImage(saved, board.firmware.platform));
  board.load(WORK);
  return virtual;
}

async function visit(virtual, options = {}) {
  const backups = [];
  const result = await doctor(virtual, { compile: compiled, backup: (it) => backups.push(it), ...options });
  const differing = result.findings.checks.filter(({ agrees }) => !agrees).map(({ id }) => id);
  return { ...result, ...result.findings, differing, backups };
}

/** The release, but for some traits or limits. */
function changed(name, traits, limits = {}) {
  const firmware = findFirmware(name);
  return { ...firmware, limits: { ...firmware.limits, ...limits }, has: (it) => traits[it] ?? firmware.has(it) };
}

test.each(TARGETS)("a slow $name board agrees in under three minutes, and is left as it was", async (firmware) => {
  const virtual = boardWith({ firmware, latencyMs: 50, frameRate: 50, speed: 0.9 });
  const { board } = virtual;
  const touched = [];
  for (const method of ["drive", "release", "transfer"]) board.pins[method] = () => void touched.push(method);
  board.slots.set = () => void touched.push("slot");
  const { checks, differing, skipped, failure, backups, findings } = await visit(virtual);
  expect({ differing, skipped, failure, touched }).toEqual({ differing: [], skipped: [], touched: [] });
  expect(checks.length).toBeGreaterThanOrEqual(30);
  expect(checks.map(({ id }) => id)).not.toContain("bracket-depth");
  expect([holds(virtual, WORK), backups]).toEqual([true, [WORK]]);
  expect([board.pins.outputs, board.pins.pwm.size]).toEqual([0, 0]);
  expect(JSON.stringify(findings)).not.toMatch(/HANAKO|TARO/);
  expect(virtual.clock.now()).toBeLessThan(180_000);
});

test.each([
  [["shifts"], "1.4", { unsignedShift: false }],
  [["second-if"], "1.1", { secondIfDropsLine: true }],
  [["spaces-in-words", "hex-before-word"], "1.0", { spacesEndWords: true }],
  [["print-formats"], "1.4", { printCommaIsSpace: false }],
  [["keys-after-line"], "1.2", { storedLineKeepsKeys: true }],
  [["keys-after-command"], "1.2.3", { directCommandKeepsKeys: true }],
  [["editor-pace", "keys-after-line"], "1.1", { editorPaced: false }],
  [["usr"], "1.6", { usrMemoryPointers: false }],
  [["gosub-depth", "for-depth"], "1.4", {}, { gosubDepth: 29, forDepth: 7 }],
  [["longer-line"], "1.4", {}, { lineLength: 201 }],
  [["key-buffer", "editor-pace", "bulk-route"], "1.3", {}, { receiveBuffer: 62 }],
  [["loop-time"], "1.4", {}, { loopPassMs: 6 }],
])("%j is caught and named on a changed %s", async (ids, ...change) => {
  const virtual = boardWith({ firmware: changed(...change) });
  const { differing, failure } = await visit(virtual);
  expect([differing, failure, holds(virtual, WORK)]).toEqual([ids, undefined, true]);
});

test("noise on the line is not taken for a difference", async () => {
  const virtual = boardWith({ faults: { seed: 2, corrupt: 0.0005, drop: 0.0005 } });
  expect((await visit(virtual)).differing).toEqual([]);
  expect([virtual.faults.counts.corrupt + virtual.faults.counts.drop > 2, holds(virtual, WORK)]).toEqual([true, true]);
});

test.each([
  ["an empty slot", {}, null, ["lrun-keeps"]],
  ["a slot that has the line for LRUN", {}, programOf("32749 LED1"), ["lrun-keeps"]],
  [
    "a small screen",
    { screenSize: { columns: 16, rows: 12 } },
    SAVED,
    ["line-length", "longer-line", "key-buffer", "bulk-route"],
  ],
])("with %s, what cannot be asked is skipped", async (_, options, saved, expected) => {
  const virtual = boardWith(options, saved);
  const { skipped, differing } = await visit(virtual);
  expect([skipped, differing, holds(virtual, WORK), virtual.board.pins.led]).toEqual([expected, [], true, false]);
});

test("an unknown board gets no POKE, COPY or USR", async () => {
  const virtual = boardWith({ versionNumber: 14999, platformNumber: 3 });
  let sent = "";
  const trace = ({ kind, text }) => {
    if (kind === "sent") sent += text;
  };
  const { recognised, checks } = await visit(virtual, { trace });
  expect([recognised, checks.length > 20, holds(virtual, WORK)]).toEqual([false, true, true]);
  expect(sent).not.toMatch(/POKE|COPY|USR/);
});

test("Ctrl-C ends the probes, and the program still comes back", async () => {
  const [virtual, controller] = [boardWith({}), new AbortController()];
  const onProbe = (done) => done === 5 && controller.abort();
  const { checks, failure } = await visit(virtual, { signal: controller.signal, onProbe });
  expect(failure.diagnostics.map(({ message }) => message.id)).toEqual(["interrupted", "board-unchanged"]);
  expect([checks.length, holds(virtual, WORK)]).toEqual([5, true]);
});

test("a board that freezes in the risky probe has left its backup and all its answers", async () => {
  const virtual = boardWith({});
  let sent = "";
  const trace = ({ kind, text }) => {
    if (kind === "sent") sent += text;
    if (sent.includes("ABS(ABS(ABS(")) virtual.board.receive = () => {};
  };
  const { checks, failure, backups } = await visit(virtual, { risky: true, trace });
  expect(checks.at(-1)).toMatchObject({ id: "bracket-depth", agrees: false, board: ["1", "2", "(no reply)"] });
  expect(checks.map(({ id }) => id).sort()).toEqual(Object.keys(checkNames).sort());
  expect([failure.diagnostics.at(-1).message.id, backups]).toEqual(["board-incomplete", [WORK]]);
});

describe("the command", () => {
  test("prints JSON, and writes each report to a new file", () => {
    const cwd = mkdtempSync(join(tmpdir(), "ichigo-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const run = (...words) =>
      spawnSync(process.execPath, [packagePath("bin/ichigo.js"), "doctor", "--virtual", "1.6", ...words], { cwd });
    const { status, stdout } = run("--json");
    const { firmware, checks, report } = JSON.parse(stdout);
    expect([status, firmware, checks[0]]).toMatchObject([0, "1.6", { id: "program-size", agrees: true }]);
    const written = readFileSync(join(cwd, report), "utf8");
    expect(JSON.parse(written)).toMatchObject({ virtual: true, firmware, checks });
    expect(run("--out", report).status).toBe(2);
    expect(String(run().stdout)).toContain(`${checks.length} of ${checks.length} checks agree`);
    expect(readdirSync(cwd).sort()).toEqual(["ichigo-doctor-1.6-2.json", "ichigo-doctor-1.6.json"]);
  });
});
