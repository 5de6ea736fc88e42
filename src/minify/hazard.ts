import type { Span } from "../basic/syntax.ts";
import type { Obstacle } from "../diagnostics/catalogue/minify.ts";
import type { Message } from "../diagnostics/message.ts";

/** An idiom that makes some rewriting unsafe. */
export interface Hazard {
  readonly message: Message;
  readonly line: number;
  readonly span?: Span;
  /** Every line up to this one keeps its bytes and its address. */
  readonly freezesThrough?: number;
  /** Every line keeps its number, and stays a place to jump to. */
  readonly pinsNumbers?: boolean;
  /** This line keeps its text. */
  readonly keepsText?: boolean;
  /** The board would fail here. */
  readonly isMistake?: boolean;
  /** Why the lines cannot take new numbers, if they cannot. */
  readonly obstacle?: Obstacle;
}

export const EVERY_LINE = Infinity;
