import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** By default, V8's background compiler and collector take more processor time than the tests do. */
const V8_FLAGS = [
  "--max-inlined-bytecode-size=60",
  "--max-inlined-bytecode-size-cumulative=100",
  "--min-semi-space-size=64",
  "--max-semi-space-size=64",
  "--single-threaded-gc",
];
const LOADER = new URL("firmware-tests/load-typescript.js", import.meta.url).href;

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "firmware-tests/**/*.test.ts"],
    // Node itself loads everything but the test files, so Vitest has to be told what else to watch.
    server: { deps: { external: [/(?<!\.test)\.[jt]s$/] } },
    execArgv: [...V8_FLAGS, "--enable-source-maps", "--import", LOADER],
    setupFiles: ["firmware-tests/map-stacks.js"],
    forceRerunTriggers: ["**/{src,board,listings,firmware-tests}/**/!(*.test).ts"],
    // Loading TypeScript once per worker rather than once per file halves the run.
    isolate: false,
    // One more than the cores, since the tests of the page and the serial port mostly wait.
    maxWorkers: Math.min(4, availableParallelism() + 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
