#!/usr/bin/env node
import { existsSync } from "node:fs";

const command = new URL("../dist/cli/main.js", import.meta.url);

if (existsSync(command)) {
  await import(command);
} else {
  console.error('ichigo is not built yet. Run "npm install" in its folder.');
  console.error("ichigo はまだビルドされていません。ichigo のフォルダーで「npm install」を実行してください。");
  process.exitCode = 2;
}
