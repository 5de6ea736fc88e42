// Times are modelled: the uploader runs against the virtual board in virtual time, with 8 ms of adapter latency each
// way and 60 frames a second unless a row says otherwise. They run from the first byte sent to the last reply after
// verifying. The baseline is what a blind uploader needs at 20 ms a byte, with nothing checked.
// The program is the magazine's 1,020-byte listing where it is at hand, and otherwise 1,020 bytes of random comments.
// Memory is the peak resident size of a real `flash --watch` process, whose TypeScript source is saved 1,000 times.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setImmediate as breathe } from "node:timers/promises";
import { FAULT_BOARDS, type FaultRun, faultRun, holds, noiseProgram } from "../firmware-tests/serial/scenarios.ts";
import { type Line, listedLine, type Program } from "../src/basic/program.ts";
import { TARGETS } from "../src/firmware/firmware.ts";
import { SMALL_SCREENS } from "../src/firmware/platforms.ts";
import type { Series } from "../src/firmware/releases.ts";
import { packagePath } from "../src/host/files.ts";
import { readListing } from "../src/listing/read.ts";
import { type FlashOptions, flash } from "../src/serial/flash.ts";
import { VirtualBoard, type VirtualBoardOptions } from "../src/virtual-board/virtual-board.ts";
import type { Figure } from "./figure.ts";

const MAGAZINE = packagePath("../shared/listings/magazine-ososugi-1.0.txt");
const GOALS: Partial<Record<Series, number>> = { "1.1": 22, "1.2": 6, "1.3": 6, "1.4": 6, "1.5": 6, "1.6": 3 };
const FAULT_RUNS = 1000;
/** Past those of the tests, and of any run that led to a change. */
const FIRST_FAULT_SEED = 100_000;
const WATCH_CYCLES = 1000;

const inSeconds = (seconds: number): string => `${seconds.toFixed(1)} s`;

async function timeFlash(virtual: VirtualBoard, program: Program, options: Partial<FlashOptions> = {}) {
  const result = await flash(virtual, { program: () => program, backup: () => undefined, ...options });
  if (!holds(virtual, program)) throw new Error("the board holds something else");
  return result;
}

async function speed(program: Program, name: string): Promise<Figure[]> {
  const blindBytes = ["NEW", ...program.lines.map(listedLine), ""].join("\n").length;
  const figures: Figure[] = [];
  for (const firmware of TARGETS) {
    const time = async (options: VirtualBoardOptions): Promise<string> =>
      inSeconds((await timeFlash(new VirtualBoard({ firmware, ...options }), program)).seconds);
    const goal = GOALS[firmware.series];
    figures.push({
      name: `Flash and verify ${name} on ${firmware.name} (modelled)`,
      measured: `${await time({})} (${await time({ latencyMs: 50 })} at 50 ms each way; ${await time({ frameRate: 50 })} at 50 Hz)`,
      baseline: inSeconds(blindBytes * 0.02),
      goal: goal === undefined ? undefined : `${goal} s`,
    });
  }
  return figures;
}

async function otherBoards(program: Program, name: string): Promise<Figure[]> {
  const time = async (options: VirtualBoardOptions, sent: Program): Promise<string> =>
    inSeconds((await timeFlash(new VirtualBoard(options), sent)).seconds);
  const small: string[] = [];
  for (const screenSize of SMALL_SCREENS)
    small.push(`${screenSize.columns}x${screenSize.rows}: ${await time({ screenSize }, program)}`);
  return [
    { name: `Flash and verify ${name} on 1.4 with a small screen (modelled)`, measured: small.join(", ") },
    {
      name: "Flash and verify 4,096 random bytes on cake (modelled)",
      measured: await time({ firmware: "cake" }, noiseProgram(1, 4096)),
    },
  ];
}

/** Changes the last character of one line, with the program running. */
async function editTimes(program: Program, line: Line, name: string): Promise<Figure> {
  const changed = { ...line, text: line.text.slice(0, -1) + (line.text.endsWith("1") ? "2" : "1") };
  const edited = { ...program, lines: program.lines.map((each) => (each === line ? changed : each)) };
  const times: string[] = [];
  for (const firmware of TARGETS) {
    const virtual = new VirtualBoard({ firmware });
    const previous = await timeFlash(virtual, program, { run: true });
    const { seconds } = await timeFlash(virtual, edited, { run: true, previous });
    times.push(`${firmware.name}: ${inSeconds(seconds)}`);
  }
  const what = `${name} line (${line.text.length} characters)`;
  return { name: `Running again after an edit to the ${what} (modelled)`, measured: times.join(", "), goal: "3 s" };
}

async function faults(kind: keyof typeof FAULT_BOARDS): Promise<Figure> {
  const runs: FaultRun[] = [];
  for (let seed = 0; seed < FAULT_RUNS; seed++) {
    runs.push(await faultRun(FIRST_FAULT_SEED + seed, FAULT_BOARDS[kind]));
    await breathe();
  }
  const count = (ending: FaultRun["ending"]): number => runs.filter((run) => run.ending === ending).length;
  const injected = runs.reduce((sum, run) => sum + run.faults, 0);
  return {
    name: `${FAULT_RUNS} flashes over a bad line, ${kind} (${injected} faults)`,
    measured: `${count("wrong")} wrong, ${count("exact")} exact, ${count("reported")} reported failures`,
    goal: "0 wrong",
  };
}

async function watchMemory(): Promise<Figure> {
  const folder = mkdtempSync(join(tmpdir(), "ichigo-"));
  const file = join(folder, "game.ts");
  const save = (cycle: number): void =>
    writeFileSync(file, `import { print } from "ichigo/board";\nprint(${cycle});\n`);
  const reportPeak = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
  save(0);
  const words = ["flash", file, "--watch", "--virtual", "1.4", "--json"];
  const child = spawn(process.execPath, ["--import", reportPeak, packagePath("bin/ichigo.js"), ...words], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  let [cycles, peakKilobytes] = [0, Number.NaN];
  for await (const line of createInterface({ input: child.stdout })) {
    if (!line.startsWith("{")) peakKilobytes = Number(line);
    else if (++cycles <= WATCH_CYCLES) save(cycles);
    else child.kill("SIGINT");
  }
  await closed;
  rmSync(folder, { recursive: true });
  return {
    name: `Peak memory through ${cycles - 1} watch cycles`,
    measured: `${Math.round(peakKilobytes / 1024)} MB`,
    goal: "300 MB",
  };
}

export async function measure(): Promise<Figure[]> {
  const [program, name]: [Program, string] = existsSync(MAGAZINE)
    ? [readListing(readFileSync(MAGAZINE), { file: MAGAZINE }).program, "the magazine's 1,020 bytes"]
    : [noiseProgram(1, 1020), "1,020 random bytes (the magazine's listing is absent)"];
  const byLength = program.lines.toSorted((a, b) => a.text.length - b.text.length);
  return [
    ...(await speed(program, name)),
    ...(await otherBoards(program, name)),
    await editTimes(program, byLength[byLength.length >> 1] as Line, "median"),
    await editTimes(program, byLength.at(-1) as Line, "longest"),
    // The watcher mostly waits, so the fault runs go on meanwhile.
    ...(await Promise.all([faults("1.0 to 1.6"), watchMemory()])),
    await faults("IchigoCake"),
    await faults("small screens"),
  ];
}
