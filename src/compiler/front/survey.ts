/** Refuses what can be told from syntax alone, wherever it stands, and a source too large or deep to go on with. */
import type TS from "typescript";
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import { LIMITS } from "./limits.ts";
import type { Refusals } from "./refusals.ts";
import { placeOf } from "./source-files.ts";
import { ts } from "./typescript.ts";

const Kind = ts.SyntaxKind;
const other = (what: string) => (): Message => say["unsupported-syntax"](what);

const REFUSED_KINDS: Partial<Record<TS.SyntaxKind, () => Message>> = {
  [Kind.ClassDeclaration]: say["no-classes"],
  [Kind.ClassExpression]: say["no-classes"],
  [Kind.ThisKeyword]: say["no-classes"],
  [Kind.ObjectBindingPattern]: say["no-objects"],
  [Kind.DeleteExpression]: say["no-objects"],
  [Kind.InKeyword]: say["no-objects"],
  [Kind.InstanceOfKeyword]: say["no-classes"],

  [Kind.AwaitExpression]: say["no-async"],
  [Kind.AwaitKeyword]: say["no-async"],
  [Kind.YieldExpression]: say["no-async"],
  [Kind.TryStatement]: say["no-exceptions"],
  [Kind.ThrowStatement]: say["no-exceptions"],
  [Kind.NullKeyword]: say["no-null"],
  [Kind.QuestionQuestionToken]: say["no-null"],
  [Kind.QuestionQuestionEqualsToken]: say["no-null"],
  [Kind.QuestionDotToken]: say["no-null"],
  [Kind.ForInStatement]: say["no-for-in"],
  [Kind.BigIntLiteral]: other("BigInt"),
  [Kind.RegularExpressionLiteral]: other("/.../"),
  [Kind.TaggedTemplateExpression]: other("tag`...`"),
  [Kind.TypeOfExpression]: other("typeof"),
  [Kind.ModuleDeclaration]: other("namespace"),
  [Kind.DeclareKeyword]: other("declare"),
  [Kind.ImportEqualsDeclaration]: other("import ... ="),
  [Kind.ImportKeyword]: other("import()"),
  [Kind.MetaProperty]: other("import.meta"),
  [Kind.ExportAssignment]: other("export default <value>"),
  [Kind.DebuggerStatement]: other("debugger"),
  [Kind.WithStatement]: other("with"),
};

const isArrayFrom = (node: TS.Node): boolean =>
  ts.isCallExpression(node) && node.expression.getText().replace(/\s/g, "") === "Array.from";

function numberRefusal(node: TS.NumericLiteral): Message | undefined {
  const value = Number(node.text);
  if (!Number.isInteger(value) && Number.isFinite(value)) return say["no-fractions"](node.getText());
  const negated = ts.isPrefixUnaryExpression(node.parent) && node.parent.operator === Kind.MinusToken;
  const most = negated ? 0x8000 : /^0[xbo]/i.test(node.getText()) ? 0xffff : 0x7fff;
  return value > most ? say["number-too-large"](node.getText()) : undefined;
}

function refusalOf(node: TS.Node): Message | undefined {
  if (ts.isNumericLiteral(node)) return numberRefusal(node);
  if (ts.isObjectLiteralExpression(node)) return isArrayFrom(node.parent) ? undefined : say["no-objects"]();
  if (ts.isIdentifier(node)) return node.text === "undefined" ? say["no-null"]() : undefined;
  if (ts.isVariableDeclarationList(node)) {
    if (node.flags & ts.NodeFlags.Using) return say["unsupported-syntax"]("using");
    return node.flags & ts.NodeFlags.BlockScoped ? undefined : say["no-var"]();
  }
  if (ts.isParameter(node) && (node.dotDotDotToken || !ts.isIdentifier(node.name))) return say["plain-parameters"]();
  if (ts.isFunctionLike(node)) {
    const isAsync = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async;
    if (isAsync || ("asteriskToken" in node && node.asteriskToken)) return say["no-async"]();
  }
  return REFUSED_KINDS[node.kind]?.();
}

export function survey(files: readonly TS.SourceFile[], refusals: Refusals): void {
  let nodes = 0;
  function visit(node: TS.Node, depth: number, quiet: boolean): void {
    // The cases of a switch become blocks within blocks.
    const below = depth + (ts.isCaseBlock(node) ? node.clauses.length : 1);
    if (below > LIMITS.nesting) {
      throw programFailure(sourceMessages["nested-too-deeply"](LIMITS.nesting), placeOf(firstShallow(node)));
    }
    if (++nodes > LIMITS.syntaxNodes) throw programFailure(sourceMessages["source-too-large"](placeOf(node).file));
    // Types leave nothing in the program, so any is welcome.
    const isType = (ts.isTypeNode(node) && node.kind !== Kind.NullKeyword) || ts.isInterfaceDeclaration(node);
    const message = quiet || isType ? undefined : refusalOf(node);
    if (message) refusals.add(node, message);
    ts.forEachChild(node, (child) => visit(child, below, quiet || isType || message !== undefined));
  }
  for (const file of files) visit(file, 0, false);
}

/** The statement around a node, whose start can be found without descending a deep chain. */
function firstShallow(node: TS.Node): TS.Node {
  return ts.findAncestor(node, ts.isStatement) ?? node;
}
