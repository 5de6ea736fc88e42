/**
 * Finds what every expression can be, by walking the program in the order in which it runs, with types for values,
 * until a walk learns nothing. It refuses little: what makes no sense gets the empty type, and the translation says why.
 */
import type { Firmware } from "../../../firmware/firmware.ts";
import type { Choices } from "../../choices.ts";
import type { CoreProgram } from "../core.ts";
import { Analysis, type Setting } from "./analysis.ts";
import { typeOfBuiltin } from "./builtins.ts";
import { walkBody } from "./calls.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { walkStatements } from "./statements.ts";

export function analyse(program: CoreProgram, target: Firmware, choices: Choices, checked: boolean): Analysis {
  const rules = { expressions: EXPRESSIONS, statements: walkStatements, builtin: typeOfBuiltin };
  const setting: Setting = {
    program,
    target,
    choices,
    checked,
    rules,
    withdrawn: new Map(),
    overlaid: new Set(),
    progress: { hasLearned: false, work: 0 },
  };
  for (;;) {
    const analysis = new Analysis(setting);
    do {
      setting.progress.hasLearned = false;
      analysis.round++;
      walkBody(analysis, analysis.main);
    } while (setting.progress.hasLearned);
    if (!analysis.hasAssumedWrongly) return analysis;
  }
}
