// Times the built command in a fresh process, from start to exit, as a median of runs that alternate with the
// baseline, an empty script. The files are 500 generated listings that fill most of the board's memory, or copies of
// those under `--listings DIR`. Memory is the process's peak resident size.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RandomBasic } from "../firmware-tests/random-basic.ts";
import { type Figure, median } from "./figure.ts";
import { outsideListings } from "./outside-listings.ts";

const FILES = 500;
const COMMAND = join(import.meta.dirname, "../bin/ichigo.js");
const PEAK_REPORTER = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";
/** Loading extra certificates triples a bare start, which would flatter the ratio. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function generated(seed: number): string {
  const random = new RandomBasic(seed);
  for (;;) {
    const text = random
      .program(true)
      .map((line, index) => `${index * 10 + 10} ${line}\n`)
      .join("");
    if (text.length > 800 && text.length < 1000) return text;
  }
}

function run(folder: string, ...args: string[]): { ms: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { ms: performance.now() - start, stdout, stderr };
}

export async function measure(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "ichigo-bench-"));
  try {
    const outside = outsideListings();
    const names = Array.from({ length: FILES }, (_, index) => `${index}.bas`);
    for (const [index, name] of names.entries()) {
      writeFileSync(
        join(folder, name),
        outside.length > 0 ? readFileSync(outside[index % outside.length] as string) : generated(index),
      );
    }
    writeFileSync(join(folder, "one.bas"), generated(0));
    writeFileSync(join(folder, "empty.cjs"), "");
    writeFileSync(join(folder, "peak.cjs"), PEAK_REPORTER);

    const pairs = Array.from(
      { length: 21 },
      () => [run(folder, "empty.cjs").ms, run(folder, COMMAND, "lint", "one.bas").ms] as const,
    );
    const [bare, one] = [median(pairs.map(([ms]) => ms)), median(pairs.map(([, ms]) => ms))];
    const many = Array.from({ length: 3 }, () =>
      run(folder, "--require", "./peak.cjs", COMMAND, "lint", "--json", ...names),
    );
    if (many.some(({ stdout }) => JSON.parse(stdout).length !== FILES)) throw new Error("lint left files out");
    const kind = outside.length > 0 ? "outside" : "generated";
    return [
      {
        name: "Lint one file",
        measured: `${one.toFixed(0)} ms (${(one / bare).toFixed(2)}x)`,
        baseline: `${bare.toFixed(0)} ms, a bare Node start`,
        goal: "at most 5x",
      },
      {
        name: `Lint ${FILES} ${kind} files`,
        measured: `${(median(many.map(({ ms }) => ms)) / 1000).toFixed(2)} s`,
        goal: "under 3 s",
      },
      {
        name: "Their peak memory",
        measured: `${(Math.max(...many.map(({ stderr }) => Number(stderr))) / 1024).toFixed(0)} MB`,
        goal: "under 200 MB",
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
