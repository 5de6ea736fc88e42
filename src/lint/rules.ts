import type { RuleId, Rules } from "./rule.ts";
import { budgetRules } from "./rules/budgets.ts";
import { constantRules } from "./rules/constants.ts";
import { crossingRules } from "./rules/crossings.ts";
import { groupingRules } from "./rules/grouping.ts";
import { memoryRules } from "./rules/memory.ts";
import { misreadingRules } from "./rules/misreadings.ts";
import { runningRules } from "./rules/running.ts";
import { sequenceRules } from "./rules/sequences.ts";
import { stackRules } from "./rules/stacks.ts";
import { syntaxRules } from "./rules/syntax.ts";

/** A rule is an entry in one of these, a message of the same id in the catalogue, and a section of docs/lint-rules.md. */
export const RULES: Rules = {
  ...budgetRules,
  ...memoryRules,
  ...syntaxRules,
  ...runningRules,
  ...stackRules,
  ...misreadingRules,
  ...groupingRules,
  ...constantRules,
  ...sequenceRules,
  ...crossingRules,
};

export const RULE_IDS = Object.keys(RULES) as readonly RuleId[];
