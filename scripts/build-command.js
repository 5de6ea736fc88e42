// Bundles the command for bin/ichigo.js. One CommonJS file starts sooner than modules do, and behind an `import()`
// code still runs only when it is asked for.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** Every command needs these, and finding a package takes longer than linting a listing. */
const BUNDLED = { commander: "LICENSE", "get-east-asian-width": "license" };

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

/** Editors lint on every save, and a listing needs only a quarter of the code. */
const lintOnly = {
  name: "lint-only",
  setup({ onLoad }) {
    onLoad({ filter: /src[/\\](cli[/\\]commands[/\\]\w+|compiler[/\\]compile)\.ts$/ }, ({ path }) =>
      path.endsWith("lint.ts") ? undefined : { contents: "" },
    );
  },
};

/** The bytecode holds whatever linting this executes, so it has a little of everything, and a warning. */
const WARM_UP = `NEW
1 'ｱ
2 FORI=0TO7:IFPEEK(#900+I)=[I]GSB4ELSE?"大";RND(I)
3 NEXT:INPUT"X",X:GOTO@A
4 POKE#900,1:RTN
5 @A:LET A,-1:PRINT CHR$(A+1<<2):GOTO2
6 END
`;

/** `options` is what makes bin/ichigo.js choose this bundle. */
async function bundle(name, plugins, options) {
  rmSync(`dist/${name}.cjs.cache`, { force: true });
  await build({
    entryPoints: ["src/cli/main.ts"],
    outfile: `dist/${name}.cjs`,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    external: Object.keys(manifest.dependencies).filter((dependency) => !(dependency in BUNDLED)),
    supported: { "dynamic-import": false },
    plugins: [withoutChildProcess, ...plugins],
    minifyWhitespace: true,
    lineLimit: 200,
    banner: { js: '"use strict"; // Includes packages whose licences are in THIRD-PARTY-LICENSES.txt.' },
    define: { ICHIGO_VERSION: JSON.stringify(manifest.version), "import.meta.url": "__filename" },
    logLevel: "warning",
  });
  spawnSync(process.execPath, ["bin/ichigo.js", ...options, "lint", "-"], {
    input: WARM_UP,
    env: { ...process.env, ICHIGO_SAVE_BYTECODE: "1" },
  });
}

await Promise.all([bundle("cli", [], ["--lang", "en"]), bundle("lint", [lintOnly], [])]);

const licences = Object.entries(BUNDLED).map(
  ([name, file]) => `${name}\n\n${readFileSync(`node_modules/${name}/${file}`)}`,
);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences.join("\n\n"));
