// Bundles the command, the library and the page into dist/. With --types, also writes the library's declarations.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const require = createRequire(import.meta.url);
const manifest = require("../package.json");

/** Every command needs these, and finding a package takes longer than linting a listing. */
const BUNDLED = { commander: "LICENSE", "get-east-asian-width": "license" };

const forNode = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

/** Commander loads this for subcommands that are separate programs. We have none, and it is slow to load. */
const withoutChildProcess = {
  name: "without-child-process",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules[/\\]commander/.test(importer) ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

for (const stale of ["dist/chunks", "dist/types", "dist/cli.cjs.cache"])
  rmSync(stale, { recursive: true, force: true });

await Promise.all([
  // One CommonJS file starts sooner than modules do. Behind an `import()`, code still runs only when asked for.
  build({
    ...forNode,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.cjs",
    format: "cjs",
    external: Object.keys(manifest.dependencies).filter((name) => !(name in BUNDLED)),
    supported: { "dynamic-import": false },
    plugins: [withoutChildProcess],
    minifyWhitespace: true,
    lineLimit: 200,
    banner: { js: '"use strict"; // Includes packages whose licences are in THIRD-PARTY-LICENSES.txt.' },
    define: { ICHIGO_VERSION: JSON.stringify(manifest.version), "import.meta.url": "__filename" },
  }),
  build({
    ...forNode,
    entryPoints: ["src/index.ts"],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    packages: "external",
  }),
  import("./build-server.js"),
]);

// The bytecode holds whatever this run executes, so the listing has a little of everything, and a warning.
const WARM_UP = `NEW
1 'ｱ
2 FORI=0TO7:IFPEEK(#900+I)=[I]GSB4ELSE?"大";RND(I)
3 NEXT:INPUT"X",X:GOTO@A
4 POKE#900,1:RTN
5 @A:LET A,-1:PRINT CHR$(A+1<<2):GOTO2
6 END
`;
spawnSync(process.execPath, ["bin/ichigo.js", "lint", "-"], {
  input: WARM_UP,
  env: { ...process.env, ICHIGO_SAVE_BYTECODE: "1" },
});

const licences = Object.entries(BUNDLED).map(
  ([name, file]) => `${name}\n\n${readFileSync(`node_modules/${name}/${file}`)}`,
);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences.join("\n\n"));

if (process.argv.includes("--types")) {
  const tsc = require.resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--emitDeclarationOnly", "--noCheck"], { stdio: "inherit" });
}
