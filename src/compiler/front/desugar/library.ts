/** Calls of JavaScript's library whose shape matters: those with any number of arguments, and the idioms. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { Expression, Statement } from "../core.ts";
import { isDiscarded } from "./assignments.ts";
import { builtin, call, constant, method, refused, sequence } from "./build.ts";
import { readQuotient, readRounding } from "./idioms.ts";
import { arrayOf, copyOf, generate, readNewArray } from "./new-arrays.ts";
import { assignFields, listFields } from "./objects.ts";
import { asText, literalOf } from "./properties.ts";
import type { Reader } from "./reader.ts";

function readExtreme(reader: Reader, node: TS.CallExpression, name: "min" | "max"): Expression {
  const values = node.arguments.map((it) => {
    if (!reader.ts.isSpreadElement(it)) return reader.expression(it);
    const items = reader.isIndexable(it.expression) ? reader.expression(it.expression) : copyOf(reader, it.expression);
    return call(reader.prelude("numbers", `${name}Of`), items);
  });
  if (values.length === 0) return refused(say["number-too-large"]("Infinity"));
  return values.reduce((best, next) => call(reader.prelude("numbers", name), best, next));
}

function readGlobalCall(reader: Reader, node: TS.CallExpression, name: string): Expression | undefined {
  const [owner, member = ""] = name.split(".");
  const [first] = node.arguments;
  if (name === "Math.min" || name === "Math.max") return readExtreme(reader, node, member as "min" | "max");
  if (!first) return undefined;
  if (name === "Object.freeze") return reader.expression(first);
  if (name === "Object.assign") return assignFields(reader, node.arguments);
  if (name === "String") return call(reader.prelude("numbers", "toText"), asText(reader, first));
  if (owner === "Object") return listFields(reader, member, first);
  const isRounding = member === "floor" || member === "ceil" || member === "round" || member === "trunc";
  return isRounding ? readRounding(reader, member, first) : undefined;
}

/** `remake(source, length, (i) => item)` in the prelude. The function is read in place, and may be left out. */
function readRemake(reader: Reader, node: TS.CallExpression): Expression {
  const [source, length, make] = node.arguments as readonly TS.Expression[] as [
    TS.Identifier,
    TS.Expression,
    TS.ArrowFunction?,
  ];
  const local = reader.local(reader.declarationOf(source) as TS.NamedDeclaration);
  const item = (index: Expression): Expression | undefined => {
    if (!make) return undefined;
    reader.inPlace.add(make);
    const counter = reader.local(make.parameters[0] as TS.ParameterDeclaration);
    return sequence([{ kind: "declare", local: counter, value: index }], reader.expression(make.body));
  };
  return { ...generate(reader, reader.expression(length), item), of: "source", source: local };
}

/** Ten to this power is the last that fits 16 bits. */
const MOST_DIGITS = 4;

const I2C_FUNCTIONS = ["i2cRead", "i2cWrite", "i2cReceive", "i2cSend"];

function readBoardCall(reader: Reader, node: TS.CallExpression, name: string): Expression | undefined {
  const { ts } = reader;
  const [first, second, more] = node.arguments;
  if (name === "remake") return readRemake(reader, node);
  if (name === "checkedAt" && first && second) {
    return { kind: "index", object: reader.expression(first), index: reader.expression(second), mayMiss: true };
  }
  if (name === "poke" && first && second && !more && ts.isSpreadElement(second) && !reader.isPrelude) {
    return call(reader.prelude("board", "pokeAll"), reader.expression(first), reader.expression(second.expression));
  }
  if (!I2C_FUNCTIONS.includes(name) || !node.arguments.some(ts.isArrayLiteralExpression)) return undefined;
  // A literal has no other use, so it may as well be bytes.
  const read = (it: TS.Expression): Expression =>
    ts.isArrayLiteralExpression(it)
      ? reader.placed(it, arrayOf(reader, it.elements, "Uint8Array"))
      : reader.expression(it);
  return builtin(name, ...node.arguments.map(read));
}

/** A call that is no plain call of a function or a method. */
export function readSpecialCall(reader: Reader, node: TS.CallExpression): Expression | undefined {
  const { ts, project } = reader;
  const callee = reader.bare(node.expression);
  const global = reader.globalName(callee);
  const special = readNewArray(reader, node) ?? (global && readGlobalCall(reader, node, global));
  if (special) return special;
  const declaration = reader.declarationOf(callee) as TS.NamedDeclaration | undefined;
  const [file, name = ""] = [declaration?.getSourceFile(), declaration?.name?.getText()];
  if (file === project.shipped.board || file === project.shipped.builtins) return readBoardCall(reader, node, name);
  if (file !== project.shipped.language || !ts.isPropertyAccessExpression(callee) || ts.isOptionalChain(node))
    return undefined;
  const [owner, [digits]] = [callee.expression, node.arguments];
  const places = name === "toFixed" && digits ? Number(literalOf(reader, digits)) : 0;
  if (places < 0 || places > MOST_DIGITS) return refused(say["out-of-range"](places, 0, MOST_DIGITS));
  if (name === "toFixed")
    return readQuotient(reader, owner, "toFixed", digits ? reader.expression(digits) : constant(0));
  if (reader.mayBe(owner, ts.TypeFlags.StringLike)) {
    if (name !== "concat") return undefined;
    return { kind: "template", parts: [owner, ...node.arguments].map((it) => reader.expression(it)) };
  }
  if (name === "slice" && !digits) return copyOf(reader, owner, "source");
  if (name !== "concat") return undefined;
  const isArray = (it: TS.Expression): boolean => reader.isIndexable(it) && !reader.mayBe(it, ts.TypeFlags.StringLike);
  return arrayOf(reader, [owner, ...node.arguments], undefined, isArray);
}

/** `push`, `unshift` and `splice` take any number of items, which come to the prelude as one array. */
export function readVariadic(
  reader: Reader,
  node: TS.CallExpression,
  self: Expression,
  name: string,
): Expression | undefined {
  const { ts } = reader;
  const isOurs =
    reader.declarationOf(reader.bare(node.expression))?.getSourceFile() === reader.project.shipped.language;
  if (!isOurs || !["push", "unshift", "splice"].includes(name)) return undefined;
  const given = node.arguments;
  if (name !== "splice") {
    const isOne = given.length === 1 && !given.some(ts.isSpreadElement);
    return isOne ? undefined : method(self, `${name}All`, arrayOf(reader, given));
  }
  const statements: Statement[] = [];
  const kept = reader.keep(self, statements);
  const [start, count = constant(0x7fff)] = given.slice(0, 2).map((it) => reader.expression(it));
  const items = given.length > 2 ? arrayOf(reader, given.slice(2)) : constant(undefined);
  return sequence(
    statements,
    method(kept, "splice", start ?? constant(0), count, items, constant(!isDiscarded(reader, node))),
  );
}
