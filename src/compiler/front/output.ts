/** `print`, `write` and `input`. */
import type TS from "typescript";
import { Control } from "../../firmware/charset.ts";
import type { TreePrintPart, TreeStatement } from "../tree.ts";
import { requireSupport } from "./board-calls.ts";
import { branch, constantOf, isPlain, read, sequence } from "./build.ts";
import { discard } from "./expressions.ts";
import { callEquivalent } from "./functions.ts";
import type { Scope } from "./scope.ts";
import { placeOf } from "./source-files.ts";
import { ascii, byteAt, join, literalOf, textOf } from "./strings.ts";
import { number, numbersIn, type Piece, type Text, type Value } from "./values.ts";

export const NEW_LINE = ascii("\n");

const SCREEN_CODES: readonly number[] = [Control.ClearBelow, Control.Home, Control.Locate];

/** Refuses the codes that do one thing on the target and another on a later firmware. */
function checkCodes(scope: Scope, node: TS.Node, codes: readonly (number | undefined)[]): void {
  for (const code of codes) {
    const what = `"\\x${code?.toString(16).toUpperCase().padStart(2, "0")}"`;
    if (code === Control.VerticalTab) requireSupport(scope, node, what, (it) => !it.has("verticalTab"));
    else if (SCREEN_CODES.includes(code ?? 0)) requireSupport(scope, node, what, (it) => it.has("screenCodes"));
  }
}

const codesOf = (bytes: string): number[] => Array.from(bytes, (byte) => byte.charCodeAt(0));

/** A piece as a part of PRINT, if it can be one. */
function partOf(scope: Scope, node: TS.Node, piece: Piece): TreePrintPart | undefined {
  switch (piece.kind) {
    case "literal":
      checkCodes(scope, node, codesOf(piece.bytes));
      return { kind: "text", text: piece.bytes };
    case "number":
      return piece;
    case "format":
      if (piece.word === "CHR$(") checkCodes(scope, node, piece.args.map(constantOf));
      return piece;
    case "character":
      checkCodes(scope, node, codesOf(piece.of.bytes));
      return { kind: "format", word: "CHR$(", args: [byteAt(scope, node, piece.of, piece.index)] };
    case "pick": {
      const among = piece.among.map(({ bytes }) => bytes);
      checkCodes(scope, node, codesOf(among.join("")));
      return { kind: "pick", among, index: piece.index };
    }
    default:
      return undefined;
  }
}

/** Writes a piece that takes statements of its own, and then `ending`. */
function writeApart(scope: Scope, node: TS.Node, piece: Piece, ending: Text): TreeStatement[] {
  const place = placeOf(node);
  const arm = (text: Text): TreeStatement[] => writeInOrder(scope, node, join(node, [text, ending]));
  if (piece.kind === "choice") return branch(piece.condition, arm(piece.whenTrue), arm(piece.whenFalse), place);
  if (piece.kind !== "routine") throw new Error(`a ${piece.kind} is a part of PRINT`);
  return [...discard(scope, node, callEquivalent(scope, node, piece.name, piece.args)), ...arm(textOf())];
}

function writeInOrder(scope: Scope, node: TS.Node, { pieces }: Text): TreeStatement[] {
  const statements: TreeStatement[] = [];
  const last = pieces.at(-1);
  const endsLine = last?.kind === "literal" && last.bytes === NEW_LINE.bytes;
  let parts: TreePrintPart[] = [];
  for (const [at, piece] of pieces.entries()) {
    scope.spend(node);
    const part = partOf(scope, node, piece);
    if (part) {
      if (parts.length === 0) statements.push({ kind: "print", parts, place: placeOf(node) });
      parts.push(part);
      continue;
    }
    // A new line costs nothing at the end of each arm, and a statement after them.
    if (endsLine && at === pieces.length - 2) return [...statements, ...writeApart(scope, node, piece, textOf(last))];
    statements.push(...writeApart(scope, node, piece, textOf()));
    parts = [];
  }
  return statements;
}

export function write(scope: Scope, node: TS.Node, text: Text): TreeStatement[] {
  const statements: TreeStatement[] = [];
  // All is evaluated before anything is written. One PRINT sees to that itself.
  const inOrder = numbersIn(text).every(isPlain) || text.pieces.every((piece) => partOf(scope, node, piece));
  const ready = inOrder ? text : scope.settle(node, text, statements);
  return [...statements, ...writeInOrder(scope, node, ready)];
}

export function input(scope: Scope, node: TS.Node, prompt: Text | undefined): Value {
  const literal = prompt && literalOf(prompt);
  if (literal) checkCodes(scope, node, codesOf(literal.bytes));
  const variable = scope.variable(node);
  const before = prompt && !literal ? write(scope, node, prompt) : [];
  const ask: TreeStatement = {
    kind: "input",
    prompt: prompt && (literal?.bytes ?? ""),
    variable,
    place: placeOf(node),
  };
  return number(sequence([...before, ask], read(variable)));
}
