// Holds the source to the layers that docs/architecture.md draws.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** A folder imports only from rows below its own. */
const ROWS = [
  ["cli", "index.ts"],
  ["library"],
  ["server"],
  ["web", "doctor", "source"],
  ["assist"],
  ["compiler", "lint", "minify", "serial"],
  ["split"],
  ["layout", "virtual-board", "debugger"],
  ["emulator", "listing"],
  ["analysis"],
  ["algebra"],
  ["basic", "host"],
  ["diagnostics"],
  ["firmware"],
];

/** All else must run in a browser. */
const MAY_USE_NODE = ["cli/", "library/", "server/", "source/", "host/"];
/** Reached only from their own folder, or from one that may use Node. */
const ADAPTERS = ["serial/node-port.ts"];
const NODE_PACKAGES = ["serialport", "commander", "cli-progress", "typescript"];
const NODE_GLOBALS = ["process", "Buffer", "require", "__dirname", "setImmediate"];

const COMPARISON = /^([<>]=?|[!=]==?|-)$/;
/** A firmware's version by any of its names, or a version written out. */
const VERSION = /^(.*\.)?(versionNumber|series|release)$|^"1\.\d(\.\d)?"$/s;

const CATALOGUE = "diagnostics/catalogue/";
/** Their Japanese is what a listing may hold, and is never shown. */
const CHARACTER_TABLES = ["listing/fold.ts"];
const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

const folderOf = (path) => path.split("/")[0];
const rowOf = (path) => ROWS.findIndex((row) => row.includes(folderOf(path)));

function examine(path, text) {
  const imports = [];
  const globals = [];
  const versionTests = [];
  const strings = [];
  const visit = (node) => {
    const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
    const specifier = isDynamic ? node.arguments[0] : node.moduleSpecifier;
    if (specifier?.text) {
      const isOurs = specifier.text.startsWith(".") && !specifier.text.includes("/node_modules/");
      const to = isOurs ? posix.join(posix.dirname(path), specifier.text) : undefined;
      const typeOnly = node.isTypeOnly || node.importClause?.isTypeOnly;
      imports.push({ name: specifier.text, to, typeOnly });
    }
    if (ts.isIdentifier(node) && NODE_GLOBALS.includes(node.text) && node.parent.expression === node)
      globals.push(node.text);
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) strings.push(node.text);
    const isComparison = ts.isBinaryExpression(node) && COMPARISON.test(node.operatorToken.getText());
    const compared = isComparison ? [node.left, node.right] : ts.isCaseClause(node) ? [node.expression] : [];
    const isHttp = compared.some((side) => side.getText().endsWith("httpVersion"));
    if (!isHttp && compared.some((side) => VERSION.test(side.getText()))) versionTests.push(node.getText());
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
  return { path, imports, globals, versionTests, strings };
}

function wrongWay({ path, imports }) {
  const wrong = imports.filter(({ to }) => to && folderOf(to) !== folderOf(path) && rowOf(to) <= rowOf(path));
  return wrong.map(({ to }) => `${path} imports ${to}`);
}

function strayNode({ path, imports, globals }) {
  const mayUseNode = (file) => [...MAY_USE_NODE, ...ADAPTERS].some((start) => file.startsWith(start));
  if (path === "index.ts" || mayUseNode(path)) return [];
  const needsNode = ({ name, to }) =>
    isBuiltin(name) ||
    NODE_PACKAGES.includes(name) ||
    (to && mayUseNode(to) && posix.dirname(to) !== posix.dirname(path));
  const names = imports.filter((each) => !each.typeOnly && needsNode(each)).map(({ name }) => name);
  return [...names, ...globals].map((name) => `${path} uses ${name}`);
}

function strayVersions({ path, versionTests }) {
  return folderOf(path) === "firmware" ? [] : versionTests.map((text) => `${path}: ${text}`);
}

function strayJapanese({ path, strings }) {
  if (path.startsWith(CATALOGUE) || CHARACTER_TABLES.includes(path)) return [];
  return strings.filter((text) => JAPANESE.test(text)).map((text) => `${path} says ${text}`);
}

/** Imports of types alone leave nothing at run time, and do not count. */
function circles(all) {
  const unvisited = new Map(
    all.map(({ path, imports }) => [path, imports.filter(({ to, typeOnly }) => to && !typeOnly)]),
  );
  const visit = (path, trail) => {
    if (trail.includes(path)) return [[...trail.slice(trail.indexOf(path)), path]];
    const imports = unvisited.get(path) ?? [];
    unvisited.delete(path);
    return imports.flatMap(({ to }) => visit(to, [...trail, path]));
  };
  return all.flatMap(({ path }) => visit(path, []));
}

const files = readdirSync(import.meta.dirname, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"))
  .map((path) => examine(path, readFileSync(`${import.meta.dirname}/${path}`, "utf8")));

test("every folder has its row", () => {
  expect(files.map(({ path }) => path).filter((path) => rowOf(path) < 0)).toEqual([]);
});

test("imports run one way", () => {
  expect(files.flatMap(wrongWay)).toEqual([]);
});

test("Node's APIs stay where they belong", () => {
  expect(files.flatMap(strayNode)).toEqual([]);
});

test("no version is compared outside firmware: others ask for a trait, a word or a limit", () => {
  expect(files.flatMap(strayVersions)).toEqual([]);
  const tests = ["a.versionNumber > 12000", "b.series !== c.series", 'd.name === "1.0"', "release < e"];
  expect(strayVersions(examine("lint/a.ts", tests.join(";")))).toEqual(tests.map((text) => `lint/a.ts: ${text}`));
});

test("Japanese messages stand in the catalogue", () => {
  expect(files.flatMap(strayJapanese)).toEqual([]);
});

test("no import leads back to its own file", () => {
  expect(circles(files)).toEqual([]);
});

test("the checks catch Japanese in a string, and a circle at run time", () => {
  const [a, b, c] = [
    examine("a.ts", `import "./b.ts"; import "./c.ts"; say("はい", \`\${n} 行\`, /[ぁ-ゖ]/); // メモ`),
    examine("b.ts", `import type { A } from "./a.ts";`),
    examine("c.ts", `export * from "./a.ts";`),
  ];
  expect(strayJapanese(a)).toEqual(["a.ts says はい", "a.ts says  行"]);
  expect(circles([a, b, c])).toEqual([["a.ts", "c.ts", "a.ts"]]);
});

test("the checks catch a file that breaks them", () => {
  const file = examine(
    "basic/a.ts",
    `import "node:fs"; import("../lint/lint.ts"); import "../host/a.ts"; process.exit();`,
  );
  expect(wrongWay(file)).toEqual(["basic/a.ts imports lint/lint.ts", "basic/a.ts imports host/a.ts"]);
  expect(strayNode(file)).toEqual([
    "basic/a.ts uses node:fs",
    "basic/a.ts uses ../host/a.ts",
    "basic/a.ts uses process",
  ]);
});
