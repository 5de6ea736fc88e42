import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeLabel } from "../../tree.ts";
import { placeOf, scopeOf, type TypeScript } from "../check/places.ts";
import type { Shipped } from "../check/shipped.ts";
import type {
  CoreFunction,
  CoreProgram,
  Expression,
  FunctionTrait,
  Local,
  Members,
  PreludeFile,
  Statement,
} from "../core.ts";
import { declare, get, refused } from "./build.ts";

export type Read<Result> = (reader: Reader, node: never) => Result;

/** What to do with each kind of syntax, by TypeScript's name for it. */
export type Syntax<Result> = {
  readonly [Name in keyof typeof TS.SyntaxKind]?: Read<Result>;
};

export interface CoreClass {
  readonly members: Members;
  readonly initialiser: CoreFunction;
}

/** What the readers of one program share. */
export interface Project {
  readonly ts: TypeScript;
  readonly checker: TS.TypeChecker;
  readonly shipped: Shipped;
  readonly expressions: ReadonlyMap<TS.SyntaxKind, Read<Expression> | undefined>;
  readonly statements: ReadonlyMap<TS.SyntaxKind, Read<Statement[]> | undefined>;
  /** The names of every getter and setter. */
  readonly accessors: ReadonlySet<string>;
  readonly prelude: CoreProgram["prelude"];
}

interface Heading {
  readonly name: string;
  readonly traits: ReadonlySet<FunctionTrait>;
  readonly node?: TS.Node;
  readonly parent?: Reader;
  readonly isWide?: boolean;
}

/** Reads the body of one function, or the top level. */
export class Reader {
  readonly project: Project;
  readonly ts: TypeScript;
  readonly checker: TS.TypeChecker;
  readonly definition: CoreFunction;
  readonly node: TS.Node | undefined;
  readonly parent: Reader | undefined;
  readonly isPrelude: boolean;
  /** Whether arithmetic is 32-bit here. */
  readonly isWide: boolean;
  readonly functions = new Map<TS.Node, CoreFunction>();
  readonly classes = new Map<TS.Node, CoreClass>();
  readonly jumps: { readonly node: TS.Node; readonly label: TreeLabel }[] = [];
  /** Arrow functions whose bodies are read as part of this one. */
  readonly inPlace = new Set<TS.Node>();
  readonly #locals = new Map<TS.Node, Local>();

  constructor(project: Project, top: TS.Node, { name, traits, node, parent, isWide = false }: Heading) {
    this.project = project;
    this.ts = project.ts;
    this.checker = project.checker;
    this.node = node;
    this.parent = parent;
    this.isWide = isWide;
    this.isPrelude = top.getSourceFile().fileName.startsWith("/prelude/");
    const place = this.isPrelude ? undefined : placeOf(top);
    this.definition = { name, place, traits, parent: parent?.definition, parameters: [], body: [], captures: false };
    this.definition.parameters.push(this.newLocal("(this)", "parameter"));
  }

  expression(node: TS.Node): Expression {
    const read = this.project.expressions.get(node.kind);
    return this.placed(node, read ? read(this, node as never) : this.unsupported(node));
  }

  statement(node: TS.Node): Statement[] {
    const read = this.project.statements.get(node.kind);
    const statements = read?.(this, node as never) ?? [{ kind: "evaluate", value: this.unsupported(node) }];
    return statements.map((statement) => this.placed(node, statement));
  }

  statements(nodes: readonly TS.Node[]): Statement[] {
    return nodes.flatMap((node) => this.statement(node));
  }

  placed<Part extends Expression | Statement>(node: TS.Node, part: Part): Part {
    return this.isPrelude || part.place ? part : { ...part, place: placeOf(node) };
  }

  unsupported(node: TS.Node): Expression {
    return refused(say["unsupported-syntax"](node.getText().slice(0, 30)));
  }

  newLocal(name: string, role: Local["role"]): Local {
    return { name, role, owner: this.definition, isRead: false, isAssigned: false, isCaptured: false };
  }

  /** Evaluates now, by adding to `statements`, and gives what can be read later and more than once. */
  keep(value: Expression, statements: Statement[]): Expression {
    if (value.kind === "constant" || (value.kind === "local" && value.local.role === "constant")) return value;
    const local = this.newLocal("(temporary)", "constant");
    statements.push(declare(local, value));
    return { ...get(local), place: value.place };
  }

  /** The reader of the function in which something is declared. Notes what the functions in between capture. */
  homeOf(declaration: TS.Node): Reader {
    const { ts } = this;
    const owner = ts.findAncestor(declaration.parent, ts.isFunctionLike);
    const isRenewed = owner || ts.findAncestor(declaration.parent, (it) => ts.isIterationStatement(it, false));
    let home: Reader = this;
    for (; home.parent && home.node !== owner && !home.inPlace.has(owner as TS.Node); home = home.parent)
      if (isRenewed) home.definition.captures = true;
    return home;
  }

  local(declaration: TS.NamedDeclaration): Local {
    const { ts } = this;
    const home = this.homeOf(declaration);
    let local = home.#locals.get(declaration);
    if (!local) {
      const isConstant =
        ts.isEnumMember(declaration) ||
        ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const ||
        (ts.isPropertyDeclaration(declaration) && ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Readonly);
      const isInParameter = ts.isParameter(
        ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration,
      );
      const name = declaration.name?.getText() ?? "";
      local = home.newLocal(
        this.isPrelude ? `(${name})` : name,
        isConstant ? "constant" : isInParameter ? "parameter" : "variable",
      );
      if (!this.isPrelude && !ts.isEnumMember(declaration)) local.scope = scopeOf(ts, declaration);
      home.#locals.set(declaration, local);
    }
    local.isCaptured ||= home !== this;
    return local;
  }

  /** `this`, which an arrow function takes from the function around it. */
  self(): Expression {
    let home: Reader = this;
    for (; home.parent && home.node && this.ts.isArrowFunction(home.node); home = home.parent) {
      home.definition.captures = true;
    }
    const local = home.definition.parameters[0] as Local;
    local.isCaptured ||= home !== this;
    return home.node ? get(local) : refused();
  }

  prelude(file: PreludeFile, name: string): Expression {
    const definition = this.project.prelude(file, name, this.isWide && file === "numbers");
    if (!definition) throw new Error(`the prelude's ${file} has no ${name}`);
    return { kind: "function", definition };
  }

  declarationOf(node: TS.Node): TS.Declaration | undefined {
    const { ts, checker } = this;
    const isShorthand = ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node;
    const named = isShorthand
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
    const symbol = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    // Overloads come before the declaration that has the body.
    return (
      symbol?.declarations?.find((it) => ts.isFunctionLike(it) && "body" in it && it.body) ?? symbol?.valueDeclaration
    );
  }

  /** Looks through brackets and what only concerns types. */
  bare(node: TS.Expression): TS.Expression {
    const { ts } = this;
    const wraps =
      ts.isParenthesizedExpression(node) ||
      ts.isAssertionExpression(node) ||
      ts.isSatisfiesExpression(node) ||
      ts.isNonNullExpression(node);
    return wraps ? this.bare(node.expression) : node;
  }

  /** The name of something in JavaScript's library, such as "Math.floor". */
  globalName(wrapped: TS.Expression): string | undefined {
    const node = this.bare(wrapped);
    const isMember = this.ts.isPropertyAccessExpression(node);
    const first = isMember ? node.expression : node;
    if (!this.ts.isIdentifier(first)) return undefined;
    const isGlobal = this.declarationOf(first)?.getSourceFile() === this.project.shipped.language;
    return isGlobal ? (isMember ? `${first.text}.${node.name.text}` : first.text) : undefined;
  }

  /** Whether the type of an expression, or any member of its union, has one of these flags. */
  mayBe(node: TS.Node | TS.Type, flags: number): boolean {
    const type = "kind" in node ? this.checker.getTypeAtLocation(node) : node;
    return (type.isUnionOrIntersection() ? type.types : [type]).some((member) => member.flags & flags);
  }

  /** Whether it is surely an array or a string, which can be counted through. */
  isIndexable(node: TS.Expression): boolean {
    const type = this.checker.getApparentType(this.checker.getTypeAtLocation(node));
    return (type.isUnion() ? type.types : [type]).every((it) => this.checker.getApparentType(it).getNumberIndexType());
  }
}
