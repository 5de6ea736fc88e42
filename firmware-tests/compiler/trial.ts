/** One generated program, built one way and run against its JavaScript. Shared by the tests and bench/fuzz.ts. */
import fc from "fast-check";
import type { Compilation, CompileOptions } from "../../src/compiler/compilation.ts";
import { Failure } from "../../src/diagnostics/diagnostic.ts";
import { releasesFrom } from "../../src/firmware/firmware.ts";
import { build, DISTINCT_TARGETS, describeOptions } from "./builds.ts";
import { carelessPrograms, type Specimen, wellDefinedPrograms } from "./generator/programs.ts";
import { difference, listing, soil, staticFaults, strictBoard, withinBudget } from "./on-board.ts";
import { ENTRY } from "./reference/run.ts";

export type Verdict =
  | { readonly kind: "agreed"; readonly bytes: number; readonly traps: number }
  /** Rightly refused, so nothing was compared: too large, or a careless program whose mistake can be proved. */
  | { readonly kind: "over-budget" | "proved-mistake" }
  /** TypeScript's own checker rejects it, as it may code that follows `exit()`. */
  | { readonly kind: "ill-typed" }
  | { readonly kind: "mismatch"; readonly cause: string; readonly report: string };

const PROVED_MISTAKES = ["index-out-of-range", "shift-out-of-range", "divide-by-zero"];
const MODES = [{}, {}, {}, { optimise: false }, {}, {}, {}, {}, { checked: true }];

/** The number of targets and of modes have no common factor, so every pairing comes round. */
function optionsOf(number: number): CompileOptions {
  return { target: DISTINCT_TARGETS[number % DISTINCT_TARGETS.length], ...MODES[number % MODES.length] };
}

function judge({ source, runs }: Specimen, options: CompileOptions, number: number): Verdict {
  const mismatch = (cause: string, ...details: string[]): Verdict => ({
    kind: "mismatch",
    cause,
    report: [`Program ${number}, ${describeOptions(options)}: ${cause}`, source, ...details].join("\n"),
  });
  let compilation: Compilation;
  try {
    compilation = build({ [ENTRY]: source }, options);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) return mismatch("crash", String((thrown as Error).stack));
    const { id } = thrown.diagnostics[0].message;
    if (options.checked && PROVED_MISTAKES.includes(id)) return { kind: "proved-mistake" };
    if (id === "type-error") return { kind: "ill-typed" };
    return id === "over-budget" ? { kind: id } : mismatch(`refused as ${id}`, thrown.message);
  }

  const { program, budget } = compilation;
  const faults = staticFaults(compilation, options.target);
  if (faults.length > 0) return mismatch("wrong budget or lint error", listing(program), ...faults);
  const releases = releasesFrom(options.target);
  const own = soil(strictBoard(program, withinBudget(options.target, compilation)), number);
  const later = strictBoard(program, releases[1 + (number % (releases.length - 1))]);
  for (const { world, expected } of runs) {
    const found = difference(own, world, expected) ?? difference(later, world, expected);
    if (found) return mismatch("runs differently", listing(program), found);
  }
  return { kind: "agreed", bytes: budget.bytes, traps: runs.filter(({ expected }) => expected.mistake).length };
}

/** Program `number` is always the same one. A mismatch comes back shrunk, with the same cause. */
export function trial(number: number, { shrinks = true } = {}): Verdict {
  const options = optionsOf(number);
  let verdict: Verdict | undefined;
  const property = fc.property(options.checked ? carelessPrograms : wellDefinedPrograms, (specimen) => {
    const found = judge(specimen, options, number);
    verdict ??= found;
    const fails = found.kind === "mismatch" && verdict.kind === "mismatch" && found.cause === verdict.cause;
    if (fails) verdict = found;
    return !fails;
  });
  // Neighbouring seeds start fast-check's generator in like states.
  const seed = Math.imul(number, 0x9e3779b1);
  const { errorInstance } = fc.check(property, { seed, numRuns: 1, endOnFailure: !shrinks });
  if (!verdict) throw errorInstance;
  return verdict;
}
