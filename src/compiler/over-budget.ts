import { type Diagnostic, Failure } from "../diagnostics/diagnostic.ts";
import type { Compilation } from "./compilation.ts";

/** The refusal of a program that was built and measured, but that no board can hold. */
export class OverBudget extends Failure {
  /** For its figures only: it must never be written or run. */
  readonly measured: Compilation;

  constructor(diagnostics: readonly Diagnostic[], measured: Compilation) {
    super(diagnostics);
    this.measured = measured;
  }
}
