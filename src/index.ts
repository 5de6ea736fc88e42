// The library. Whatever is exported here is promised for good: docs/library.md.
export type { Program } from "./basic/program.ts";
export { type Diagnostic, Failure } from "./diagnostics/diagnostic.ts";
export { Board, type BoardOptions } from "./library/board.ts";
export { type CompileOptions, compile, compileFile } from "./library/compile.ts";
export { type Device, devices } from "./library/devices.ts";
export { type Flashed, type FlashOptions, flash } from "./library/flash.ts";
export {
  type Linted,
  type LintOptions,
  type ListingInput,
  lint,
  type MinifyOptions,
  minify,
  type ReadOptions,
  readListing,
} from "./library/listings.ts";
export type { Outcome } from "./library/outcome.ts";
