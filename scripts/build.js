// Bundles the command, the library and the page into dist/. With --types, also writes the library's declarations.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const require = createRequire(import.meta.url);
const manifest = require("../package.json");

rmSync("dist/chunks", { recursive: true, force: true });

// Split into chunks so that a command loads only the code it runs.
await build({
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  define: { ICHIGO_VERSION: JSON.stringify(manifest.version) },
  logLevel: "warning",
});
await import("./build-server.js");

if (process.argv.includes("--types")) {
  const tsc = require.resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--emitDeclarationOnly"], { stdio: "inherit" });
}
