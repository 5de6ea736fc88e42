/** The little of TypeScript that asking about a paused program needs: names, fields, elements, sums and comparisons. */
import { debuggerMessages as say } from "../diagnostics/catalogue/debugger.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { Opaque } from "./show.ts";

/** Throws a Failure for a name that it does not know. The name "" is BASIC's array. */
export type LookUp = (name: string) => unknown;
export type Expression = (lookUp: LookUp) => unknown;

const TOKEN = /"[^"]*"|'[^']*'|0x[\da-f]+|\d+|[\p{ID_Start}_$#][\p{ID_Continue}$]*|[=!]==?|<>|[<>]=?|&&|\|\||\S/giu;
const LONGEST = 200;
const WORDS = new Map<string, unknown>(Object.entries({ true: true, false: false, null: null, undefined }));

type Operate = (a: never, b: never) => unknown;
const [same, different]: Operate[] = [(a, b) => a === b, (a, b) => a !== b];

/** Loosest first. `=` and `<>` are for listings. */
const LEVELS: readonly Readonly<Record<string, Operate | undefined>>[] = [
  { "||": (a, b) => a || b },
  { "&&": (a, b) => a && b },
  { "===": same, "==": same, "=": same, "!==": different, "!=": different, "<>": different },
  { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
  { "+": (a: number, b: number) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b },
];

function memberOf(object: unknown, key: unknown, text: string): unknown {
  if (object instanceof Opaque) return object;
  const hasKey = typeof object === "string" || (typeof object === "object" && object !== null);
  const isSize = key === "size" && (object instanceof Map || object instanceof Set);
  if (isSize || (hasKey && Object.hasOwn(Object(object), String(key)))) return Object(object)[String(key)];
  throw callFailure(say["no-such-member"](text, String(key), Object(object).length));
}

export function parseExpression(text: string, onName?: (name: string) => void): Expression {
  const tokens = text.match(TOKEN) ?? [];
  let next = 0;
  const refuse = (): never => {
    throw callFailure(say["bad-expression"](text.slice(0, LONGEST)));
  };
  const accept = (token: string): boolean => tokens[next] === token && ++next > 0;
  const until = (close: string): Expression => {
    const inner = operands(0);
    return accept(close) ? inner : refuse();
  };
  const name = (): string => (/^[\p{ID_Start}_$#]/u.test(tokens[next] ?? "") ? (tokens[next++] as string) : refuse());

  const primary = (): Expression => {
    const token = tokens[next] ?? "";
    if (token === "[") return (lookUp) => lookUp("");
    if (accept("(")) return until(")");
    const isString = /^["']./.test(token);
    if (!isString && !/^\d/.test(token) && !WORDS.has(token)) {
      const named = name();
      onName?.(named);
      return (lookUp) => lookUp(named);
    }
    next++;
    return () => (isString ? token.slice(1, -1) : WORDS.has(token) ? WORDS.get(token) : Number(token));
  };

  const operand = (): Expression => {
    const start = next;
    if (accept("-") || accept("!")) {
      const inner = operand();
      return (lookUp) => (tokens[start] === "-" ? -Number(inner(lookUp)) : !inner(lookUp));
    }
    let value = primary();
    for (;;) {
      const [object, said] = [value, tokens.slice(start, next).join("")];
      const field = accept(".") && name();
      const key: Expression | false = field ? () => field : accept("[") && until("]");
      if (!key) return value;
      value = (lookUp) => memberOf(object(lookUp), key(lookUp), said);
    }
  };

  const operands = (level: number): Expression => {
    const operators = LEVELS[level];
    if (!operators) return operand();
    let value = operands(level + 1);
    while (Object.hasOwn(operators, tokens[next] ?? "")) {
      const [left, operator, right] = [value, tokens[next++] as string, operands(level + 1)];
      value = (lookUp) => {
        const a = left(lookUp);
        if (a instanceof Opaque || (operator === "&&" && !a) || (operator === "||" && a)) return a;
        const b = right(lookUp);
        return b instanceof Opaque ? b : operators[operator]?.(a as never, b as never);
      };
    }
    return value;
  };

  const whole = text.length > LONGEST ? refuse() : operands(0);
  return next === tokens.length ? whole : refuse();
}
