/** One generated program, built one way and run against its JavaScript. Shared by the tests and bench/fuzz.ts. */
import fc from "fast-check";
import { parseSlots } from "../../src/basic/parts.ts";
import type { Compilation, CompileOptions } from "../../src/compiler/compilation.ts";
import { Failure } from "../../src/diagnostics/diagnostic.ts";
import { renderDiagnostic } from "../../src/diagnostics/render.ts";
import { type Firmware, releasesFrom } from "../../src/firmware/firmware.ts";
import { lintParts } from "../../src/lint/lint.ts";
import { build, DISTINCT_TARGETS, describeOptions, release } from "./builds.ts";
import { type Mix, mixOf } from "./generator/features.ts";
import { Programs, type Specimen } from "./generator/programs.ts";
import { typeErrors } from "./generator/type-check.ts";
import { compare, listing, staticFaults, strictBoard, withDirtyVariables, withinBudget } from "./on-board.ts";
import { ENTRY, reference } from "./reference/run.ts";

export type Verdict =
  | {
      readonly kind: "agreed";
      readonly bytes: number;
      readonly traps: number;
      readonly parts: number;
      readonly nativeBytes: number;
    }
  /** Rightly refused or stopped: too large, out of room, or a careless program whose mistake can be proved. */
  | {
      readonly kind: "over-budget" | "out-of-room" | "in-one-part" | "not-native" | "proved-mistake";
      readonly cause?: string;
    }
  /** A finding. Where TypeScript's standard checker rejects a program too, it is ill-typed, and the generator's fault. */
  | { readonly kind: "mismatch" | "refused" | "ill-typed"; readonly cause: string; readonly report: string };

const APPENDS = [0, 1, 2, 3, 200];
const PROVED_MISTAKES = ["index-out-of-range", "shift-out-of-range", "divide-by-zero"];
const OVER_BUDGET = ["over-budget", "far-over-budget", "too-many-cells", "too-large-for-slots", "split-call"];
const BEYOND_THE_LANGUAGE = ["unsupported-here", "codes-differ", "number-too-large", "string-or-number"];
const MODES = [{}, {}, {}, { optimise: false }, {}, {}, {}, {}, { checked: true }];

/** The number of targets and of modes have no common factor, so every pairing comes round. */
function optionsOf(number: number, targets: readonly Firmware[]): CompileOptions {
  return { target: targets[number % targets.length], ...MODES[number % MODES.length] };
}

const SLOTS = ["0-3,100-111", "100-115", "2,0,3,1,120-131", "227,3,100-113", "0-3,100-111"].map(parseSlots);

/** Each part holds a fraction of the program, beside what the roll call takes. */
function inSmallParts(number: number, { target }: CompileOptions, { isNative }: Mix): Partial<CompileOptions> {
  // Each part that calls machine code holds all of it.
  const share = (isNative ? 0.55 : 0.2) + 0.06 * (number % 7);
  const rollCall = target.has("stringValues") ? 85 : 110;
  return {
    slots: SLOTS[number % SLOTS.length],
    partBytes: (whole) => Math.min(1024, rollCall + Math.floor(whole * share)),
    // The search comes before the cut, and is tried without --parts.
    ...(number % 11 > 0 && { search: false }),
  };
}

function judge({ source, runs }: Specimen, options: CompileOptions, number: number): Verdict {
  const finding = (kind: "mismatch" | "refused" | "ill-typed", cause: string, ...details: string[]): Verdict => ({
    kind,
    cause,
    report: [`Program ${number}, ${describeOptions(options)}: ${kind}, ${cause}`, source, ...details].join("\n"),
  });
  let compilation: Compilation;
  try {
    compilation = build({ [ENTRY]: source }, options);
  } catch (thrown) {
    if (!(thrown instanceof Failure)) return finding("mismatch", "crash", String((thrown as Error).stack));
    const first = thrown.diagnostics.find(({ severity }) => severity === "error") ?? thrown.diagnostics[0];
    const { id } = first.message;
    if (options.checked && PROVED_MISTAKES.includes(id)) return { kind: "proved-mistake" };
    if (OVER_BUDGET.includes(id)) return { kind: "over-budget", cause: id };
    if (/^native-(cannot|too)/.test(id)) return { kind: "not-native", cause: id };
    // The rewriting for machine code may ask more of the language than it has.
    if (source.includes("@native") && BEYOND_THE_LANGUAGE.includes(id)) return { kind: "not-native", cause: id };
    const errors = typeErrors(source);
    return errors.length > 0
      ? finding("ill-typed", id, ...errors)
      : finding("refused", id, renderDiagnostic(first, "en"));
  }

  const { program, parts, budget } = compilation;
  if (parts.length === 1) return { kind: "in-one-part" };
  if (source.includes("@native") && compilation.nativeBytes === 0) return { kind: "not-native" };
  const text = parts.map((part) => `Slot ${part.slot}\n${listing(part.program)}`).join("\n") || listing(program);
  const faults = staticFaults(compilation, options.target);
  if (faults.length > 0) return finding("mismatch", "wrong budget or lint error", text, ...faults);
  // Where a later board is said to differ, it need not agree.
  const differs = lintParts(compilation, options).some(({ diagnostics }) =>
    diagnostics.some(({ message }) => message.id === "board-differs"),
  );
  const releases = releasesFrom(options.target).filter(
    ({ platform }) =>
      (!differs || platform === options.target.platform) &&
      !(compilation.nativeBytes && platform.processor === "risc-v"),
  );
  const own = withDirtyVariables(strictBoard(compilation, withinBudget(options.target, compilation)), number);
  const later = strictBoard(compilation, releases[1 + (number % (releases.length - 1))] ?? options.target);
  const found = runs.flatMap(({ world, expected }) =>
    [own, later].map((board) => {
      const difference = compare(board, world, expected);
      if (!difference || expected.mistake?.kind !== "index") return difference;
      // An array that can grow takes `a[a.length] = x` as JavaScript does, so its index is checked after `x`.
      // Only a trap or just that will do.
      const run = reference({ [ENTRY]: source });
      return APPENDS.some((appends) => !compare(board, world, run(world, { appends }))) ? undefined : difference;
    }),
  );
  const wrong = found.find((each) => each && !each.isOutOfRoom);
  const agreesAsBasic = (): boolean =>
    judge({ source: source.replaceAll("@native", ""), runs }, options, number).kind !== "mismatch";
  const cause =
    wrong && compilation.nativeBytes > 0 && agreesAsBasic() ? "runs differently as machine code" : "runs differently";
  if (wrong) return finding("mismatch", cause, text, ...compilation.assembly, wrong.text);
  if (found.some(Boolean)) return { kind: "out-of-room" };
  return {
    kind: "agreed",
    parts: parts.length,
    nativeBytes: compilation.nativeBytes,
    bytes: budget.bytes,
    traps: runs.filter(({ expected }) => expected.mistake).length,
  };
}

/** Those of the mix that the target can build. */
function programsFor({ kits, ...mix }: Mix, { target, checked }: CompileOptions): Programs {
  const fitting = kits.filter(({ since = "1.0" }) => release(since).versionNumber <= target.versionNumber);
  return new Programs({ ...mix, kits: fitting }, checked);
}

/** Neighbouring seeds start fast-check's generator in like states. */
function seedOf(number: number): number {
  return Math.imul(number, 0x9e3779b1);
}

/** Program `number` of a mix is always the same one. */
export function specimenOf(number: number, mix: Mix, targets = DISTINCT_TARGETS): Specimen {
  return fc.sample(programsFor(mix, optionsOf(number, targets)), { seed: seedOf(number), numRuns: 1 })[0];
}

/** With `reduces`, a finding comes back as small as it can be with the same cause. */
export function trial(
  number: number,
  { mix = mixOf(["all"]), reduces = false, inParts = false, targets = DISTINCT_TARGETS } = {},
): Verdict {
  const usual = optionsOf(number, targets);
  // The search takes most of the time, and changes little in machine code.
  const quickly = mix.isNative && number % 25 !== 0 && { search: false };
  const options = { ...usual, ...quickly, ...(inParts && inSmallParts(number, usual, mix)) };
  let verdict: Verdict | undefined;
  const property = fc.property(programsFor(mix, options), (specimen) => {
    const found = judge(specimen, options, number);
    verdict ??= found;
    const fails = "report" in found && found.kind === verdict.kind && found.cause === verdict.cause;
    if (fails) verdict = found;
    return !fails;
  });
  const { errorInstance } = fc.check(property, { seed: seedOf(number), numRuns: 1, endOnFailure: !reduces });
  if (!verdict) throw errorInstance;
  return verdict;
}
