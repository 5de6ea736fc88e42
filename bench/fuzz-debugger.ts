// Holds the debugger against JavaScript:
//
//   npx tsx bench/fuzz-debugger.ts [--from SEED] [--count N]
//
// Each of the compiler fuzzer's programs is stopped before every statement. Its debug build must print what the
// JavaScript does, and every variable that the debugger shows must have JavaScript's value.
import { parseArgs } from "node:util";
import { DISTINCT_TARGETS } from "../firmware-tests/compiler/builds.ts";
import { debugged } from "../firmware-tests/compiler/debugged.ts";
import { mixOf } from "../firmware-tests/compiler/generator/features.ts";
import { specimenOf } from "../firmware-tests/compiler/trial.ts";
import { Failure } from "../src/diagnostics/diagnostic.ts";

const { values } = parseArgs({
  options: { from: { type: "string", default: "0" }, count: { type: "string", default: "300" } },
});
const totals = { programs: 0, refused: 0, wrong: 0, compared: 0, unknown: 0 };
for (let number = Number(values.from); number < Number(values.from) + Number(values.count); number++) {
  const { source, runs } = specimenOf(number, mixOf(["all"]));
  try {
    const { faults, compared, unknown } = debugged(
      source,
      runs[0].world,
      DISTINCT_TARGETS[number % DISTINCT_TARGETS.length],
    );
    if (faults.length > 0) console.log([`Program ${number}`, source, ...faults.slice(0, 3)].join("\n"));
    totals.programs++;
    totals.wrong += Number(faults.length > 0);
    totals.compared += compared;
    totals.unknown += unknown;
  } catch (error) {
    console.log(`Program ${number}: ${error instanceof Failure ? error.message : (error as Error).stack}`);
    totals[error instanceof Failure ? "refused" : "wrong"]++;
  }
}
console.log(totals);
process.exitCode = Number(totals.wrong > 0);
