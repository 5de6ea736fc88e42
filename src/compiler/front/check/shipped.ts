/** The declarations and the prelude, parsed and bound once for each host and shared by every program. */
import type TS from "typescript";
import type { Host } from "../../compilation.ts";
import { PRELUDE_FILES, type PreludeFile } from "../core.ts";
import { parse } from "./places.ts";

export const BOARD_MODULE = "ichigo/board";

export interface Shipped {
  readonly board: TS.SourceFile;
  readonly language: TS.SourceFile;
  /** Declares the operations that the prelude is built on. */
  readonly builtins: TS.SourceFile;
  readonly prelude: ReadonlyMap<PreludeFile, TS.SourceFile>;
}

const parsed = new WeakMap<Host, Shipped>();

export function shippedFiles(host: Host): Shipped {
  const read = (path: string, shown = path): TS.SourceFile => parse(host.ts, `/${path}`, shown, host.readShipped(path));
  const shipped = parsed.get(host) ?? {
    board: read("index.d.ts", BOARD_MODULE),
    language: read("language.d.ts"),
    builtins: read("prelude/builtins.d.ts"),
    prelude: new Map(PRELUDE_FILES.map((name) => [name, read(`prelude/${name}.ts`)])),
  };
  parsed.set(host, shipped);
  return shipped;
}
