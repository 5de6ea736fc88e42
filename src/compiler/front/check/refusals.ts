/** Gathers what is wrong with a program's text, and keeps one mistake from being told twice. */
import type TS from "typescript";
import type { Message } from "../../../diagnostics/message.ts";
import { LIMITS, refuseAll } from "../limits.ts";
import { placeIn, type TypeScript } from "./places.ts";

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

export class Refusals {
  readonly #ts: TypeScript;
  readonly #ours: (Entry & { readonly reach: Span })[] = [];
  readonly #typeScripts: Entry[] = [];

  constructor(ts: TypeScript) {
    this.#ts = ts;
  }

  add(node: TS.Node, message: Message): void {
    const span = spanOf(node);
    if (this.#ours.length >= 10 * LIMITS.refusals || this.#ours.some((entry) => contains(entry, span))) return;
    this.#ours.push({ ...span, reach: this.#reach(node), message: () => message });
  }

  addTypeScripts(file: TS.SourceFile, start: number, end: number, message: () => Message): void {
    this.#typeScripts.push({ file, start, end, message });
  }

  throwIfAny(): void {
    const isEcho = (span: Span): boolean => this.#ours.some(({ reach }) => contains(reach, span));
    const entries = [...this.#ours, ...this.#typeScripts.filter((entry) => !isEcho(entry))];
    refuseAll(entries.map(({ file, start, end, message }) => ({ place: placeIn(file, start, end), message })));
  }

  /** The stretch in which further errors are likely to be echoes of a refusal of this node. */
  #reach(node: TS.Node): Span {
    const ts = this.#ts;
    const whole = (it: TS.Node): boolean =>
      !it.parent || ts.isStatement(it) || ts.isIterationStatement(it.parent, false) || ts.isIfStatement(it.parent);
    return spanOf(ts.findAncestor(node, whole) ?? node);
  }
}
