import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../src/compiler/compile.ts";
import { printUnit } from "../src/compiler/ir/print.ts";
import { pageWords } from "../src/diagnostics/catalogue/page.ts";
import { playgroundWords } from "../src/diagnostics/catalogue/playground.ts";
import { Board } from "../src/emulator/board.ts";
import { Control } from "../src/firmware/charset.ts";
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

const programsOf = (page) => [...textOf(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, source]) => source);
const build = (source, options) =>
  compile(NODE_HOST, { entry: "main.ts", read: () => source }, { target: firmwareOf(DEFAULT_TARGET), ...options });

test.each(READMES)("the TypeScript in %s compiles to the BASIC beside it", (page) => {
  expect(listingText(build(blockOf(page, "ts")).program)).toBe(blockOf(page, "basic"));
});

test.each(["tutorial.md", "tutorial.ja.md", "language.ja.md"])("the programs in %s build with no warning", (page) => {
  const warnings = programsOf(`docs/${page}`).map((source) => build(source, { search: false }).warnings);
  expect(warnings.length).toBeGreaterThan(3);
  expect(warnings.flat()).toEqual([]);
});

test.each([
  ["tutorial.md", "en"],
  ["tutorial.ja.md", "ja"],
])("%s names only controls that the page has", (page, language) => {
  const labels = [pageWords, playgroundWords].flatMap(Object.values).map((words) => words[language]);
  const named = [...textOf(`docs/${page}`).matchAll(/\*\*(.*?)\*\*/g)].map(([, label]) => label);
  expect(named.filter((label) => !labels.includes(label))).toEqual([]);
  expect(named.length).toBeGreaterThan(9);
});

test("the tutorial's game counts what is caught, and ends after three misses", () => {
  const { program } = build(programsOf("docs/tutorial.md").at(-1), { target: firmwareOf("1.0"), search: false });
  const board = new Board({ seed: 1 }).load(program).type("RUN\n");
  const columnOf = (picture) => Math.max(...board.text.map((row) => [...row].indexOf(picture)));
  for (let frame = 0; frame < 3000 && !board.text[0]?.startsWith("SCORE 5"); frame++) {
    const [berry, basket] = [columnOf("🍓"), columnOf("━")];
    if (berry >= 0 && basket >= 0) {
      board.hold(Control.Left, berry < basket);
      board.hold(Control.Right, berry > basket);
    }
    board.runFor(1 / 60);
  }
  expect(board.text[0]).toMatch(/^SCORE 5 +LIVES 3/);
  board.hold(Control.Left, true);
  board.hold(Control.Right, false);
  board.runFor(120);
  expect(board.text[0]).toMatch(/^GAME OVER\. SCORE \d+$/);
});

test("the Japanese page on the language has a row for each function of the board", () => {
  const names = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
  expect(names(textOf("docs/language.ja.md").split("## ichigo/board")[1], /^\| `(\w+)\(/gm)).toEqual(
    names(textOf("board/index.d.ts"), /^export function (\w+)/gm),
  );
});

// `vitest -u` brings the blocks up to date. Read the sentences around them again afterwards.
test("the worked example in the architecture is what the compiler makes", async () => {
  const page = "docs/architecture.md";
  const source = blockOf(page, "ts");
  const forms = [];
  const optimised = build(source, { afterPass: (_, unit) => forms.push(printUnit(unit)) });
  const native = build(source.replace("function", "/** @native */ function"));
  const blocks = [
    source,
    forms[0],
    listingText(build(source, { optimise: false }).program),
    listingText(optimised.program),
    native.assembly.join("\n"),
    listingText(native.program),
  ];
  const filled = textOf(page).replace(/(?<=^```\w+\n).*?(?=^```)/gms, () => `${blocks.shift().trimEnd()}\n`);
  await expect(filled).toMatchFileSnapshot(packagePath(page));
  expect(blocks).toEqual([]);
});

test("Japanese has one term for each thing", () => {
  const others =
    /メモリ(?!ー)|演算パズル|コンパイラ(?!ー)|エミュレータ(?!ー)|(?<!キー|拡張|クリップ)ボード|控え|機械語|端末|検査|くり返|ふり直/g;
  const within = (folder) => readdirSync(packagePath(folder)).map((name) => `${folder}/${name}`);
  const files = [...PAGES, ...["src/diagnostics/catalogue", "listings", "board"].flatMap(within)];
  const found = files
    .filter((file) => /\.(ts|md)$/.test(file))
    .flatMap(
      (file) =>
        textOf(file)
          .match(others)
          ?.map((term) => `${file}: ${term}`) ?? [],
    );
  expect(found).toEqual([]);
});

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  const prose = textOf(page).replace(/```.*?```|`[^`\n]*`/gs, "");
  const broken = [...prose.matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]+))?/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
