import { readFileSync } from "node:fs";
import type { Compilation, CompileOptions } from "../../src/compiler/compilation.ts";
import { compile } from "../../src/compiler/compile.ts";
import { NODE_HOST } from "../../src/source/compiler-host.ts";

export type Edit = readonly [old: string, replacement: string];

export function tagNative(name: string): Edit {
  return [`\nfunction ${name}(`, `\n/** @native */\nfunction ${name}(`];
}

/** Compiles a file as if it had been edited. */
export function compileEdited(path: string, edits: readonly Edit[], options: CompileOptions): Compilation {
  let text = readFileSync(path, "utf8");
  for (const [old, replacement] of edits) {
    if (!text.includes(old)) throw new Error(`${path} no longer has ${old}`);
    text = text.replace(old, replacement);
  }
  return compile(NODE_HOST, { entry: "main.ts", read: () => text }, options);
}
