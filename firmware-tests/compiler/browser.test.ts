import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { compile } from "../../src/compiler/compile.ts";
import { firmwareOf } from "../../src/firmware/firmware.ts";
import { packagePath } from "../../src/host/files.ts";
import { listingText } from "../../src/listing/write.ts";
import { NODE_HOST } from "../../src/source/compiler-host.ts";
import { chromiumPath, launchChromium } from "../server/browser.ts";

/** `ts` is the global that TypeScript's own script defines. Bundling for a browser fails at any import of Node's. */
const SCRIPT = `
  import { compile } from "./src/compiler/compile.ts";
  import { firmwareOf } from "./src/firmware/firmware.ts";
  import { listingText } from "./src/listing/write.ts";

  globalThis.toBasic = ({ shipped, source }) => {
    const host = { ts, japaneseMessages: () => ({}), readShipped: (path) => shipped[path] };
    return listingText(compile(host, { entry: "main.ts", read: () => source }, { target: firmwareOf("1.4") }).program);
  };`;

test.skipIf(!chromiumPath)("Chromium compiles Ososugi to the same text as Node (needs chromium on PATH)", async () => {
  const source = readFileSync(packagePath("listings", "ososugi.ts"), "utf8");
  const paths = readdirSync(packagePath("board"), { recursive: true }).filter((path) => path.endsWith(".ts"));
  const shipped = Object.fromEntries(paths.map((path) => [path.replaceAll("\\", "/"), NODE_HOST.readShipped(path)]));
  const stdin = { contents: SCRIPT, resolveDir: packagePath() };
  const { outputFiles } = await build({ stdin, bundle: true, platform: "browser", write: false });

  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ path: packagePath("node_modules", "typescript", "lib", "typescript.js") });
    await page.addScriptTag({ content: outputFiles[0].text });
    const inBrowser = await page.evaluate((given) => globalThis.toBasic(given), { shipped, source });
    const { program } = compile(NODE_HOST, { entry: "main.ts", read: () => source }, { target: firmwareOf("1.4") });
    expect(inBrowser).toBe(listingText(program));
  } finally {
    await browser.close();
  }
});
