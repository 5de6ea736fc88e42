// `npx tsx bench/fuzz.ts [--count N] [--seed S] [--shard I/N] [--no-shrink]`: differential testing of the compiler.
//
// Generates programs S, S+1, ... and runs each as JavaScript with 16-bit arithmetic and as BASIC on the strict
// emulator: for up to three sets of inputs, on its target with dirty variables and on one later release. Targets take
// turns. Of nine programs, one is built without optimising, and one may make mistakes and is built with --checked.
// A program that does not fit the board, whose mistake is proved when building, or that TypeScript's checker rejects,
// is counted apart, and another takes its place. Any other refusal, or a crash, is a mismatch. Each mismatch is shrunk
// and printed, and `--seed ITS_NUMBER --count 1` repeats it.
import { parseArgs } from "node:util";
import { trial } from "../firmware-tests/compiler/trial.ts";
import { median } from "./figure.ts";

const PROGRESS_EVERY = 250;

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "1000" },
    seed: { type: "string", default: "0" },
    shard: { type: "string", default: "1/1" },
    "no-shrink": { type: "boolean", default: false },
  },
});
const [count, seed, shard, shards] = [values.count, values.seed, ...values.shard.split("/")].map(Number);
if (![count, seed, shard, shards].every(Number.isInteger) || count < 1 || seed < 0 || shard < 1 || shard > shards) {
  console.error("--count and --seed take whole numbers, and --shard is like 1/2.");
  process.exit(2);
}

/** Shards take turns in blocks, so that each meets every target and mode. */
function* numbersOfShard(): Generator<number> {
  for (let index = 0; ; index++) if (Math.floor(index / 36) % shards === shard - 1) yield seed + index;
}

const share = Math.ceil(count / shards);
const sizes: number[] = [];
const tally = { mismatches: 0, "over-budget": 0, "proved-mistake": 0, "ill-typed": 0, traps: 0 };

function summary(): string {
  const { user, system } = process.cpuUsage();
  const milliseconds = (user + system) / 1000 / (sizes.length + tally.mismatches);
  return [
    `${sizes.length} of ${share} agreed`,
    `${tally.mismatches} mismatched`,
    `${tally["over-budget"]} more did not fit`,
    `${tally["proved-mistake"]} more had a mistake proved`,
    `${tally["ill-typed"]} more were not valid TypeScript`,
    `${tally.traps} runs trapped as they should`,
    `median ${median(sizes)} bytes`,
    `${milliseconds.toFixed(0)} ms of CPU each`,
  ].join(", ");
}

for (const number of numbersOfShard()) {
  const verdict = trial(number, { shrinks: !values["no-shrink"] });
  if (verdict.kind !== "agreed" && verdict.kind !== "mismatch") {
    tally[verdict.kind]++;
    continue;
  }
  if (verdict.kind === "agreed") {
    sizes.push(verdict.bytes);
    tally.traps += verdict.traps;
  } else {
    tally.mismatches++;
    console.log(`${verdict.report}\n`);
  }
  const done = sizes.length + tally.mismatches;
  if (done === share) break;
  if (done % PROGRESS_EVERY === 0) console.error(summary());
}
console.log(summary());
process.exitCode = tally.mismatches > 0 ? 1 : 0;
