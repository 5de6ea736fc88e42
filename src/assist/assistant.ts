/** What an editor asks. Every answer is plain data, in both languages, and every position is an offset in the draft's text. */
import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import type { Compilation, CompileOptions } from "../compiler/compilation.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/message.ts";

/** A program as it stands in an editor. */
export interface Draft {
  /** With `/` between folders. */
  readonly file: string;
  readonly text: string;
  /** A firmware's name, such as "1.4". */
  readonly target: string;
  /** The text of a file that it imports. Without this, it can import only `ichigo/board`. */
  read?(path: string): string | undefined;
}

export interface Edit extends Span {
  readonly text: string;
}

export interface Fix {
  readonly title: Text;
  readonly edits: readonly Edit[];
}

export interface Finding extends Omit<Diagnostic, "fix"> {
  /** Absent for a finding about the whole program, or about a file that it imports. */
  readonly span?: Span;
  readonly fix?: Fix;
}

export interface Report {
  readonly findings: readonly Finding[];
  /** Of all its parts, machine code included, also when it is over the limit. Absent when a mistake left nothing to measure. */
  readonly size?: { readonly bytes: number; readonly limit: number };
  /** Only when no finding is an error. */
  readonly program?: Program;
  /** Set for a program that runs only from slots. `program` is then the first part. */
  readonly parts?: readonly Part[];
  /** Every path that its imports asked for, found or not. */
  readonly imports?: readonly string[];
  /** For TypeScript that was built: its BASIC, parts and mappings, also when it is over the limit. */
  readonly compilation?: Compilation;
}

export interface Help {
  /** How it is written, as code. */
  readonly signature: string;
  /** Plain sentences, with code between backticks. */
  readonly about?: Text;
}

export interface Completion extends Partial<Help> {
  readonly label: string;
  readonly kind: "function" | "method" | "property" | "variable" | "constant" | "type" | "keyword";
  /** To make as well: the import of a name from `ichigo/board`. */
  readonly edits?: readonly Edit[];
}

/** The span is the part of a word that has been typed. The editor filters the options by it. */
export interface Completions extends Span {
  readonly options: readonly Completion[];
}

/** No method throws for a user's mistake. */
export interface Assistant {
  /** Whether the text is meant for a board at all. */
  isProgram(draft: Draft): boolean;
  /** Quick enough for each pause in typing. For TypeScript it stops before the optimiser, and so has no size. */
  check(draft: Draft): Report;
  /** All that `ichigo build` would say. It may take seconds. */
  build(draft: Draft, options?: Pick<CompileOptions, "checked" | "slots">): Report;
  complete(draft: Draft, offset: number): Completions;
  hover(draft: Draft, offset: number): (Help & Span) | undefined;
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const lastFirst = edits.toSorted((a, b) => b.start - a.start);
  return lastFirst.reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}
