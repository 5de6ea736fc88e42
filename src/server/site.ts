import type { BundledGame } from "../source/bundled.ts";
import type { Inbox } from "./inbox.ts";
import type { Library } from "./library.ts";

/** All that a route may ask about. */
export interface Site {
  readonly library: Library;
  /** Empty when a folder is served instead. */
  readonly games: readonly BundledGame[];
  readonly inbox: Inbox | undefined;
  readonly port: number;
  hosts(): string[];
}
