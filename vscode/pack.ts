// `npm run vscode`: makes ichigo.vsix. Its tools are installed here, and only now, to keep the project's install light.
import { execSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { extensionWords } from "../src/diagnostics/catalogue/editor.ts";
import { GRAMMAR } from "./grammar.ts";

const run = (command: string, cwd = "."): unknown => execSync(command, { cwd, stdio: "inherit" });
const wordsIn = (language: "en" | "ja"): object =>
  Object.fromEntries(Object.entries(extensionWords).map(([key, text]) => [key, text[language]]));

process.chdir(import.meta.dirname);
run("npm install --include=dev --ignore-scripts --no-audit --no-fund");
run("tsc");

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await build({
  entryPoints: ["extension.ts", "launch.ts"],
  absWorkingDir: import.meta.dirname,
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  minify: true,
});
const generated = { grammar: GRAMMAR, "package.nls": wordsIn("en"), "package.nls.ja": wordsIn("ja") };
for (const [name, content] of Object.entries(generated)) writeFileSync(`dist/${name}.json`, JSON.stringify(content));
writeFileSync("dist/README.md", `${extensionWords.about.en}\n\n${extensionWords.about.ja}\n`);
writeFileSync("dist/.vscodeignore", "");
cpSync("package.json", "dist/package.json");
cpSync("../LICENSE", "dist/LICENSE");
run(
  "node ../node_modules/@vscode/vsce/vsce package --no-dependencies --allow-missing-repository --out ../../ichigo.vsix",
  "dist",
);
