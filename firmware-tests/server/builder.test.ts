// Builds that hang or die, from a stand-in for the compiler's thread: no source is sure to stay that slow.
import { existsSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { Builder } from "../../src/server/builder.ts";
import { realFolder, stampOf } from "../../src/server/folder.ts";
import { ServedFile } from "../../src/server/served-file.ts";
import { scratchFolder } from "./classroom.ts";

const scratch = scratchFolder({
  "slow.ts": "hang",
  "other.ts": "hang",
  "quick.ts": "fine",
  "greedy.ts": "import",
  "lib.ts": "",
});
const folder = { root: realFolder(scratch.root) };
const TARGET = firmwareOf("1.4");
afterAll(scratch.remove);

function builder() {
  scratch.write(
    "worker.cjs",
    `const { parentPort } = require("node:worker_threads");
    const { readFileSync, writeFileSync } = require("node:fs");
    parentPort.on("message", ({ folder, file }) => {
      const text = readFileSync(folder.root + "/" + file, "utf8");
      if (text === "hang") for (writeFileSync(folder.root + "/" + file + ".began", ""); ; ) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
      if (text === "import") {
        parentPort.postMessage({ file: "lib.ts", stamp: ${JSON.stringify(stampOf(folder, "lib.ts"))} });
        for (const hoard = []; ; ) hoard.push(new Array(1e5).fill(0.5));
      }
      parentPort.postMessage({ outcome: { build: { program: text, diagnostics: [] } } });
    });`,
  );
  const made = new Builder(scratch.path("worker.cjs"));
  onTestFinished(() => made.close());
  return (file) => new ServedFile(folder, file, made, true);
}

test("other files pass slow builds, and an outdated build gives way to the new version", async () => {
  const served = builder();
  const slow = served("slow.ts");
  const outdated = slow.build(TARGET);
  void served("other.ts").build(TARGET);
  expect((await served("quick.ts").build(TARGET)).program).toBe("fine");

  await expect.poll(() => existsSync(scratch.path("slow.ts.began")), { timeout: 30_000 }).toBe(true);
  scratch.write("slow.ts", "mended");
  slow.retire(served("slow.ts"));
  expect((await outdated).program).toBe("mended");
});

test("a build that runs out of memory is tried again once its import changes", async () => {
  const greedy = builder()("greedy.ts");
  expect((await greedy.build(TARGET)).diagnostics[0].message.text.en).toContain("OUT_OF_MEMORY");
  expect(greedy.isStale()).toBe(false);
  scratch.write("lib.ts", "mended");
  expect(greedy.isStale()).toBe(true);
});
