import { constantOf } from "../../analysis/constant.ts";
import type { Step } from "../../analysis/flow.ts";
import { variableSetBy } from "../../analysis/paths.ts";
import { faultOfArgument, isAmount, quirkOf, workingValues } from "../../basic/arguments.ts";
import type { Expression, Span } from "../../basic/syntax.ts";
import { callsIn, childrenOf, expressionsOf } from "../../basic/tree.ts";
import { hasOctave, OLD_TUNE_LENGTH, readTune, type TuneSign } from "../../basic/tunes.ts";
import { toUnicode } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { EXACT, toInt16 } from "../../firmware/memory.ts";
import { type Rules, warnAt } from "../rule.ts";
import { type Subject, stepsOfEveryPart } from "../subject.ts";

/** An `amount` is signed even in hex, and `bits` may go to 65535 even in decimal. */
type Use = "amount" | "bits" | "any";

const BIT_OPERATORS = ["&", "|", "^", "<<", ">>", "~"];
const TAKE_BITS = ["POKE", "OUT", "HEX$(", "BIN$(", "SRND", "USR("];
const NAMED_BAUD_RATES: Readonly<Record<number, number>> = { 115200: 0, 57600: -1, 38400: -2 };

const textOf = ({ line }: Step, { span }: Expression): string => line.text.slice(span?.start, span?.end);
const useIn = (word: string, index: number): Use =>
  isAmount(word, index) ? "amount" : TAKE_BITS.includes(word) ? "bits" : "any";

/** What a number or a sum or product of constants is on paper. */
function meantBy(step: Step, expression: Expression): number | undefined {
  if (expression.kind === "number")
    return Number(textOf(step, expression).replaceAll(" ", "").replace("#", "0x").replace("`", "0b"));
  if (expression.kind === "group") return meantBy(step, expression.inner);
  if (expression.kind === "unary" && expression.operator === "-") {
    const operand = meantBy(step, expression.operand);
    return operand && -operand;
  }
  const exact =
    expression.kind === "binary" && !BIT_OPERATORS.includes(expression.operator)
      ? EXACT[expression.operator]
      : undefined;
  if (!exact) return constantOf(expression, step.around);
  const [a, b] = childrenOf(expression).map((operand) => meantBy(step, operand));
  return a === undefined || b === undefined ? undefined : exact(a, b);
}

/** The outermost constants that the board holds as another number than is meant. */
function* wrapping(step: Step, expression: Expression, use: Use): Iterable<[Expression, meant: number]> {
  const meant = meantBy(step, expression);
  if (meant !== undefined && meant !== toInt16(meant)) {
    const isPattern = use === "bits" || (use === "any" && /[#`]/.test(textOf(step, expression)));
    if (!isPattern || meant < 0 || meant > 0xffff) yield [expression, meant];
    return;
  }
  // Sums and products come out right whenever the result fits, as in -32768.
  const operator = "operator" in expression ? expression.operator : "";
  if (meant !== undefined && operator in EXACT && !BIT_OPERATORS.includes(operator)) return;
  for (const [index, child] of childrenOf(expression).entries()) {
    const inner =
      expression.kind === "call" ? useIn(expression.word, index) : BIT_OPERATORS.includes(operator) ? "bits" : "any";
    yield* wrapping(step, child, expression.kind === "group" ? use : inner);
  }
}

function wrappingIn(step: Step): [Expression, meant: number][] {
  const { statement, word } = step;
  const isData = statement.kind === "assign" && statement.values.length > 1;
  return expressionsOf(statement).flatMap((each, index) => [
    ...wrapping(step, each, isData ? "bits" : useIn(word, index)),
  ]);
}

function baudRateCode(rate: number, target: Firmware): string | undefined {
  const code = NAMED_BAUD_RATES[rate] ?? -rate / 100;
  return code === toInt16(code) && rate > 0 && !faultOfArgument("BPS", [code], 0, target) ? String(code) : undefined;
}

function faultInTune(tune: string, target: Firmware): [TuneSign, "stray" | "octave" | "length"] | undefined {
  const modern = target.has("modernTunes");
  for (const sign of readTune(tune, modern)) {
    // People end a tune early with ' on purpose.
    if (sign.text === "'") return undefined;
    if (!modern && sign.index >= OLD_TUNE_LENGTH) return [sign, "length"];
    if (sign.kind === "stray") return [sign, "stray"];
    if (sign.kind === "note" && !hasOctave(sign.octave, target)) return [sign, "octave"];
  }
  return undefined;
}

/** Whether a value can only be a character's code, and not the address of another string. */
function isCharacter(subject: Subject, value: Expression): boolean {
  const givesOne = (it?: Expression): boolean =>
    it?.kind === "call" && ["INKEY(", "SCR(", "PEEK(", "ASC("].includes(it.word);
  if (value.kind !== "variable") return givesOne(value);
  const given = stepsOfEveryPart(subject)
    .filter((step) => variableSetBy(step) === value.name)
    .map(({ statement }) => (statement.kind === "assign" ? statement.values[0] : undefined));
  return given.some(givesOne) && given.every((it) => givesOne(it) || it?.kind === "number");
}

/** Constants that the board reads, but that cannot do what they say. */
export const constantRules = {
  *"number-wraps"({ reachable, target }) {
    for (const step of reachable) {
      // In a faulty line, a number may have swallowed what follows it.
      if (step.line.statements.some(({ kind }) => kind === "unreadable")) continue;
      for (const [expression, meant] of wrappingIn(step)) {
        const span = expression.span as Span;
        const cure =
          step.word === "BPS" && expression === step.expressions[0] ? baudRateCode(meant, target) : undefined;
        const shown = expression.kind === "number" ? textOf(step, expression) : String(meant);
        const values = [shown, constantOf(expression, step.around) as number, cure] as const;
        yield { ...warnAt(step.line, span), values: [...values], fix: cure ? { span, text: cure } : undefined };
      }
    }
  },

  *"bad-argument"({ reachable, target }) {
    for (const step of reachable) {
      for (const { word, args } of callsIn(step.statement)) {
        const values = args.map((argument) => constantOf(argument, step.around));
        for (const [index, argument] of args.entries()) {
          const value = values[index];
          if (value === undefined || !target.hasWord(word) || !faultOfArgument(word, values, index, target)) continue;
          if (meantBy(step, argument) !== value) continue;
          const working = workingValues(word, values, index, target);
          yield { ...warnAt(step.line, argument.span), values: [word.replace("(", ""), value, target.name, working] };
        }
      }
    }
  },

  *"board-differs"({ reachable, target }) {
    for (const step of reachable) {
      for (const { word, args } of callsIn(step.statement)) {
        const values = args.map((argument) => constantOf(argument, step.around));
        const quirk = target.hasWord(word) ? quirkOf(word, values, target) : undefined;
        if (!quirk) continue;
        const { platform } = quirk.firmware;
        yield {
          severity: platform === target.platform ? "warning" : "note",
          line: step.line,
          span: step.statement.span,
          values: [word.replace("(", ""), platform.name, quirk.kind],
        };
      }
    }
  },

  *"bad-tune"({ reachable, target }) {
    for (const { word, expressions, line } of reachable) {
      const [tune] = expressions;
      const found = word === "PLAY" && tune?.kind === "string" && faultInTune(tune.text, target);
      if (!found) continue;
      const [{ index, text }, fault] = found;
      const start = (tune.span as Span).start + 1 + index;
      yield { ...warnAt(line, { start, end: start + text.length }), values: [toUnicode(text), fault, target.name] };
    }
  },

  *"string-compared"(subject) {
    for (const step of subject.reachable) {
      for (const test of step.expressions) {
        if (test.kind !== "binary" || (test.operator !== "=" && test.operator !== "<>")) continue;
        const [string, other] = test.right.kind === "string" ? [test.right, test.left] : [test.left, test.right];
        if (string.kind !== "string") continue;
        const span = string.span as Span;
        const isOne = /^[ -~]?$/.test(string.text) && isCharacter(subject, other);
        const cure = isOne ? (string.text === "" ? "0" : `ASC("${string.text}")`) : undefined;
        yield { ...warnAt(step.line, span), values: [cure], fix: cure ? { span, text: cure } : undefined };
      }
    }
  },
} satisfies Partial<Rules>;
