import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../src/compiler/compile.ts";
import { DEFAULT_TARGET, firmwareOf } from "../src/firmware/firmware.ts";
import { packagePath } from "../src/host/files.ts";
import { listingText } from "../src/listing/write.ts";
import { NODE_HOST } from "../src/source/compiler-host.ts";

const READMES = ["README.md", "README.ja.md"];
const PAGES = [
  ...READMES,
  ...readdirSync(packagePath("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const textOf = (page) => readFileSync(packagePath(page), "utf8");
const blockOf = (page, language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(textOf(page))[1];
const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each(READMES)("the TypeScript in %s compiles to the BASIC beside it", (page) => {
  const sources = { entry: "main.ts", read: () => blockOf(page, "ts") };
  const { program } = compile(NODE_HOST, sources, { target: firmwareOf(DEFAULT_TARGET) });
  expect(listingText(program)).toBe(blockOf(page, "basic"));
});

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const prose = textOf(page).replace(/```.*?```|`[^`\n]*`/gs, "");
  const broken = [...prose.matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]+))?/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
