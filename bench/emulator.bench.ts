// The emulator's speed, memory and modelled time.
//
// Speed: `ichigo run --json` on `FOR..:A=A+1:NEXT`, cut off at 20 million statements. The rate is those statements over
// the whole process's CPU time, start-up included; the median of three runs.
// Machine code: CPU time in this process for 300 calls of a loop that takes a CRC of the font, bit by bit.
// Memory: the process's peak resident size on a program that prints for ever, at two lengths of run ten times apart.
// Boards: CPU time in this process to make a board, load a one-line program, type RUN and read the screen.
// Modelled time: TICK() after the loop whose timings the vendor published in its source, with 10,000 passes.
import { spawnSync } from "node:child_process";
import { Board } from "../src/emulator/board.ts";
import { type Figure, median } from "./figure.ts";

const COMMAND = `${import.meta.dirname}/../bin/ichigo.js`;
const REPORT_USAGE =
  "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";
const PUBLISHED_TICKS = { "1.1": 2155, "1.2": 1284, "1.3": 1793 };

function runEndless(program: string, statements: number): { cpuSeconds: number; megabytes: number } {
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_USAGE, COMMAND, "run", "--json", "--max-statements", String(statements)],
    { input: `${program}\nRUN\n`, encoding: "utf8", maxBuffer: 2 ** 24 },
  );
  const outcome = JSON.parse(stdout);
  if (outcome.state !== "running" || outcome.statements !== statements) throw new Error(`${program} did not run on`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr);
  return { cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024 };
}

function speed(): Figure {
  const statements = 20_000_000;
  const runs = [1, 2, 3].map(() => runEndless("10 FOR I=1 TO 30000:A=A+1:NEXT:GOTO 10", statements).cpuSeconds);
  return {
    name: "Statements a second",
    measured: `${(statements / median(runs) / 1e6).toFixed(2)} million`,
    goal: "2 million",
  };
}

/** Thumb, for `crc = crc & 1 ? crc >> 1 ^ r3 : crc >> 1` eight times on each of r0 bytes at r2. */
const CRC_LOOP = "#2100,#B410,#7814,#3201,#4061,#2408,#0849,#D300,#4059,#3C01,#D1FA,#3801,#D1F4,#BC10,#4770";

function machineCodeSpeed(): Figure {
  const calls = 300;
  const board = new Board().type(`LET[0],${CRC_LOOP}\nFORI=1TO${calls}:A=USR(#800,#700):NEXT\n`);
  const start = process.cpuUsage();
  board.run();
  const { user, system } = process.cpuUsage(start);
  const { latest, calls: made } = board.machineCode;
  if (!latest || made !== calls || board.error) throw new Error("the machine code did not run");
  return {
    name: "Instructions of machine code a second",
    measured: `${((latest.instructions * calls) / (user + system)).toFixed(1)} million`,
    goal: "10 million",
  };
}

function memory(statements: number): Figure {
  return {
    name: `Peak memory printing for ${statements / 1e6} million statements`,
    measured: `${runEndless('10 ?"HELLO, WORLD":GOTO 10', statements).megabytes.toFixed(0)} MB`,
    goal: "flat, under 150 MB",
  };
}

function boardCost(): Figure {
  const boards = 50_000;
  const program = { lines: [{ number: 1, text: "?1+2" }], data: [] };
  const start = process.cpuUsage();
  for (let made = 0; made < boards; made++) {
    const board = new Board().load(program);
    board.type("RUN\n").run();
    if (board.screen.at(-2) !== "3") throw new Error("the board did not print 3");
  }
  const { user, system } = process.cpuUsage(start);
  return { name: "A new board, one short run", measured: `${((user + system) / boards).toFixed(0)} µs` };
}

function modelledTicks([firmware, published]: [string, number]): Figure {
  const board = new Board({ firmware });
  board.type("10 CLT:FOR I=1 TO 10000:A=A+1:NEXT:T=TICK()\nRUN\n").run();
  return {
    name: `Modelled ticks for the published loop on ${firmware}`,
    measured: String(board.variable("T")),
    baseline: `${published} (published; the model is calibrated to it)`,
    goal: "within 15%",
  };
}

export async function measure(): Promise<Figure[]> {
  return [
    speed(),
    machineCodeSpeed(),
    memory(1e6),
    memory(1e7),
    boardCost(),
    ...Object.entries(PUBLISHED_TICKS).map(modelledTicks),
  ];
}
