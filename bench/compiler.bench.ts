// Each example's size for firmware 1.4 against its minified direct-BASIC twin, which a test shows to behave alike, and
// the total of all listings and bench/programs against the last release's, and the natural programs. Then the
// command itself, in a fresh process each time: the median wall and CPU time of five runs, and the peak resident memory.
// `--sizes` stops after the sizes, and `--listings` also prints each pair of listings.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytesNeeded, compiled, directBasic, EXAMPLES, programAt } from "../firmware-tests/games/boards.ts";
import { RELEASED_SIZES, sizesFor, total } from "../firmware-tests/games/sizes.ts";
import { NATURAL } from "../firmware-tests/programs/natural.ts";
import { listedLine, type Program, programBytes } from "../src/basic/program.ts";
import { toUnicode } from "../src/firmware/charset.ts";
import { firmwareOf } from "../src/firmware/firmware.ts";
import { packagePath } from "../src/host/files.ts";
import { type Figure, median } from "./figure.ts";

const TARGET = firmwareOf("1.4");
const RUNS = 5;
/** Enough of `stage` below to need ten times the board's memory. The refusal's own figure is checked. */
const STAGES = 90;
const REPORT_USAGE = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

async function measureSizes(): Promise<Figure[]> {
  const figures: Figure[] = [];
  const ratios: number[] = [];
  for (const name of EXAMPLES) {
    const [ours, twin] = [await compiled(name, TARGET), await directBasic(name, TARGET)];
    const [bytes, twinBytes] = [programBytes(ours.lines), programBytes(twin.lines)];
    ratios.push(bytes / twinBytes);
    figures.push({
      name: `${name}: size for 1.4`,
      measured: `${bytes} bytes (${(bytes / twinBytes).toFixed(2)})`,
      baseline: `direct BASIC ${twinBytes} bytes`,
    });
    const text = ({ lines }: Program): string => lines.map((line) => toUnicode(listedLine(line))).join("\n");
    if (process.argv.includes("--listings")) console.error(`\n${name}\n${text(ours)}\n-- twin\n${text(twin)}`);
  }
  const measured = median(ratios).toFixed(3);
  const [now, then] = [total(await sizesFor(TARGET)), total(RELEASED_SIZES)];
  return [
    ...figures,
    { name: "Median size ratio to the twins", measured, baseline: "1", goal: "at most 1.15" },
    {
      name: "The listings and bench/programs, total for 1.4",
      measured: `${now} bytes (${(now / then).toFixed(3)})`,
      baseline: `${then} bytes in the last release`,
      goal: "8% less",
    },
  ];
}

/** Programs written with no thought for the board's limits. Four have twins that were adapted to them. */
async function measureNatural(): Promise<Figure[]> {
  const adapted = await sizesFor(
    TARGET,
    Object.keys(RELEASED_SIZES).filter((name) => name in NATURAL),
  );
  const figures: Figure[] = [];
  for (const name of Object.keys(NATURAL)) {
    const bytes = await bytesNeeded(() =>
      programAt(packagePath("firmware-tests", "programs", "natural", `${name}.ts`), TARGET),
    );
    const baseline = name in adapted ? `adapted ${adapted[name]} bytes` : undefined;
    figures.push({ name: `${name} as first written: size for 1.4`, measured: `${bytes} bytes`, baseline });
  }
  return figures;
}

function runNode(args: readonly string[], status: number): { cost: string; stderr: string } {
  const hook = `--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const env = { ...process.env, LC_ALL: "C" };
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const run = spawnSync(process.execPath, [hook, ...args], { encoding: "utf8", env });
    const seconds = (performance.now() - start) / 1000;
    if (run.status !== status) throw new Error(`${args.join(" ")} ended with ${run.status}:\n${run.stderr}`);
    const usage: NodeJS.ResourceUsage = JSON.parse(run.stderr.trimEnd().split("\n").at(-1) ?? "");
    return { seconds, cpu: (usage.userCPUTime + usage.systemCPUTime) / 1e6, bytes: usage.maxRSS * 1024, ...run };
  });
  const [seconds, cpu] = (["seconds", "cpu"] as const).map((key) => median(runs.map((run) => run[key])).toFixed(2));
  const megabytes = Math.round(Math.max(...runs.map((run) => run.bytes)) / 1e6);
  return { cost: `${seconds} s (${cpu} s of CPU), ${megabytes} MB`, stderr: runs[0]?.stderr ?? "" };
}

/** Loops, branches and calls, differing in their constants so that no two can be merged. */
function oversizedSource(): string {
  const stage = (n: number): string => `
function stage${n}(level: number): number {
  let total = 0;
  for (let i = 0; i < level; i++) {
    if (cells[i] > ${n + 3} && random(${n + 2}) === 1) total += cells[i] * ${n + 5};
    else cells[i] = random(${n + 100});
  }
  print("STAGE ${n}: ", total);
  return total;
}
score += stage${n}(input() & 15);
`;
  const stages = Array.from({ length: STAGES }, (_, n) => stage(n)).join("");
  const start =
    'import { input, print, random } from "ichigo/board";\nconst cells = new Int16Array(16);\nlet score = 0;';
  return `${start}\n${stages}print(score);\n`;
}

function measureBuilds(folder: string): Figure[] {
  const build = (source: string, status: number) =>
    runNode(
      [packagePath("bin", "ichigo.js"), "build", source, "--target", "1.2", "--out", join(folder, "game.bas")],
      status,
    );
  const baseline = `Node alone ${runNode(["--eval", "0"], 0).cost}`;
  const oversized = join(folder, "oversized.ts");
  writeFileSync(oversized, oversizedSource());
  const refusal = build(oversized, 1);
  const needed = Number(/([\d,]{5,}) bytes/.exec(refusal.stderr)?.[1]?.replaceAll(",", ""));
  if (!(needed >= 10 * TARGET.limits.programBytes)) throw new Error(`not ten times too large:\n${refusal.stderr}`);
  return [
    ...["ososugi", "puzzle"].map((game) => ({
      name: `Cold build of ${game} for 1.2`,
      measured: build(game, 0).cost,
      baseline,
      goal: "under 3 s and 300 MB",
    })),
    { name: `Refusing a source that needs ${needed} bytes`, measured: refusal.cost, baseline, goal: "under 10 s" },
  ];
}

export async function measure(): Promise<Figure[]> {
  const sizes = [...(await measureSizes()), ...(await measureNatural())];
  if (process.argv.includes("--sizes") || process.argv.includes("--listings")) return sizes;
  const folder = mkdtempSync(join(tmpdir(), "ichigo-bench-"));
  try {
    return [...sizes, ...measureBuilds(folder)];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
