// Bundles the page into dist/web, with what its playground reads: TypeScript, the board's files and the examples.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const OUT = "dist/web";
const read = (path) => readFileSync(path, "utf8");
const packageOf = (name) => JSON.parse(read(`node_modules/${name}/package.json`));
/** Minifying it takes seconds, so that is done once for each version. */
const TYPESCRIPT = `typescript-${packageOf("typescript").version}.js`;

function pack(folder, ending, name) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => ending.test(path));
  const entries = paths.sort().map((path) => [path.replaceAll("\\", "/"), read(`${folder}/${path}`)]);
  writeFileSync(`${OUT}/${name}`, JSON.stringify(Object.fromEntries(entries)));
}

/** Whoever publishes the page passes these packages on. */
function licences(inputs) {
  const names = Object.keys(inputs).flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  const ofPackage = (name) =>
    readdirSync(`node_modules/${name}`)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `# ${name}\n\n${read(`node_modules/${name}/${file}`)}`);
  const packages = [...new Set(["typescript", ...names])].sort().flatMap(ofPackage);
  return [`# ichigo\n\n${read("LICENSE")}`, `# The font\n\n${read("docs/font-license.txt")}`, ...packages].join("\n\n");
}

export async function buildPage(common) {
  mkdirSync(OUT, { recursive: true });
  for (const name of readdirSync(OUT)) if (name !== TYPESCRIPT) rmSync(`${OUT}/${name}`, { recursive: true });
  const browser = { ...common, target: "es2022", charset: "utf8", minify: true };
  const page = {
    ...browser,
    outdir: OUT,
    entryNames: "[name]",
    metafile: true,
    define: { TYPESCRIPT_FILE: JSON.stringify(`./${TYPESCRIPT}`) },
  };
  const [{ metafile }, worker] = await Promise.all([
    // A name with a hyphen carries a hash or a version, so browsers may keep that file for good.
    build({
      ...page,
      entryPoints: ["index.html", "page.ts", "page.css", "icon.svg"].map((name) => `src/web/${name}`),
      loader: { ".html": "copy", ".svg": "copy" },
      splitting: true,
    }),
    build({ ...page, entryPoints: ["src/web/playground/worker.ts"] }),
    build({ ...page, entryPoints: ["src/web/offline.ts"], format: "iife" }),
    existsSync(`${OUT}/${TYPESCRIPT}`) ||
      build({
        ...browser,
        stdin: {
          contents: `export { default as ts } from "typescript";
            export { default as japanese } from "typescript/lib/ja/diagnosticMessages.generated.json";`,
          resolveDir: ".",
        },
        outfile: `${OUT}/${TYPESCRIPT}`,
      }),
  ]);
  pack("board", /\.ts$/, "board.json");
  pack("listings", /^[\w-]+\.(ts|help\.md)$/, "examples.json");
  writeFileSync(`${OUT}/licenses.txt`, licences({ ...metafile.inputs, ...worker.metafile.inputs }));
}
