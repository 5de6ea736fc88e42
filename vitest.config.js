import { defineConfig } from "vitest/config";
import { bundleEmulator } from "./firmware-tests/bundle-emulator.js";

export default defineConfig({
  plugins: [bundleEmulator()],
  test: {
    include: ["src/**/*.test.ts", "firmware-tests/**/*.test.ts"],
    // Loading TypeScript once per worker rather than once per file halves the run.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
