import type { Message } from "./message.ts";

export type Severity = "error" | "warning" | "note";

/** A stretch of one line of a user's file. */
export interface Place {
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** From 1, in UTF-16 units of `lineText`, as editors count. */
  readonly column: number;
  readonly length: number;
  readonly lineText: string;
}

export interface Diagnostic {
  readonly severity: Severity;
  readonly message: Message;
  readonly place?: Place;
  /** The BASIC line number, where there is one. */
  readonly basicLine?: number;
  /** The one sure cure, if there is one: the text to put in a place. */
  readonly fix?: { readonly place: Place; readonly text: string };
}

/** Whose fault a failure is: the program's or the board's (exit status 1), or the call's (2). */
export type Blame = "program" | "call";

/** A failure that a user can act on. Anything else that is thrown is a bug of ours. */
export class Failure extends Error {
  readonly diagnostics: readonly Diagnostic[];
  readonly blame: Blame;

  constructor(diagnostics: readonly Diagnostic[], blame: Blame = "program") {
    super(diagnostics.map(({ message }) => message.text.en).join("\n"));
    this.name = "Failure";
    this.diagnostics = diagnostics;
    this.blame = blame;
  }
}

export function programFailure(message: Message, place?: Place): Failure {
  return new Failure([{ severity: "error", message, place }], "program");
}

export function lineFailure(message: Message, basicLine: number, place?: Place): Failure {
  return new Failure([{ severity: "error", message, basicLine, place }], "program");
}

export function callFailure(message: Message): Failure {
  return new Failure([{ severity: "error", message }], "call");
}
