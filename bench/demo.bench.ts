// Method: wall-clock time of `ichigo demo` in an empty folder, as a new process; the median of three.
// It compiles the two small games for every firmware, writes the third as it ships, and flashes one to a virtual board.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/host/files.ts";
import { type Figure, median } from "./figure.ts";

function seconds(...words: string[]): number {
  const cwd = mkdtempSync(join(tmpdir(), "ichigo-demo-"));
  const env = { ...process.env, XDG_CACHE_HOME: cwd };
  const start = performance.now();
  try {
    execFileSync(process.execPath, [packagePath("bin/ichigo.js"), ...words], { cwd, env, stdio: "ignore" });
    return (performance.now() - start) / 1000;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export async function measure(): Promise<Figure[]> {
  const typical = (...words: string[]): string => `${median([1, 2, 3].map(() => seconds(...words))).toFixed(1)} s`;
  const baseline = `${typical("build", "ososugi")} to build one game for one firmware`;
  return [{ name: "`ichigo demo`", measured: typical("demo"), baseline, goal: "under 15 s" }];
}
