/** From the core language, and what the analysis knows of it, to the checked tree. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import type { TreeFunction, TreeProgram } from "../../tree.ts";
import type { Statement } from "../core.ts";
import type { Analysis } from "../infer/analysis.ts";
import { Keepings } from "../infer/keeping.ts";
import { refuseAll } from "../limits.ts";
import { translateCondition, translateEffect, translateValue } from "./expressions.ts";
import { Frame, type Stepper, type Translation } from "./frame.ts";
import { callInstance } from "./functions.ts";
import { declareLocal } from "./locals.ts";
import { Storage } from "./storage.ts";
import { mayReadUnassigned } from "./unassigned.ts";
import { toBuffer } from "./writing.ts";

function translateStatement(frame: Frame, statement: Statement): void {
  const block = (statements: readonly Statement[]) => frame.capture(() => frame.statements(statements)).statements;
  switch (statement.kind) {
    case "declare":
      declareLocal(frame, statement.local, statement.value && frame.value(statement.value));
      break;
    case "evaluate":
      translateEffect(frame, statement.value);
      break;
    case "if": {
      const { condition, whenTrue, whenFalse } = statement;
      frame.branch(
        frame.condition(condition),
        () => frame.statements(whenTrue),
        () => frame.statements(whenFalse),
      );
      break;
    }
    case "loop":
      frame.emit({
        kind: "loop",
        label: statement.label,
        body: block(statement.body),
        step: frame.capture(() => {
          frame.translation.stepper?.repeat(frame, statement.step);
          frame.statements(statement.step);
        }).statements,
      });
      break;
    case "block":
      frame.emit({ kind: "block", label: statement.label, body: block(statement.body) });
      break;
    case "break":
    case "continue":
      frame.emit({ kind: statement.kind, label: statement.label });
      break;
    case "return":
      if (!statement.value && frame.translation.analysis.setting.checked) frame.emit({ kind: "exit", isMistake: true });
      else frame.leave(statement.value && frame.value(statement.value));
      break;
  }
}

/** What cannot run is left out, before the firmware can be a reason to refuse it. */
function translateStatements(frame: Frame, statements: readonly Statement[]): void {
  const outer = frame.place;
  for (const statement of statements.filter((it) => frame.instance.reached.has(it))) {
    if (frame.hasLeft) break;
    frame.place = statement.place ?? outer;
    frame.translation.stepper?.before(frame, statement);
    frame.attempt(() => translateStatement(frame, statement));
  }
  frame.place = outer;
}

export function translate(analysis: Analysis, stepper?: Stepper, native = false): TreeProgram {
  const { target, choices } = analysis.setting;
  const translation: Translation = {
    stepper,
    analysis,
    target,
    rules: {
      value: translateValue,
      condition: translateCondition,
      statements: translateStatements,
      call: callInstance,
      toBuffer,
    },
    storage: new Storage(new Keepings(choices)),
    functions: new Map(),
    nativeFunctions: native ? new Map() : undefined,
    pending: [],
    results: new Map(),
    captured: new Map(),
    steady: new Set(),
    startEmpty: [],
    refusals: new Map(),
    warnings: new Map(),
    work: 0,
  };
  const { definition, place } = analysis.main;
  const main: TreeFunction = { name: definition.name, place, parameters: [], body: [], isMain: true };
  const frame = new Frame(translation, analysis.main, main, place);
  main.body = frame.capture(() => frame.statements(definition.body)).statements;
  for (const translateFunction of translation.pending) translateFunction();

  // A closure's variables exist once, so one that is kept must come from code that runs once.
  const escaping = [...analysis.stored.values()].filter(
    ({ closure }) => !closure.home.runsOnce || analysis.madeInLoops.has(closure.id),
  );
  refuseAll([
    ...[...analysis.refusals].map(([at, message]) => ({ place: at, message: () => message })),
    ...escaping.map((it) => ({ place: it.place, message: say["function-as-value"] })),
  ]);
  refuseAll([...translation.refusals.values()]);
  // With a statement missing, following the paths would find faults that are not there.
  const unset = translation.startEmpty.filter(({ tree, variable }) => mayReadUnassigned(tree, variable));
  refuseAll(unset.map((it) => ({ place: it.place, message: () => say["read-before-assigned"](it.name) })));
  return { main, warnings: [...translation.warnings.values()] };
}
