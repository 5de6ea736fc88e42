/** Arithmetic, comparison and joining strings. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { programFailure } from "../../../diagnostics/diagnostic.ts";
import { toInt16 } from "../../../firmware/memory.ts";
import type { BinaryOperator, Expression, Node } from "../core.ts";
import { fold, isOrdering } from "../fold.ts";
import { LIMITS } from "../limits.ts";
import type { Walk } from "./analysis.ts";
import { call, callPrelude, makeText } from "./calls.ts";
import { flatten } from "./flow.ts";
import {
  type Atom,
  BOOLEAN,
  type Closure,
  type Constant,
  constant,
  constantIn,
  infinityIn,
  isAbsent,
  isCallable,
  isCharacter,
  isLarge,
  isSite,
  isString,
  kindName,
  literalIn,
  NUMBER,
  numberIn,
  settled,
  spelling,
  type Type,
  UNDEFINED,
  union,
} from "./types.ts";

/** The function of the prelude's int32.ts that does each operation on 32 bits. */
export const WIDE_OPERATIONS: Readonly<Record<Exclude<BinaryOperator, "**">, string>> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "shiftLeft",
  ">>": "shiftRight",
  ">>>": "shiftRightUnsigned",
  "<": "less",
  "<=": "atMost",
  ">": "greater",
  ">=": "atLeast",
};

/** A pattern of bits has no one spelling: JavaScript's is positive, and the board's negative. */
const isSpellable = (atom: Constant | undefined, walk: Walk): atom is Constant =>
  atom !== undefined && (!atom.isBits || !isLarge(atom) || walk.instance.definition.traits.has("wide"));

export function join(walk: Walk, node: Expression, given: readonly Type[]): Type {
  if (given.some((type) => type.length === 0)) return [];
  const known = given.map(constantIn);
  const spelled = known.every((atom) => isSpellable(atom, walk)) ? known.map(spelling) : undefined;
  if (spelled && spelled.reduce((sum, { bytes }) => sum + bytes.length, 0) > LIMITS.elements)
    throw programFailure(say["too-many-elements"](LIMITS.elements), walk.place);
  if (walk.assume(node, spelled !== undefined) && spelled) {
    return [
      constant({ source: spelled.map((it) => it.source).join(""), bytes: spelled.map((it) => it.bytes).join("") }),
    ];
  }
  return [makeText(walk, node, given)];
}

/** The call that an operation needs, if the board has no operator for it. */
export function helperOf(
  { analysis }: Pick<Walk, "analysis">,
  { operator, isWide }: Node<"binary">,
): Closure | undefined {
  if (operator === "**") return analysis.prelude("numbers", "power", isWide);
  return isWide ? analysis.prelude("int32", WIDE_OPERATIONS[operator]) : undefined;
}

function asNumber(atom: Constant | undefined): number | undefined {
  return typeof atom?.value === "boolean" ? Number(atom.value) : numberIn(atom);
}

export function operate(walk: Walk, node: Node<"binary">, left: Type, right: Type): Type {
  const { operator, isWide } = node;
  if (left.length === 0 || right.length === 0) return [];
  const isText = left.some(isString) || right.some(isString);
  if (isText && operator === "+") return join(walk, node, [left, right]);
  // An element that has only been seen to miss may yet prove a string.
  if (left.every(isAbsent) || right.every(isAbsent)) return [];
  if (isText && isOrdering(operator)) {
    if (![...settled(left), ...settled(right)].every(isCharacter))
      callPrelude(walk, node, "strings", "compare", [left, right]);
    return [BOOLEAN];
  }
  const [first, second] = [constantIn(left), constantIn(right)];
  const [a, b] = [asNumber(first), asNumber(second)];
  const folded = a === undefined || b === undefined ? undefined : fold(operator, a, b, isWide ? 32 : 16);
  if (folded !== undefined) {
    const isBits = !isWide && (first?.isBits || second?.isBits || (operator === "<<" && (a as number) > 0));
    return [constant(folded, isBits && Number(folded) < 0)];
  }
  const helper = helperOf(walk, node);
  const numbers = [left, right].map((type) =>
    type.every((atom) => kindName(atom) === "number")
      ? type
      : union(
          type.filter((it) => kindName(it) === "number"),
          [NUMBER],
        ),
  );
  return helper ? call(walk, node, helper, [[UNDEFINED], ...numbers]) : [isOrdering(operator) ? BOOLEAN : NUMBER];
}

export function negate(operator: "-" | "~", operand: Type): Type {
  const value = asNumber(constantIn(operand));
  if (value === undefined) return operand.length > 0 ? [NUMBER] : [];
  return [constant(toInt16(operator === "-" ? -value : ~value))];
}

export function seeMisses({ progress }: Walk, type: Type): void {
  for (const atom of type) if (atom.kind === "miss" && !atom.isSeen) atom.isSeen = progress.hasLearned = true;
}

/** The boolean that a test gives, when it gives these for the things that it is tried on. */
export function verdict(answers: readonly (boolean | undefined)[]): Type {
  return union(...answers.map((answer) => [answer === undefined ? BOOLEAN : constant(answer)]));
}

/** Undefined if it depends on the values. */
export function areEqual(a: Atom, b: Atom, isWide: boolean): boolean | undefined {
  if (kindName(a) !== kindName(b) || isAbsent(a) !== isAbsent(b) || infinityIn(a) !== infinityIn(b)) return false;
  if (isCallable(a)) return a.id === b.id;
  if (isSite(a) && isSite(b)) return a.pool.kind === b.pool.kind ? undefined : false;
  if (a.kind !== "constant" || b.kind !== "constant") return undefined;
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) return fold("==", x, y, isWide ? 32 : 16) as boolean;
  return (literalIn(a)?.source ?? a.value) === (literalIn(b)?.source ?? b.value);
}

export function compare(walk: Walk, node: Expression, left: Type, right: Type): Type {
  const isUndefined = (type: Type): boolean => type.some(({ id }) => id === UNDEFINED.id);
  if (isUndefined(right)) seeMisses(walk, left);
  if (isUndefined(left)) seeMisses(walk, right);
  const [a, b] = [settled(left), settled(right)];
  if (a.some(isSite) && b.some(isSite))
    for (const { pool } of union(a.filter(isSite), b.filter(isSite)).filter(isSite)) pool.note("compared");
  if (a.some(isString) && b.some(isString) && [...a, ...b].some(({ kind }) => kind === "text")) {
    callPrelude(walk, node, "strings", "isSame", [a.filter(isString), b.filter(isString)]);
    flatten(walk, [...a, ...b]);
  }
  const isWide = walk.instance.definition.traits.has("wide");
  if (a.length * b.length > 16) return [BOOLEAN];
  return verdict(a.flatMap((first) => b.map((second) => areEqual(first, second, isWide))));
}
