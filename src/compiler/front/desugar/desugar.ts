/** From TypeScript's syntax to the core language. Nothing after this folder sees TypeScript. */
import type TS from "typescript";
import type { Host } from "../../compilation.ts";
import type { TypeScript } from "../check/places.ts";
import { shippedFiles } from "../check/shipped.ts";
import type { CoreFunction, CoreProgram } from "../core.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { type Project, type Read, Reader, type Syntax } from "./reader.ts";
import { STATEMENTS } from "./statements.ts";

function byKind<Result>(ts: TypeScript, syntax: Syntax<Result>): Map<TS.SyntaxKind, Read<Result> | undefined> {
  return new Map(Object.entries(syntax).map(([name, read]) => [ts.SyntaxKind[name as keyof Syntax<Result>], read]));
}

function accessorsIn(ts: TypeScript, files: readonly TS.SourceFile[]): Set<string> {
  const names = new Set<string>();
  const visit = (node: TS.Node): void => {
    if (ts.isAccessor(node)) names.add(node.name.getText());
    node.forEachChild(visit);
  };
  files.forEach(visit);
  return names;
}

/** Of all the `files`, those that are `running` come in the order in which they run. */
export function desugar(
  host: Host,
  checker: TS.TypeChecker,
  files: readonly TS.SourceFile[],
  running: readonly TS.SourceFile[],
): CoreProgram {
  const { ts } = host;
  const shipped = shippedFiles(host);
  const wideCopies = new Map<TS.Node, CoreFunction>();
  const project: Project = {
    ts,
    checker,
    shipped,
    expressions: byKind(ts, EXPRESSIONS),
    statements: byKind(ts, STATEMENTS),
    accessors: accessorsIn(ts, [...files, shipped.prelude.get("collections") as TS.SourceFile]),
    // Read only when asked for, since a program uses little of the prelude.
    prelude(file, name, isWide = false) {
      const declarations = shipped.prelude.get(file)?.statements.filter(ts.isFunctionDeclaration);
      const node = declarations?.find((it) => it.name?.text === name && it.modifiers);
      return node && readFunction(top, node, isWide ? { isWide, known: wideCopies } : {});
    },
  };
  const top = new Reader(project, running.at(-1) as TS.SourceFile, { name: "(main)", traits: new Set() });
  top.definition.body = running.flatMap((file) => top.statements(file.statements));
  return { main: top.definition, prelude: project.prelude };
}
