import type { BoardText } from "../firmware/charset.ts";
import { accepts, FUNCTIONS, type Signature } from "./dictionary.ts";
import type { Token } from "./lexer.ts";
import { type BinaryOperator, type Call, type Destination, type Expression, PRECEDENCE } from "./syntax.ts";
import { Mismatch, type TokenStream } from "./token-stream.ts";

const LABEL_NAME = /^@[^\s:',;()[\]=<>+\-*/%&|^"]*/;

export class ExpressionParser {
  readonly #tokens: TokenStream;
  readonly #labels: readonly BoardText[];

  constructor(tokens: TokenStream, labels: readonly BoardText[]) {
    this.#tokens = tokens;
    this.#labels = labels;
  }

  /** The board switches its vocabulary with a flag, not a stack: an inner expression's end restores all keywords. */
  expression(): Expression {
    this.#tokens.vocabulary = "expression";
    const expression = this.#binary(1);
    this.#tokens.vocabulary = "all";
    return expression;
  }

  destination(): Destination {
    const tokens = this.#tokens;
    const token = tokens.peek();
    if (token.kind === "variable") return { kind: "variable", name: token.text, span: tokens.take() };
    if (!tokens.accept("[")) throw new Mismatch(token, "variable");
    const index = this.expression();
    tokens.expect("]");
    return { kind: "element", index, span: tokens.spanFrom(token.start) };
  }

  /** A list with commas between, of a length that the word accepts on this firmware. */
  arguments(signature: Signature, isEmpty: boolean): Expression[] {
    const tokens = this.#tokens;
    const fits = (count: number): boolean => accepts(signature, count, tokens.firmware);
    let most = signature.most;
    while (Number.isFinite(most) && !fits(most)) most--;
    if (most === 0 || (isEmpty && fits(0))) return [];
    const args = [this.expression()];
    while (args.length < most && tokens.accept(",")) args.push(this.expression());
    if (!fits(args.length)) throw new Mismatch(tokens.peek(), ",");
    return args;
  }

  call(signature: Signature): Call {
    const tokens = this.#tokens;
    const { word, start } = tokens.take();
    if (!word.endsWith("(")) return { kind: "call", word, args: [], span: tokens.spanFrom(start) };
    if (word === "ASC(" && !tokens.firmware.has("stringValues")) {
      const literal = this.#string(tokens.peek());
      tokens.expect(")");
      return { kind: "call", word, args: [literal], span: tokens.spanFrom(start) };
    }
    const args = this.arguments(signature, tokens.peek().word === ")");
    tokens.expect(")");
    return { kind: "call", word, args, span: tokens.spanFrom(start) };
  }

  #binary(weakest: number): Expression {
    const tokens = this.#tokens;
    const { start } = tokens.peek();
    let left = this.#operand();
    for (;;) {
      const operator = tokens.peek().word as BinaryOperator;
      if (!(PRECEDENCE[operator] >= weakest)) return left;
      tokens.take();
      const right = this.#binary(PRECEDENCE[operator] + 1);
      left = { kind: "binary", operator, left, right, span: tokens.spanFrom(start) };
    }
  }

  #operand(): Expression {
    const tokens = this.#tokens;
    const token = tokens.peek();
    const { kind, word, start } = token;
    if (kind === "number") return { kind, value: token.value, span: tokens.take() };
    if (kind === "variable" || word === "[") return this.destination();
    if (kind === "string" && tokens.firmware.has("stringValues")) return this.#string(token);
    if (word === "@") return this.#label(start);
    if (word === "-" || word === "~" || word === "!") {
      tokens.take();
      return { kind: "unary", operator: word, operand: this.#operand(), span: tokens.spanFrom(start) };
    }
    if (tokens.accept("(")) {
      const inner = this.expression();
      tokens.expect(")");
      return { kind: "group", inner, span: tokens.spanFrom(start) };
    }
    const signature = FUNCTIONS.get(word);
    if (!signature) throw new Mismatch(token, "expression");
    return this.call(signature);
  }

  #string(token: Token): Expression {
    if (token.kind !== "string") throw new Mismatch(token, '"');
    return { kind: "string", text: token.text, span: this.#tokens.take() };
  }

  /** The first label in the program that the text starts with; failing that, what looks like a name. */
  #label(start: number): Expression {
    const rest = this.#tokens.text.slice(start);
    const name = this.#labels.find((label) => rest.startsWith(label)) ?? LABEL_NAME.exec(rest)?.[0] ?? "@";
    const span = this.#tokens.take(this.#tokens.lexer.slice("label", start, start + name.length));
    return { kind: "label", name, span };
  }
}
