/** What the compiler needs, as Node provides it. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Host } from "../compiler/compilation.ts";
import { packagePath } from "../host/files.ts";

const require = createRequire(import.meta.url);

export const NODE_HOST: Host = {
  // An `import` would first scan TypeScript's 9 MB for the names that it exports.
  ts: require("typescript"),
  japaneseMessages: () => require("typescript/lib/ja/diagnosticMessages.generated.json"),
  readShipped: (path) => readFileSync(packagePath("board", path), "utf8"),
};
