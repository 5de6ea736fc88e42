import { constant, type Expr } from "../../algebra/expression.ts";
import { type BoardText, isTypable } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { TreeExpression, TreePrintPart, TreeStatement } from "../tree.ts";
import { type Context, lowerValues, touchesBoard } from "./expressions.ts";

type Of<Kind> = Extract<TreeStatement, { kind: Kind }>;

const LONGEST_PROMPT = 60;

export function fitsInQuotes(byte: string, target: Firmware): boolean {
  return byte !== '"' && isTypable(byte.charCodeAt(0), target);
}

/** PRINT and POKE act on each operand before they read the next, where a TypeScript call evaluates all first. */
function evaluatedFirst(operands: Expr[], { builder }: Context): Expr[] {
  return operands.map((operand) => (touchesBoard(operand) ? builder.hold(operand) : operand));
}

function argumentsOf(part: TreePrintPart): readonly TreeExpression[] {
  if (part.kind === "text") return [];
  return part.kind === "format" ? part.args : [part.kind === "pick" ? part.index : part.value];
}

export function lowerPrint({ parts }: Of<"print">, context: Context): void {
  const { builder } = context;
  const values = evaluatedFirst(lowerValues(parts.flatMap(argumentsOf), context), context);
  for (const part of parts) {
    const { origin } = builder;
    const operands = values.splice(0, argumentsOf(part).length);
    const format = part.kind === "format" ? part.word : undefined;
    if (part.kind === "text") builder.emit({ kind: "text", text: part.text, operands, origin });
    else if (part.kind === "pick") builder.emit({ kind: "pick", among: part.among, operands, origin });
    else if (format !== "CHR$(") builder.emit({ kind: "write", format, operands, origin });
    else for (const code of operands) builder.emit({ kind: "write", format, operands: [code], origin });
  }
}

export function lowerInput({ prompt, variable }: Of<"input">, { builder, symbols, target }: Context): void {
  const { origin } = builder;
  const canQuote = (text: BoardText): boolean =>
    text.length <= LONGEST_PROMPT && [...text].every((byte) => fitsInQuotes(byte, target));
  const printedFirst = prompt !== undefined && !canQuote(prompt);
  if (printedFirst) builder.emit({ kind: "text", text: prompt, operands: [], origin });
  builder.emit({
    kind: "input",
    prompt: printedFirst ? "" : prompt,
    variable: symbols.variable(variable),
    operands: [],
    origin,
  });
}

export function lowerCommand({ word, args, readsArray }: Of<"command">, context: Context): void {
  const { builder, symbols } = context;
  let operands = lowerValues(args, context);
  if (word === "POKE" || word === "COPY") {
    operands = evaluatedFirst(operands, context);
    const address = operands[0] as Expr;
    const count = word === "POKE" ? constant(operands.length - 1) : (operands[2] as Expr);
    builder.emit({ kind: "require", what: "address", operands: [address, count], origin: builder.origin });
  }
  builder.emit({
    kind: "command",
    word,
    operands,
    readsArray: readsArray && symbols.array(readsArray),
    origin: builder.origin,
  });
}
