// `npx tsx bench/fuzz-minify.ts [--count N] [--seed S] [--parts]`: differential testing of minify, format and renumbering.
//
// Generates programs S, S+1, ... and rewrites each without the emulator check that the commands end with. The original
// and each result then run on the target, on the newest firmware and on one between. Targets take turns. A program
// that does not fit the board is passed over. `--seed ITS_NUMBER --count 1` repeats a mismatch.
//
// With --parts, each program is forced into small parts instead. One that is refused is passed over.
import { parseArgs } from "node:util";
import { trial, type Verdict } from "../firmware-tests/minify/trial.ts";
import { listingTrial } from "../firmware-tests/split/listing-trial.ts";
import { median } from "./figure.ts";

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "1000" },
    seed: { type: "string", default: "0" },
    parts: { type: "boolean" },
  },
});
const [count, first] = [Number(values.count), Number(values.seed)];
if (!Number.isInteger(count) || !Number.isInteger(first) || count < 1 || first < 0) {
  console.error("--count and --seed take whole numbers.");
  process.exit(2);
}

const verdicts: Verdict[] = [];
let seed = first;
for (; verdicts.length < count; seed++) {
  const verdict = (values.parts ? listingTrial : trial)(seed);
  if (verdict) verdicts.push(verdict);
  for (const report of verdict?.mismatches ?? []) console.log(report);
}
const howMany = (test: (verdict: Verdict) => boolean): number => verdicts.filter(test).length;
const mismatched = howMany(({ mismatches }) => mismatches.length > 0);
console.log(
  [
    `seeds ${first} to ${seed - 1}: ${count - mismatched} of ${count} agreed`,
    ...(values.parts
      ? []
      : [
          `${howMany(({ saving }) => saving > 0)} were shrunk`,
          `${howMany(({ renumbered }) => renumbered)} renumbered`,
          `median saving ${(median(verdicts.map(({ saving }) => saving)) * 100).toFixed(0)}%`,
        ]),
  ].join(", "),
);
process.exitCode = mismatched > 0 ? 1 : 0;
