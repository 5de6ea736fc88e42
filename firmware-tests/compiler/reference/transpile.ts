/** TypeScript's own transpiler, with each operation on numbers and arrays routed through `Machine`. */
import { createRequire } from "node:module";
import type TypeScript from "typescript";

export const ts: typeof TypeScript = createRequire(import.meta.url)("typescript");

/** The name by which transpiled code knows its `Machine`. */
export const MACHINE = "$machine";

/** TypeScript cannot parse the source. */
export class Unreadable extends Error {}

const ARITHMETIC = new Set(["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>"]);
const { factory, SyntaxKind } = ts;

type Expression = TypeScript.Expression;

function machine(method: string, ...args: Expression[]): Expression {
  const callee = factory.createPropertyAccessExpression(factory.createIdentifier(MACHINE), method);
  return factory.createCallExpression(callee, undefined, args);
}

function thunk(body: TypeScript.ConciseBody): Expression {
  return factory.createArrowFunction(undefined, undefined, [], undefined, undefined, body);
}

function bare(node: Expression): Expression {
  const isWrapper = ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) || ts.isAsExpression(node);
  return isWrapper ? bare(node.expression) : node;
}

function sixteenBits(context: TypeScript.TransformationContext) {
  return (file: TypeScript.SourceFile): TypeScript.SourceFile => {
    const lineOf = (node: TypeScript.Node) =>
      factory.createNumericLiteral(file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1);
    const value = (node: Expression) => visit(node) as Expression;
    const cell = (node: TypeScript.ElementAccessExpression) =>
      machine("cell", value(node.expression), value(node.argumentExpression), lineOf(node));
    const operate = (operator: string, left: Expression, right: Expression, at: TypeScript.Node) =>
      machine("operate", factory.createStringLiteral(operator), left, right, lineOf(at));

    /** `target operator= operand`, with the target's index evaluated once and its old value read first. */
    function update(target: Expression, operator: string, operand: Expression, at: TypeScript.Node): Expression {
      const place = bare(target);
      if (ts.isElementAccessExpression(place)) {
        return machine("update", factory.createStringLiteral(operator), cell(place), thunk(operand), lineOf(at));
      }
      return factory.createParenthesizedExpression(
        factory.createAssignment(place, operate(operator, place, operand, at)),
      );
    }

    function unary(node: TypeScript.PrefixUnaryExpression | TypeScript.PostfixUnaryExpression): Expression | undefined {
      const [zero, one] = [factory.createNumericLiteral(0), factory.createNumericLiteral(1)];
      if (node.operator === SyntaxKind.MinusToken) return operate("-", zero, value(node.operand), node);
      if (node.operator !== SyntaxKind.PlusPlusToken && node.operator !== SyntaxKind.MinusMinusToken) return undefined;
      const [forth, back] = node.operator === SyntaxKind.PlusPlusToken ? ["+", "-"] : ["-", "+"];
      const updated = update(node.operand, forth, one, node);
      return ts.isPrefixUnaryExpression(node) ? updated : operate(back, updated, one, node);
    }

    function binary(node: TypeScript.BinaryExpression): Expression | undefined {
      const operator = ts.tokenToString(node.operatorToken.kind) ?? "";
      if (ARITHMETIC.has(operator)) return operate(operator, value(node.left), value(node.right), node);
      const isCompound = operator.endsWith("=") && ARITHMETIC.has(operator.slice(0, -1));
      return isCompound ? update(node.left, operator.slice(0, -1), value(node.right), node) : undefined;
    }

    /** Counts the calls in progress and the passes of loops. */
    function metered(node: TypeScript.Node): TypeScript.Node | undefined {
      const { parent } = node;
      if (ts.isIterationStatement(parent, false) && parent.statement === node) {
        const pass = factory.createExpressionStatement(machine("step"));
        return factory.createBlock([pass, rewrite(node) as TypeScript.Statement]);
      }
      if (!ts.isFunctionLike(parent) || !("body" in parent) || parent.body !== node) return undefined;
      const call = machine(
        "call",
        thunk(rewrite(node) as TypeScript.ConciseBody),
        factory.createNumericLiteral(parent.end),
      );
      return factory.createBlock([factory.createReturnStatement(call)]);
    }

    function rewrite(node: TypeScript.Node): TypeScript.Node {
      if (ts.isTypeNode(node) || ts.isImportDeclaration(node) || ts.isEnumDeclaration(node)) return node;
      if (ts.isNumericLiteral(node)) return Number(node.text) > 32767 ? machine("wrap", node) : node;
      if (ts.isElementAccessExpression(node)) return factory.createPropertyAccessExpression(cell(node), "value");
      if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
        const { expression, name } = node.expression;
        const args = factory.createArrayLiteralExpression(node.arguments.map(value));
        return machine("method", value(expression), factory.createStringLiteral(name.text), args, lineOf(node));
      }
      if (ts.isCallExpression(node)) {
        const args = factory.createArrayLiteralExpression(node.arguments.map(value));
        return machine("apply", value(node.expression), args, lineOf(node));
      }
      const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node);
      const changed = isUnary ? unary(node) : ts.isBinaryExpression(node) ? binary(node) : undefined;
      const result = changed ?? ts.visitEachChild(node, visit, context);
      // An enum's member is a number too.
      return ts.isPropertyAccessExpression(node) ? machine("wrap", result as Expression) : result;
    }

    function visit(node: TypeScript.Node): TypeScript.Node {
      return metered(node) ?? rewrite(node);
    }

    return ts.visitEachChild(file, visit, context);
  };
}

/** A CommonJS module that expects `require`, `exports` and MACHINE. */
export function transpile(source: string): string {
  const { outputText, diagnostics = [] } = ts.transpileModule(source, {
    reportDiagnostics: true,
    compilerOptions: { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.CommonJS, removeComments: true },
    transformers: { before: [sixteenBits] },
  });
  if (diagnostics.length > 0) throw new Unreadable(ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n"));
  return outputText;
}
