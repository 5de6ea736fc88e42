import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { SYNONYMS } from "./dictionary.ts";
import type { Expression, Statement } from "./syntax.ts";
import { needsBrackets } from "./tree.ts";

/** The shortest spelling of a word that this firmware is known to read. */
export function spellWord(word: string, firmware: Firmware): string {
  const short = SHORTER.get(word);
  return short !== undefined && firmware.surelyHasWord(short) ? short : word;
}

// `||` is no shorter than OR, but cannot fuse with a letter.
const SHORTER: ReadonlyMap<string, string> = new Map(
  [...SYNONYMS].filter(([other, name]) => other.length < name.length || other === "||").map(([a, b]) => [b, a]),
);

/** The shortest spelling of a 16-bit value. Hex wins only below -9999. */
export function spellNumber(value: number): string {
  return value <= -10_000 ? `#${(value & 0xffff).toString(16).toUpperCase()}` : String(value);
}

/** A statement as the tokens that the board should read, each in its shortest spelling. */
export function spellStatement(statement: Statement, firmware: Firmware): BoardText[] {
  const spell = (expression: Expression): BoardText[] => spellExpression(expression, firmware);
  switch (statement.kind) {
    case "assign":
      return statement.values.length === 1
        ? [...spell(statement.destination), "=", ...spellList(statement.values, firmware)]
        : ["LET", ...spellList([statement.destination, ...statement.values], firmware)];
    case "if":
      return ["IF", ...spell(statement.condition)];
    case "else":
      return ["ELSE"];
    case "for": {
      const { counter, start, end, step } = statement;
      return [
        "FOR",
        ...spell(counter),
        "=",
        ...spell(start),
        "TO",
        ...spell(end),
        ...(step ? ["STEP", ...spell(step)] : []),
      ];
    }
    case "print":
      return ["?", ...statement.items.flatMap(({ value, separator }) => [...spell(value), ...(separator ?? "")])];
    case "input":
      return [
        "INPUT",
        ...(statement.prompt === undefined ? [] : [`"${statement.prompt}"`, ","]),
        ...spell(statement.destination),
      ];
    case "command":
      return [spellWord(statement.word, firmware), ...spellList(statement.args, firmware)];
    case "comment":
      return statement.text === "" ? ["'"] : ["'", statement.text];
    case "label":
    case "unreadable":
      return [statement.text];
  }
}

function spellList(expressions: readonly Expression[], firmware: Firmware): BoardText[] {
  return expressions.flatMap((expression) => [",", ...spellExpression(expression, firmware)]).slice(1);
}

export function spellExpression(expression: Expression, firmware: Firmware): BoardText[] {
  const operand = (child: Expression, position: number): BoardText[] => {
    const tokens = spellExpression(child, firmware);
    return needsBrackets(expression, child, position) ? ["(", ...tokens, ")"] : tokens;
  };
  switch (expression.kind) {
    case "number": {
      const text = spellNumber(expression.value);
      return text.startsWith("-") ? ["-", text.slice(1)] : [text];
    }
    case "variable":
    case "label":
      return [expression.name];
    case "string":
      return [`"${expression.text}"`];
    case "element":
      return ["[", ...operand(expression.index, 0), "]"];
    case "group":
      return ["(", ...operand(expression.inner, 0), ")"];
    case "unary":
      return [expression.operator, ...operand(expression.operand, 0)];
    case "binary":
      return [
        ...operand(expression.left, 0),
        spellWord(expression.operator, firmware),
        ...operand(expression.right, 1),
      ];
    case "call":
      return expression.word.endsWith("(")
        ? [expression.word, ...spellList(expression.args, firmware), ")"]
        : [expression.word];
  }
}
