// Bundles the command, the library and the page into dist/. With --types, also writes the library's declarations.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { buildPage } from "./build-page.js";

rmSync("dist/chunks", { recursive: true, force: true });

/** rp2040js's core imports two constants from the whole chip, and the package does not say that the rest may go. */
const coreAlone = {
  name: "core-alone",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\..*\.js$/ }, ({ path, resolveDir }) =>
      resolveDir.includes(join("node_modules", "rp2040js"))
        ? { path: join(resolveDir, path), sideEffects: false }
        : undefined,
    ),
};

/** `ichigo/board` for a test to import: its declarations, each given a value. */
const boardModule = readFileSync("board/index.d.ts", "utf8")
  .replace(/^export const (\w+): number;/gm, 'export const $1 = constantNamed("$1");')
  .replace(/^export function (\w+)[^;]+;/gm, 'export const $1 = functionNamed("$1");')
  .concat('import { constantNamed, functionNamed } from "./src/library/board-module.ts";');

const common = { bundle: true, format: "esm", logLevel: "warning", plugins: [coreAlone] };

await Promise.all([
  // In chunks, so that the compiler and the serial port load only when they are used.
  build({
    ...common,
    entryPoints: ["src/index.ts", "src/cli/main.ts", "src/server/worker.ts", "src/cli/lsp/worker.ts"],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    platform: "node",
    target: "node20",
    packages: "external",
  }),
  build({ ...common, stdin: { contents: boardModule, loader: "ts", resolveDir: "." }, outfile: "dist/board.js" }),
  buildPage(common),
]);

if (process.argv.includes("--types")) {
  rmSync("dist/types", { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--emitDeclarationOnly", "--noCheck"], { stdio: "inherit" });
}
