/**
 * Turns a generated program into one that is mostly machine code. What it would print goes into a sum that BASIC
 * prints, and what it would ask for is asked beforehand, so that any function can be marked.
 */
import type TypeScript from "typescript";
import { children, ts } from "../reference/syntax.ts";
import type { Dice } from "./dice.ts";

const TAG = "/** @native */";
const HELPERS = {
  note: `let noted = 0;
function note(value: unknown): void {
  if (typeof value === "string") for (let i = 0; i < value.length; i++) noted = noted * 31 + code(value, i);
  else if (typeof value === "number") noted = noted * 31 + value;
  else noted = noted * 31 + (value ? 1 : 2);
}`,
  answer: `const answers = [input(), input(), input(), input()];
let asked = 0;
function answer(): number { return answers[asked++ & 3]; }`,
  /** Adds a 0 that the compiler cannot see, so that an address must be tested when it is used. */
  hidden: `const twins = [answers[0], answers[1]];
function hidden(address: number): number { return address + answers[asked & 1] - twins[asked & 1]; }`,
};

/** The values that printing this would show. Numbers are left as numbers, which takes less room than their digits. */
function shownBy(node: TypeScript.Expression): TypeScript.Expression[] {
  if (ts.isTemplateExpression(node)) return node.templateSpans.flatMap(({ expression }) => shownBy(expression));
  return ts.isStringLiteralLike(node) ? [] : [node];
}

function rewritten(node: TypeScript.Node): string {
  const name = ts.isCallExpression(node) && node.expression.getText();
  const args = ts.isCallExpression(node) ? node.arguments : [];
  if (name === "input") return "answer()";
  if (name === "random") return `(Math.abs(answer() % 251) % Math.max(1, ${rewritten(args[0])}))`;
  if (name === "print" || name === "write") {
    const notes = args.flatMap(shownBy).map((value) => `note(${rewritten(value)})`);
    return notes.length > 1 ? `void (${notes.join(", ")})` : (notes[0] ?? "note(0)");
  }
  // About half of the addresses, chosen by where they stand.
  if ((name === "peek" || name === "poke" || name === "copy") && node.pos % 2 === 0)
    return `${name}(${args.map((it, at) => (at === 0 ? `hidden(${rewritten(it)})` : rewritten(it))).join(", ")})`;
  const { text } = node.getSourceFile();
  let [result, end] = ["", node.getStart()];
  for (const child of children(node)) {
    result += text.slice(end, child.getStart()) + rewritten(child);
    end = child.end;
  }
  return result + text.slice(end, node.end);
}

export function markNative(source: string, dice: Dice): string {
  const [imports, ...statements] = ts.createSourceFile("main.ts", source, ts.ScriptTarget.Latest, true).statements;
  // The module's variables are shared with BASIC, unless the whole program is one function.
  const isWhole = dice.chance(25);
  const wrapsPercent = isWhole ? 0 : dice.pick([40, 100, 100]);
  const lines = statements.map((statement, at) => {
    const text = rewritten(statement);
    const isMarked = ts.isFunctionDeclaration(statement) && dice.chance(75);
    const tags = `${/@int32/.test(source.slice(statement.pos, statement.getStart())) ? "@int32 " : ""}${isMarked ? "@native " : ""}`;
    if (ts.isVariableStatement(statement) || !/Statement$|^Block$/.test(ts.SyntaxKind[statement.kind]))
      return tags ? `/** ${tags}*/ ${text}` : text;
    return dice.chance(wrapsPercent) ? `${TAG} function part${at}(): void {\n${text}\n}\npart${at}();` : text;
  });
  // Neighbours often become one function, which spares their calls.
  const joined = lines
    .join("\n")
    .replace(/\n}\npart(\d+)\(\);\n\/\*\* @native \*\/ function part\d+\(\): void {/g, (seam) =>
      dice.chance(70) ? "" : seam,
    );
  let number = 0;
  const body = joined.replace(
    /(function )?part\d+\(/g,
    (_, declares) => `${declares ?? ""}part${declares ? ++number : number}(`,
  );
  const text = `${isWhole || !body.includes("@native") ? `${TAG} function whole(): void {\n${body}\n}\nwhole();` : body}\nprint(noted);\n`;
  const heading = imports
    .getText()
    .replace(/ (print|write|random),| (print|write|random)(?= })/g, "")
    .replace("{", "{ code, print,");
  return [
    heading,
    HELPERS.note,
    ...(/answer\(|hidden\(/.test(text) ? [HELPERS.answer] : []),
    ...(text.includes("hidden(") ? [HELPERS.hidden] : []),
    text,
  ].join("\n");
}
