/** The state of a translation. */
import type TS from "typescript";
import { sourceMessages } from "../../diagnostics/catalogue/typescript-source.ts";
import { type Diagnostic, programFailure } from "../../diagnostics/diagnostic.ts";
import type { Message } from "../../diagnostics/message.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { TreeExpression, TreeFunction, TreeLabel, TreeStatement, TreeTable, TreeVariable } from "../tree.ts";
import { assign, read } from "./build.ts";
import { LIMITS } from "./limits.ts";
import { Refused } from "./refusals.ts";
import { placeOf } from "./source-files.ts";
import { type Literal, replaceNumbers, type ScalarKind, type Value } from "./values.ts";

export type FunctionNode = TS.FunctionDeclaration | TS.FunctionExpression | TS.ArrowFunction;

/**
 * What a use teaches about a declaration that came before it. A pass starts by assuming the cheapest, and one that
 * learns otherwise is thrown away and run again.
 */
export class Findings {
  /** Expressions that make an array which is written to, and so is no table. */
  readonly written = new Set<TS.Node>();
  /** Variables of a function that a function inside it uses. */
  readonly captured = new Set<TS.Node>();
  /** The strings that a variable is given, or a function returns. It holds the index of one. */
  readonly strings = new Map<TS.Node, Literal[]>();
  /** What each name refers to, which no pass need ask twice. */
  readonly declarations = new Map<TS.Node, TS.Declaration | undefined>();
  count = 0;
  work = 0;

  note(set: Set<TS.Node>, node: TS.Node): void {
    if (!set.has(node)) this.count++;
    set.add(node);
  }
}

/** One pass over the whole program. */
export interface Pass {
  readonly checker: TS.TypeChecker;
  readonly target: Firmware;
  /** Whether the back end will trap an index out of range. */
  readonly checked: boolean;
  readonly findings: Findings;
  readonly refused: Refused[];
  /** One for each node, however many versions of its function there are. */
  readonly warnings: Map<TS.Node, Diagnostic>;
  /** The top level first. */
  readonly scopes: Scope[];
  /** Translations of function bodies, put off until all that they may name has been declared. */
  readonly pending: (() => void)[];
  readonly tables: Map<string, TreeTable>;
  readonly identities: Map<object, number>;
}

export interface Binding {
  readonly scope: Scope;
  /** How many of the scope's names were declared before it. */
  readonly order: number;
  /** Undefined after a refusal, and for `let x;` until something is assigned. */
  value: Value | undefined;
  /** Where an assignment goes. */
  readonly variable?: TreeVariable;
}

interface JumpTarget {
  readonly node: TS.Node;
  readonly label: TreeLabel;
}

export type ResultKind = ScalarKind | "text" | "nothing" | "never";

/** The top level, or one version of a function. */
export class Scope {
  readonly pass: Pass;
  readonly node: FunctionNode | undefined;
  /** The scope in which the function was written. */
  readonly parent: Scope | undefined;
  readonly tree: TreeFunction & { parameters: TreeVariable[] };
  readonly result: ResultKind;
  readonly bindings = new Map<TS.Node, Binding>();
  /** The functions written in this scope, each with a version for every kind of arguments. */
  readonly versions = new Map<TS.Node, Map<string, Scope>>();
  /** In one of the equivalents, the user's call of it. */
  callSite: TS.Node | undefined;
  readonly jumpTargets: JumpTarget[] = [];

  // Gathered for the checks that follow a pass.
  readonly calls: { readonly callee: Scope; readonly node: TS.Node; readonly declared: number }[] = [];
  readonly outerUses = new Map<Binding, TS.Node>();
  /** What exists once, however many calls of the function are under way. */
  readonly singles: { readonly node: TS.Node; readonly kind: "array" | "captured" }[] = [];
  readonly startEmpty: { readonly node: TS.Node; readonly variable: TreeVariable }[] = [];

  constructor(
    pass: Pass,
    name: string,
    at: TS.Node,
    inner?: { node: FunctionNode; parent: Scope; result: ResultKind },
  ) {
    this.pass = pass;
    this.node = inner?.node;
    this.parent = inner?.parent;
    this.result = inner?.result ?? "nothing";
    this.tree = { name, place: placeOf(at), parameters: [], body: [] };
    pass.scopes.push(this);
  }

  spend(node: TS.Node): void {
    if (++this.pass.findings.work <= LIMITS.work) return;
    const place = placeOf(node);
    throw programFailure(sourceMessages["source-too-large"](place.file), place);
  }

  warn(node: TS.Node, message: Message): void {
    this.pass.warnings.set(node, { severity: "warning", message, place: placeOf(node) });
  }

  bind(declaration: TS.Node, value: Value | undefined, variable?: TreeVariable): void {
    this.bindings.set(declaration, { scope: this, order: this.bindings.size, value, variable });
  }

  /** A `shared` variable is not the call's own, so that functions inside this one can use it. */
  variable(node: TS.Node, name = "(temporary)", shared = false): TreeVariable {
    this.spend(node);
    return { name, owner: this.node && !shared ? this.tree : undefined };
  }

  /** Evaluates now, by adding to `statements`, and gives what can be read later and more than once. */
  keep(node: TS.Node, tree: TreeExpression, statements: TreeStatement[], name?: string, shared?: boolean) {
    if (tree.kind === "constant") return tree;
    const variable = this.variable(node, name, shared);
    statements.push(assign(variable, tree, placeOf(node)));
    return read(variable);
  }

  /** As `keep`, for any value. */
  settle<V extends Value>(node: TS.Node, value: V, statements: TreeStatement[], name?: string, shared?: boolean): V {
    if (value.kind === "array") statements.push(...value.setup);
    const ready = value.kind === "array" ? { ...value, setup: [] } : value;
    return replaceNumbers(ready, (tree) => this.keep(node, tree, statements, name, shared), true);
  }

  /** Notes a refusal and carries on with `otherwise`, so that one run can report several. */
  attempt<Result>(work: () => Result, otherwise: Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.pass.refused.push(error);
      return otherwise;
    }
  }
}
