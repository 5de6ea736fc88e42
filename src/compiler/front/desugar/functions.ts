/** Functions, their parameters and their tags. */
import type TS from "typescript";
import { tagsOf } from "../check/function-tags.ts";
import type { CoreFunction, Expression, FunctionTrait, Local, Statement } from "../core.ts";
import { builtin, conditional, constant, get } from "./build.ts";
import { bindPattern } from "./patterns.ts";
import { Reader } from "./reader.ts";

export type FunctionNode = TS.FunctionLikeDeclaration;

interface Options {
  readonly isWide?: boolean;
  /** Where what has been read is remembered. */
  readonly known?: Map<TS.Node, CoreFunction>;
  /** What a constructor does before its own statements. */
  opening?(reader: Reader): Statement[];
}

function nameOf({ ts }: Reader, node: FunctionNode): TS.Node | undefined {
  const { parent } = node;
  const isNamedBy =
    ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent);
  return node.name ?? (isNamedBy ? parent.name : ts.isConstructorDeclaration(node) ? node.parent.name : undefined);
}

function resultOf({ checker }: Reader, node: FunctionNode): TS.Type | undefined {
  return checker.getSignatureFromDeclaration(node)?.getReturnType();
}

function traitsOf(home: Reader, node: FunctionNode, isWide: boolean): Set<FunctionTrait> {
  const { ts, project } = home;
  const traits = new Set<FunctionTrait>();
  if (isWide) traits.add("wide");
  if (ts.isConstructorDeclaration(node)) traits.add("constructor").add("keepsConstants");
  if ([...project.shipped.prelude.values()].includes(node.getSourceFile())) {
    const tags = tagsOf(home.ts, node);
    for (const trait of ["inline", "writer", "wide", "traps"] as const) if (tags.has(trait)) traits.add(trait);
    return traits.add("keepsConstants");
  }
  if (tagsOf(home.ts, node).has("native")) traits.add("native");
  const result = resultOf(home, node);
  return result && home.mayBe(result, ts.TypeFlags.Object) ? traits.add("keepsConstants") : traits;
}

/** A `this` parameter is only a type. */
const parametersOf = (node: FunctionNode): TS.ParameterDeclaration[] =>
  node.parameters.filter(({ name }) => name.getText() !== "this");

/** With `passes`, the defaults are applied and each value is added to it. */
function readParameters(reader: Reader, node: FunctionNode, passes?: Expression[]): Statement[] {
  const statements: Statement[] = [];
  for (const parameter of parametersOf(node)) {
    const { name, initializer } = parameter;
    const isPlain = reader.ts.isIdentifier(name);
    const local = isPlain ? reader.local(parameter) : reader.newLocal("(parameter)", "parameter");
    if (!passes || !initializer) reader.definition.parameters.push(local);
    else {
      const given = reader.newLocal("(parameter)", "parameter");
      reader.definition.parameters.push(given);
      const value = conditional(
        builtin("isLeftOut", get(given)),
        reader.expression(initializer),
        builtin("given", get(given)),
      );
      statements.push({ kind: "declare", local, value });
    }
    if (!isPlain) bindPattern(reader, name, get(local), statements);
    passes?.push(get(local));
  }
  return statements;
}

function readBody(reader: Reader, node: FunctionNode): Statement[] {
  const { ts } = reader;
  const { body } = node;
  if (body && !ts.isBlock(body)) return [reader.placed(body, { kind: "return", value: reader.expression(body) })];
  const result = reader.isPrelude || ts.isConstructorDeclaration(node) ? undefined : resultOf(reader, node);
  const mayEnd = !result || reader.mayBe(result, ts.TypeFlags.VoidLike | ts.TypeFlags.Any | ts.TypeFlags.Unknown);
  return [
    ...reader.statements(body?.statements ?? []),
    mayEnd
      ? { kind: "return", value: constant(undefined) }
      : reader.placed(body?.statements.at(-1) ?? node, { kind: "return" }),
  ];
}

/** `home` reads the function in which this one is written. */
export function readFunction(home: Reader, node: FunctionNode, options: Options = {}): CoreFunction {
  const { known = home.functions, opening } = options;
  const read = known.get(node);
  if (read) return read;
  const isWide = options.isWide || home.isWide || tagsOf(home.ts, node).has("int32");
  const named = nameOf(home, node);
  const heading = {
    name: named?.getText() ?? "(function)",
    traits: traitsOf(home, node, isWide),
    node,
    parent: home,
    isWide,
  };
  const reader = new Reader(home.project, named ?? node, heading);
  let outer = reader;
  // A function of its own supplies the defaults, so that leaving an argument out does not copy the body.
  if (node.parameters.some(({ initializer }) => initializer)) {
    const traits = new Set(heading.traits);
    traits.delete("writer");
    outer = new Reader(home.project, named ?? node, {
      ...heading,
      traits: reader.isPrelude ? traits.add("inline") : traits,
    });
  }
  known.set(node, outer.definition);
  reader.definition.body = [...readParameters(reader, node), ...(opening?.(reader) ?? []), ...readBody(reader, node)];
  if (outer !== reader) {
    const args: Expression[] = [];
    const statements = readParameters(outer, node, args);
    const callee: Expression = { kind: "function", definition: reader.definition };
    const self = get(outer.definition.parameters[0] as Local);
    outer.definition.body = [...statements, { kind: "return", value: { kind: "call", callee, self, args } }];
    outer.definition.captures ||= reader.definition.captures;
  }
  return outer.definition;
}
