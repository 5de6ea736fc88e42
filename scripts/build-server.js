// Bundles what `serve` loads by path: the thread that builds programs, and the page.
import { build } from "esbuild";

const common = { bundle: true, format: "esm", logLevel: "warning" };

await Promise.all([
  build({
    ...common,
    entryPoints: ["src/server/worker.ts"],
    outdir: "dist/server",
    platform: "node",
    target: "node20",
    packages: "external",
  }),
  build({
    ...common,
    entryPoints: ["src/web/index.html", "src/web/page.ts", "src/web/page.css", "src/web/icon.svg"],
    outdir: "dist/web",
    loader: { ".html": "copy", ".svg": "copy" },
    target: "es2022",
    charset: "utf8",
    minify: true,
  }),
]);
