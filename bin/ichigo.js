#!/usr/bin/env node
// Starts the bundled command. Compiling it would take longer than a small job does, so the build leaves V8's
// bytecode beside it. Another version of Node ignores that and compiles as usual.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

// The small bundle has no compiler, so it is chosen only when no argument could name TypeScript or a game.
const [command, ...rest] = process.argv.slice(2);
const onlyListings = rest.every((word) => /^-[-\w]*$|^[\d.]+$|\.(bas|txt|bin|img|md)$/i.test(word));
const filename = join(__dirname, "../dist", command === "lint" && onlyListings ? "lint.cjs" : "cli.cjs");
const bytecode = `${filename}.cache`;

if (!existsSync(filename)) {
  console.error('ichigo is not built yet. Run "npm install" in its folder.');
  console.error("ichigo はまだビルドされていません。ichigo のフォルダーで「npm install」を実行してください。");
  process.exit(2);
}

const script = new Script(`(function (require, __filename) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});
if (process.env.ICHIGO_SAVE_BYTECODE) process.on("exit", () => writeFileSync(bytecode, script.createCachedData()));
script.runInThisContext()(require, filename);
