// Differential testing of the compiler:
//
//   npx tsx bench/fuzz.ts [--features a,b] [--targets a,b] [--from SEED] [--count N] [--shard I/N] [--reduce] [--parts] [--native] [--print | --check-types]
//
// Generates programs SEED, SEED+1, ... and runs each as JavaScript and as BASIC on the strict emulator: in up to three
// worlds, on its target with dirty variables and on one later release. Targets take turns. Of nine programs, one is
// built without optimising, and one may make mistakes and is built with --checked.
//
// --features takes the names in firmware-tests/compiler/generator/features.ts, such as `all`, `records,arrays/growing`
// or `all,-int32`. A program that does not fit, runs out of room, has a mistake proved or is ill-typed is counted
// apart, and another takes its place. A mismatch or a refusal is a finding. The first few of each cause are printed,
// with --reduce cut down while they fail alike. The same --features with `--from ITS_NUMBER --count 1` repeats one.
//
// --parts forces each program into small parts, and counts only those that then have two or more.
// --native rewrites each to be mostly machine code, and counts only those that then have some.
//
// Two flags leave the compiler out: --print shows the programs, and --check-types gives them to TypeScript's checker.
import { parseArgs } from "node:util";
import { release } from "../firmware-tests/compiler/builds.ts";
import { type Mix, mixOf } from "../firmware-tests/compiler/generator/features.ts";
import { typeErrors } from "../firmware-tests/compiler/generator/type-check.ts";
import { specimenOf, trial, type Verdict } from "../firmware-tests/compiler/trial.ts";
import { median } from "./figure.ts";

const PROGRESS_EVERY = 500;
const REPORTS_OF_A_CAUSE = { mismatch: 10, refused: 1, "ill-typed": 1 };
const NUMBERS_SHOWN = 12;
const COUNTED: readonly Verdict["kind"][] = ["agreed", "mismatch", "refused"];

const { values } = parseArgs({
  options: {
    features: { type: "string", default: "all" },
    targets: { type: "string" },
    from: { type: "string", default: "0" },
    count: { type: "string", default: "1000" },
    shard: { type: "string", default: "1/1" },
    reduce: { type: "boolean", default: false },
    parts: { type: "boolean", default: false },
    native: { type: "boolean", default: false },
    print: { type: "boolean", default: false },
    "check-types": { type: "boolean", default: false },
  },
});

function refuse(reason: string): never {
  console.error(reason);
  process.exit(2);
}

const [count, from, shard, shards] = [values.count, values.from, ...values.shard.split("/")].map(Number);
if (![count, from, shard, shards].every(Number.isInteger) || count < 1 || from < 0 || shard < 1 || shard > shards) {
  refuse("--count and --from take whole numbers, and --shard is like 1/2.");
}
const targets = (values.targets ?? (values.native ? `1.1,1.2,1.4,${values.parts ? "1.6" : "cake"}` : undefined))
  ?.split(",")
  .map(release);
const share = Math.ceil(count / shards);

function chosenMix(): Mix {
  try {
    return {
      ...mixOf([...values.features.split(","), ...(values.native ? ["-devices"] : [])]),
      isNative: values.native,
    };
  } catch (error) {
    return refuse((error as Error).message);
  }
}

/** Shards take turns in blocks, so that each meets every target and mode. */
function* numbersOfShard(): Generator<number> {
  for (let index = 0; ; index++) if (Math.floor(index / 36) % shards === shard - 1) yield from + index;
}

/** Gives whether every program passed. */
function inspect(mix: Mix): boolean {
  let [done, failed] = [0, 0];
  for (const number of numbersOfShard()) {
    const { source } = specimenOf(number, mix);
    const [error] = values.print ? [] : typeErrors(source);
    if (values.print || error) console.log(`// Program ${number}\n${error ?? source}`);
    if (error) failed++;
    if (++done === share) break;
  }
  if (!values.print) console.log(`${failed} of ${done} are ill-typed`);
  return failed === 0;
}

/** Gives whether nothing was found. */
function fuzz(mix: Mix): boolean {
  const outcomes = new Map<string, number[]>();
  const sizes: number[] = [];
  const nativeSizes: number[] = [];
  let [drawn, done, traps] = [0, 0, 0];

  function summary(): string {
    const { user, system } = process.cpuUsage();
    const rows = [...outcomes].sort().map(([outcome, numbers]) => {
      const examples = outcome === "agreed" ? "" : `  e.g. ${numbers.slice(0, NUMBERS_SHOWN).join(" ")}`;
      return `${String(numbers.length).padStart(7)}  ${outcome}${examples}`;
    });
    const cost = `${((user + system) / 1000 / drawn).toFixed(0)} ms of CPU each`;
    return [
      `${drawn} drawn, ${cost}; median ${median(sizes) || 0} bytes; ${traps} runs trapped as they should`,
      ...(values.native ? [`median ${median(nativeSizes)} bytes of machine code`] : []),
      ...rows,
    ].join("\n");
  }

  for (const number of numbersOfShard()) {
    const verdict = trial(number, { mix, targets, inParts: values.parts });
    const outcome = "cause" in verdict ? `${verdict.kind}: ${verdict.cause}` : verdict.kind;
    const numbers = outcomes.get(outcome) ?? [];
    outcomes.set(outcome, numbers);
    numbers.push(number);
    if (verdict.kind === "agreed") {
      sizes.push(verdict.bytes);
      nativeSizes.push(verdict.nativeBytes);
      traps += verdict.traps;
    } else if ("report" in verdict && numbers.length <= REPORTS_OF_A_CAUSE[verdict.kind]) {
      const shown = values.reduce ? trial(number, { mix, targets, inParts: values.parts, reduces: true }) : verdict;
      if ("report" in shown) console.log(`${shown.report}\n`);
    }
    if (COUNTED.includes(verdict.kind)) done++;
    // The second bound ends a run in which hardly anything fits.
    if (++drawn === 4 * share || done === share) break;
    if (drawn % PROGRESS_EVERY === 0) console.error(summary());
  }
  console.log(summary());
  return sizes.length === share;
}

process.exitCode = (values.print || values["check-types"] ? inspect : fuzz)(chosenMix()) ? 0 : 1;
