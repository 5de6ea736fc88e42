import { build } from "esbuild";

/** What is merged. Anything that has an identity, such as a Firmware or a Failure, must stay shared. */
const LEFT_OUT = /\/(basic|diagnostics)\/|\/firmware\/(?!memory)/;

/**
 * A Vitest plugin. Vitest turns each use of an imported name into a getter call, which makes the interpreter's inner
 * loop five times slower. So `Board` is handed over as one module, as it is in dist.
 */
export function bundleEmulator() {
  return {
    name: "bundle-emulator",
    enforce: "pre",
    async load(id) {
      if (!id.endsWith("/src/emulator/board.ts")) return undefined;
      const shared = {
        name: "shared",
        setup: ({ onResolve }) =>
          onResolve({ filter: /^\.\./ }, ({ path }) =>
            LEFT_OUT.test(path) ? { path: path.replace(/^(\.\.\/)+/, "../"), external: true } : undefined,
          ),
      };
      const { outputFiles, metafile } = await build({
        entryPoints: [id],
        bundle: true,
        format: "esm",
        write: false,
        metafile: true,
        sourcemap: "external",
        outfile: id.replace(/ts$/, "js"),
        plugins: [shared],
      });
      for (const input of Object.keys(metafile.inputs)) this.addWatchFile(`${process.cwd()}/${input}`);
      const [map, code] = outputFiles.map(({ text }) => text);
      return { code, map };
    },
  };
}
