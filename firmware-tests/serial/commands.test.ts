import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { installMessages } from "../../src/diagnostics/catalogue/install.ts";
import { serialMessages } from "../../src/diagnostics/catalogue/serial.ts";
import { packagePath } from "../../src/host/files.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";
import { behindTerminal, canMakeTerminal } from "./pseudo-terminal.ts";
import { holds, programOf } from "./scenarios.ts";

let folder = "";
const write = (name, text) => writeFileSync(join(folder, name), text);
const read = (name) => readFileSync(join(folder, name), "utf8");
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "ichigo-"));
  write("game.bas", '10 ?"ｲﾁｺﾞ"\n20 ?2\nSAVE 3\n');
  return () => rmSync(folder, { recursive: true, force: true });
});

/** ICHIGO_PORT is always set, so that no test can pick an adapter that is really plugged in. */
function ichigo(words, port = join(folder, "no-port")) {
  const env = { ...process.env, LC_ALL: "C", ICHIGO_PORT: port, XDG_CACHE_HOME: folder };
  const child = spawn(process.execPath, [packagePath("bin/ichigo.js"), ...words.split(" ")], { cwd: folder, env });
  onTestFinished(() => child.kill());
  const run = { child, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      run[name] += text;
    });
  }
  run.done = once(child, "close").then(([status]) => ({ ...run, status }));
  return run;
}

test("flash --virtual gives the result as JSON, a trace, and a word about power", async () => {
  const { status, stdout, stderr } = await ichigo("flash game.bas --virtual 1.1 --json --trace log.txt").done;
  const expected = { firmware: "1.1", programBytes: 18, verified: true, method: "type", seconds: expect.any(Number) };
  expect([status, JSON.parse(stdout)]).toMatchObject([0, expected]);
  expect(stderr).toContain("Switching the board off loses the program");
  expect(read("log.txt")).toMatch(/\d > 10\?"\\xb2\\xc1\\xba\\xde"\\n\n/);
  expect(read("log.txt")).not.toContain("SAVE");
});

test.each([
  ["game.bas --virtual 1.4 --save 9", 2, "no-such-slot"],
  ["game.bas", 2, "port-missing"],
  ["none.bas --virtual 1.4", 2, "file-missing"],
])("flash %s --json gives its failure as JSON too", async (words, status, error) => {
  const run = await ichigo(`flash ${words} --json`).done;
  expect([run.status, JSON.parse(run.stdout)]).toEqual([status, { verified: false, error }]);
  expect(run.stderr).toContain(`[${error}]`);
});

test("several boards end with a table, and one failure makes the status 1", async () => {
  const { status, stdout } = await ichigo("flash game.bas --virtual 1.4 --virtual 1.6 --save 9").done;
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^# +Port .*\n1 +virtual 1\.4 .*FAILED: .*no slot 9.*\n2 +virtual 1\.6 +1\.6 +18 .*verified\n$/,
  );
});

test("--watch outlives a mistake and a save by renaming, and sends only the change", async () => {
  const run = ichigo("flash game.bas --virtual 1.4 --watch --json");
  const results = () =>
    run.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  await eventually(() => expect(results()).toHaveLength(1));
  write("game.bas", "10 ?漢\n");
  await eventually(() => expect(run.stderr).toContain("error:"));
  write("draft", '10 ?"ｲﾁｺﾞ"\n20 ?3\n');
  renameSync(join(folder, "draft"), join(folder, "game.bas"));
  await eventually(() => expect(results()[1]).toMatchObject({ verified: true, linesSent: 1 }));
});

describe.skipIf(!canMakeTerminal)("through the native binding on a pseudo-terminal (needs python3)", () => {
  const old = programOf("1 'OLD", "20000 END");

  async function plugIn(firmware = "1.6") {
    const virtual = new VirtualBoard({ firmware, latencyMs: 1 });
    virtual.board.load(old);
    const terminal = await behindTerminal(virtual);
    onTestFinished(terminal.close);
    return { virtual, ...terminal };
  }

  test("flash stops at a failed backup, then backs up and flashes; pull reads it back", async () => {
    const { virtual, path } = await plugIn();
    expect((await ichigo("flash game.bas --backup-dir game.bas", path).done).stderr).toContain("[backup-failed]");
    expect(holds(virtual, old)).toBe(true);

    const { status, stdout } = await ichigo(`flash game.bas --json --port ${path}`).done;
    expect([status, read(JSON.parse(stdout).backup)]).toEqual([0, "1 'OLD\n20000 END\n"]);
    expect(holds(virtual, programOf('10 ?"\xb2\xc1\xba\xde"', "20 ?2"))).toBe(true);
    expect(await ichigo("pull", path).done).toMatchObject({ status: 0, stdout: '10 ?"ｲﾁｺﾞ"\n20 ?2\n' });
  });

  test("after a killed flash, the next one keeps the first backup and makes none of the fragment", async () => {
    const { virtual, path } = await plugIn("1.4");
    write("long.bas", Array.from({ length: 20 }, (_, index) => `${index + 2} ?"${index} OF MANY"\n`).join(""));
    const killed = ichigo("flash long.bas --method type", path);
    await eventually(() => expect(virtual.board.programBytes).toBeGreaterThan(40));
    killed.child.kill("SIGKILL");
    await killed.done;
    expect((await ichigo("flash game.bas", path).done).stderr).toContain("[fragment-found]");
    const backups = readdirSync(join(folder, "ichigo-backups"));
    expect(backups.map((name) => read(`ichigo-backups/${name}`))).toEqual(["1 'OLD\n20000 END\n"]);
  });

  test("the library keeps a backup unasked", async () => {
    const { path } = await plugIn();
    const script = `import { flash } from ${JSON.stringify(pathToFileURL(packagePath("dist/index.js")))};
      console.log((await flash({ lines: [{ number: 1, text: "END" }], data: [] }, { port: "${path}" })).backup);`;
    const options = { cwd: folder, env: { ...process.env, XDG_CACHE_HOME: folder } };
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], options);
    expect(read(stdout.trim())).toBe("1 'OLD\n20000 END\n");
  });

  test("--each holds the port, takes the next board at its banner, and ends on Ctrl-C", async () => {
    const { virtual, path } = await plugIn();
    const run = ichigo("flash game.bas --each --no-backup --json", path);
    await eventually(() => expect(run.stderr).toContain("Verified"));
    expect((await ichigo("pull", path).done).stderr).toContain("[port-busy]");
    virtual.board.reset();
    await eventually(() => expect(run.stderr.match(/Verified/g)).toHaveLength(2));
    run.child.kill("SIGINT");
    const { status, stdout } = await run.done;
    expect([status, JSON.parse(stdout)]).toMatchObject([0, [{ verified: true }, { verified: true }]]);
  });
});

test("every error and warning has its heading in the troubleshooting page, and no heading is left over", () => {
  const page = readFileSync(packagePath("docs/flashing.md"), "utf8");
  const headings = page.split("\n## Troubleshooting")[1].match(/(?<=^### ).*/gm);
  const messages = Object.values({ ...serialMessages, ...installMessages }).map((make) => make("…", ["…"], "…"));
  const texts = messages.filter(({ advice }) => advice).map(({ text }) => text.en.replace(/\.$/, ""));
  expect(headings.toSorted()).toEqual(texts.toSorted());
});
