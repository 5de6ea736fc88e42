/** Gathers what is wrong with a program, and keeps one mistake from being told twice. */
import type TS from "typescript";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { LIMITS } from "./limits.ts";
import { placeIn } from "./source-files.ts";
import { ts } from "./typescript.ts";

/** Thrown to give up on one statement. */
export class Refused {
  readonly node: TS.Node;
  /** Undefined when TypeScript, or an earlier refusal, should already have said what is wrong. */
  readonly message: Message | undefined;

  constructor(node: TS.Node, message: Message | undefined) {
    this.node = node;
    this.message = message;
  }
}

export function refuse(node: TS.Node, message?: Message): never {
  throw new Refused(node, message);
}

interface Span {
  readonly file: TS.SourceFile;
  readonly start: number;
  readonly end: number;
}

interface Entry extends Span {
  message(): Message;
}

const spanOf = (node: TS.Node): Span => ({ file: node.getSourceFile(), start: node.getStart(), end: node.end });

const contains = (outer: Span, { file, start }: Span): boolean =>
  outer.file === file && outer.start <= start && start < outer.end;

/** The stretch in which further errors are likely to be echoes of a refusal of this node. */
function reach(node: TS.Node): Span {
  const whole = (it: TS.Node): boolean =>
    !it.parent || ts.isStatement(it) || ts.isIterationStatement(it.parent, false) || ts.isIfStatement(it.parent);
  return spanOf(ts.findAncestor(node, whole) ?? node);
}

export class Refusals {
  private readonly ours: (Entry & { readonly reach: Span })[] = [];
  private readonly typeScripts: Entry[] = [];
  private unexplained: TS.Node | undefined;

  add(node: TS.Node, message: Message | undefined): void {
    if (!message) this.unexplained ??= node;
    else if (this.ours.length < 10 * LIMITS.refusals) {
      const span = spanOf(node);
      if (this.ours.some((entry) => contains(entry, span))) return;
      this.ours.push({ ...span, reach: reach(node), message: () => message });
    }
  }

  /** Translation takes the syntax and types for sound, so what it says of a node with such an error in it is dropped. */
  addTranslations(refused: readonly Refused[]): void {
    const earlier = [...this.ours, ...this.typeScripts];
    for (const { node, message } of refused) {
      const span = spanOf(node);
      if (!earlier.some((entry) => contains(span, entry))) this.add(node, message);
    }
  }

  addTypeScripts(file: TS.SourceFile, start: number, end: number, message: () => Message): void {
    this.typeScripts.push({ file, start, end, message });
  }

  throwIfAny(): void {
    const isEcho = (span: Span): boolean => this.ours.some(({ reach }) => contains(reach, span));
    const entries = [...this.ours, ...this.typeScripts.filter((entry) => !isEcho(entry))];
    if (entries.length === 0 && this.unexplained) {
      entries.push({ ...spanOf(this.unexplained), message: sourceMessages["unsupported-here"] });
    }
    if (entries.length === 0) return;
    entries.sort((a, b) => a.file.fileName.localeCompare(b.file.fileName, "en") || a.start - b.start);
    const diagnostics = entries.slice(0, LIMITS.refusals).map(({ file, start, end, message }): Diagnostic => {
      return { severity: "error", message: message(), place: placeIn(file, start, end) };
    });
    if (entries.length > LIMITS.refusals) {
      diagnostics.push({ severity: "note", message: sourceMessages["more-refusals"](LIMITS.refusals) });
    }
    throw new Failure(diagnostics);
  }
}
