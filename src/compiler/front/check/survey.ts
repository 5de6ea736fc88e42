/** Refuses what can be told from syntax alone, wherever it stands, and a source too large or deep to go on with. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { sourceMessages } from "../../../diagnostics/catalogue/typescript-source.ts";
import { programFailure } from "../../../diagnostics/diagnostic.ts";
import type { Message } from "../../../diagnostics/message.ts";
import { LIMITS } from "../limits.ts";
import { placeOf, type TypeScript } from "./places.ts";
import type { Refusals } from "./refusals.ts";

const other = (what: string) => (): Message => say["unsupported-syntax"](what);

const REFUSED_KINDS: { readonly [Name in keyof typeof TS.SyntaxKind]?: () => Message } = {
  AwaitExpression: say["no-async"],
  AwaitKeyword: say["no-async"],
  YieldExpression: say["no-async"],
  TryStatement: say["no-exceptions"],
  ThrowStatement: say["no-exceptions"],
  DeleteExpression: say["no-delete"],
  ClassExpression: other("const C = class"),
  Decorator: other("@decorator"),
  BigIntLiteral: other("BigInt"),
  RegularExpressionLiteral: other("/.../"),
  TaggedTemplateExpression: other("tag`...`"),
  ModuleDeclaration: other("namespace"),
  DeclareKeyword: other("declare"),
  ImportEqualsDeclaration: other("import ... ="),
  ImportKeyword: other("import()"),
  MetaProperty: other("import.meta"),
  ExportAssignment: other("export default <value>"),
  WithStatement: other("with"),
};

function refusalOf(ts: TypeScript, node: TS.Node): Message | undefined {
  if (ts.isVariableDeclarationList(node)) {
    if (node.flags & ts.NodeFlags.Using) return say["unsupported-syntax"]("using");
    return node.flags & ts.NodeFlags.BlockScoped ? undefined : say["no-var"]();
  }
  if (!ts.isFunctionLike(node)) return undefined;
  const isAsync = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async;
  return isAsync || ("asteriskToken" in node && node.asteriskToken) ? say["no-async"]() : undefined;
}

/** Whether TypeScript must look at this node to tell the type of a name that follows it. */
function mayNarrow(ts: TypeScript, node: TS.Node): boolean {
  if (ts.isBinaryExpression(node)) {
    const { AmpersandAmpersandToken, BarBarToken, QuestionQuestionToken, FirstAssignment, LastAssignment } =
      ts.SyntaxKind;
    const { kind } = node.operatorToken;
    const isLogical = kind === AmpersandAmpersandToken || kind === BarBarToken || kind === QuestionQuestionToken;
    return isLogical || (kind >= FirstAssignment && kind <= LastAssignment);
  }
  if (ts.isExpressionStatement(node)) return !ts.isBinaryExpression(node.expression);
  return (
    ts.isIfStatement(node) ||
    ts.isConditionalExpression(node) ||
    ts.isCaseClause(node) ||
    ts.isIterationStatement(node, false) ||
    ts.isOptionalChain(node)
  );
}

/** What one function holds, with the function expressions inside it. */
interface Body {
  names: number;
  narrowings: number;
}

export function survey(ts: TypeScript, files: readonly TS.SourceFile[], refusals: Refusals): void {
  const refusedKinds = new Map(
    Object.entries(REFUSED_KINDS).map(([name, message]) => [
      ts.SyntaxKind[name as keyof typeof REFUSED_KINDS],
      message,
    ]),
  );
  let nodes = 0;
  let narrowing = 0;
  function visit(node: TS.Node, depth: number, quiet: boolean, around: Body): void {
    // The cases of a switch become blocks within blocks.
    const below = depth + (ts.isCaseBlock(node) ? node.clauses.length : 1);
    if (below > LIMITS.nesting) {
      // The start of the statement can be found without descending a deep chain.
      const place = placeOf(ts.findAncestor(node, ts.isStatement) ?? node);
      throw programFailure(sourceMessages["nested-too-deeply"](LIMITS.nesting), place);
    }
    const body = ts.isFunctionLike(node) && !ts.isExpression(node) ? { names: 0, narrowings: 0 } : around;
    if (ts.isIdentifier(node)) {
      body.names++;
      narrowing += body.narrowings;
    } else if (mayNarrow(ts, node)) {
      body.narrowings++;
      narrowing += body.names;
    }
    if (++nodes > LIMITS.syntaxNodes || narrowing > LIMITS.narrowing)
      throw programFailure(sourceMessages["source-too-large"](placeOf(node).file));
    // Types leave nothing in the program, so any is welcome.
    const isType = ts.isTypeNode(node) || ts.isInterfaceDeclaration(node);
    const message = quiet || isType ? undefined : (refusalOf(ts, node) ?? refusedKinds.get(node.kind)?.());
    if (message) refusals.add(node, message);
    ts.forEachChild(node, (child) => visit(child, below, quiet || isType || message !== undefined, body));
  }
  for (const file of files) visit(file, 0, false, { names: 0, narrowings: 0 });
}
