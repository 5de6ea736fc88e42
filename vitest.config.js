import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { bundleEmulator } from "./firmware-tests/bundle-emulator.js";

export default defineConfig({
  plugins: [bundleEmulator()],
  test: {
    include: ["src/**/*.test.ts", "firmware-tests/**/*.test.ts"],
    // Loading TypeScript once per worker rather than once per file halves the run.
    isolate: false,
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: Math.min(4, availableParallelism()),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
