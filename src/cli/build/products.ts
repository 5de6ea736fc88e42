// A SOURCE and the firmware asked for, to checked programs with their budgets.

import type { Part } from "../../basic/parts.ts";
import { lineCost, type Program, programBytes } from "../../basic/program.ts";
import type { Compilation } from "../../compiler/compilation.ts";
import { OverBudget } from "../../compiler/over-budget.ts";
import { buildMessages } from "../../diagnostics/catalogue/cli.ts";
import { buildWords } from "../../diagnostics/catalogue/reports.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { lintParts, type Usage } from "../../lint/lint.ts";
import { rulesOutFirmware } from "../../source/slots.ts";
import type { Source } from "../../source/source.ts";
import { say } from "../console.ts";

export interface ProductOptions {
  readonly optimise?: boolean;
  readonly checked?: boolean;
  /** What a listing may fail on: any of the linter's errors, only its size, or nothing. */
  readonly refuse: "errors" | "oversize" | "nothing";
}

export interface Product {
  readonly source: Source;
  readonly firmware: Firmware;
  /** The whole program, or its first part. */
  readonly program: Program;
  readonly parts: readonly Part[];
  /** Those of the deepest part. */
  readonly depths: Pick<Usage, "gosubDepth" | "forDepth"> & Partial<Pick<Usage, "depthsExact">>;
  readonly compilation?: Compilation;
}

/** One SOURCE for one firmware. */
export interface Attempt {
  readonly file: string;
  readonly name: string;
  readonly firmware: Firmware;
  /** Also there beside a failure, if the program could be measured. */
  readonly product?: Product;
  readonly warnings: readonly Diagnostic[];
  readonly failure?: Failure;
}

/** A compile may take a second, so a terminal is told which is under way. */
function whileShowing<Result>(job: string, work: () => Result): Result {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return work();
  process.stderr.write(printable(say(buildWords.building(job))));
  try {
    return work();
  } finally {
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}

type Result = Pick<Attempt, "product" | "warnings" | "failure">;

function compiled(source: Source, firmware: Firmware, compilation: Compilation): Result {
  const { program, parts, budget, warnings } = compilation;
  return { product: { source, firmware, program, parts, depths: budget, compilation }, warnings };
}

function make(source: Source, firmware: Firmware, { optimise, checked, refuse }: ProductOptions): Result {
  const { program, parts, compilation, diagnostics, placeOf } = whileShowing(`${source.name} (${firmware.name})`, () =>
    source.programFor(firmware, { optimise, checked, lint: false }),
  );
  if (compilation) return compiled(source, firmware, compilation);
  const reports = lintParts({ program, parts }, { target: firmware, locate: placeOf });
  const usages = reports.map(({ usage }) => usage);
  const depths = {
    gosubDepth: Math.max(...usages.map(({ gosubDepth }) => gosubDepth)),
    forDepth: Math.max(...usages.map(({ forDepth }) => forDepth)),
    depthsExact: usages.every(({ depthsExact }) => depthsExact),
  };
  const product = { source, firmware, program, parts, depths };
  const errors = reports.flatMap((report) => report.diagnostics).filter(({ severity }) => severity === "error");
  const isOversize = usages.some(({ freeBytes }) => freeBytes < 0);
  if (refuse === "errors" ? errors.length > 0 : refuse === "oversize" && isOversize)
    return { product, warnings: diagnostics, failure: new Failure(errors) };
  // What `lint` would only warn of is left to `lint`.
  return {
    product,
    warnings: [...diagnostics, ...errors.map((error): Diagnostic => ({ ...error, severity: "warning" }))],
  };
}

export function attempt(file: string, source: Source, firmware: Firmware, options: ProductOptions): Attempt {
  const job = { file, name: source.name, firmware };
  try {
    return { ...job, ...make(source, firmware, options) };
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    const measured = failure instanceof OverBudget ? compiled(source, firmware, failure.measured) : { warnings: [] };
    return { ...job, ...measured, failure };
  }
}

/** Why one SOURCE fails the build. Among several firmwares, it is enough that it fits one. */
export function failureOf(attempts: readonly Attempt[]): Failure | undefined {
  const { name = "", failure } = attempts.at(-1) ?? {};
  const fatal = attempts.find((each) => each.failure && !rulesOutFirmware(each.failure))?.failure;
  if (fatal || attempts.length === 1) return fatal ?? failure;
  if (!failure || attempts.some((each) => !each.failure)) return undefined;
  const heading: Diagnostic = { severity: "error", message: buildMessages["fits-no-firmware"](name) };
  return new Failure([heading, ...failure.diagnostics], failure.blame);
}

interface Piece {
  readonly slot?: number;
  readonly program: Program;
  readonly bytes: number;
}

/** What goes into each slot, or the whole program. */
export function piecesOf({ program, parts, compilation }: Product): Piece[] {
  return (parts.length > 0 ? parts : [{ program }]).map((piece, index) => ({
    ...piece,
    bytes: programBytes(piece.program.lines) + (compilation?.reservedBytes[index] ?? 0),
  }));
}

/** Costliest first. The sum is that of the pieces. A listing has no functions, so its lines stand in for them. */
export function costsOf(product: Product): { name: string; bytes: number }[] {
  const { compilation, parts } = product;
  const pieces = piecesOf(product);
  const costs = compilation
    ? [
        ...compilation.functionBytes,
        ...compilation.nativeFunctions.map(({ name, bytes }) => ({ name: `${name} (machine code)`, bytes })),
      ]
    : pieces.flatMap(({ slot, program }) =>
        program.lines.map(({ number, text }) => ({
          name: parts.length > 1 ? `line ${number} (slot ${slot})` : `line ${number}`,
          bytes: lineCost(text.length),
        })),
      );
  const rest = { name: "(reserved)", bytes: totalOf(pieces) - totalOf(costs) };
  return [...costs, rest].filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes);
}

export function totalOf(items: readonly { readonly bytes: number }[]): number {
  return items.reduce((sum, { bytes }) => sum + bytes, 0);
}
