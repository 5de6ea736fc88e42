/** The refusals that need every function translated: they follow calls. */
import { languageMessages as say } from "../../diagnostics/catalogue/typescript-language.ts";
import type { Refusals } from "./refusals.ts";
import type { Scope } from "./scope.ts";
import { mayReachEnd, mayReadUnassigned } from "./unassigned.ts";

/** Adds to `reached` all that a call of `start` can lead to, and gives what was new. It goes no further than `home`. */
function reach(start: Scope, home: Scope, reached: Set<Scope>): Scope[] {
  const found: Scope[] = [];
  const visit = (scope: Scope): void => {
    if (!reached.has(scope)) found.push(scope);
    reached.add(scope);
  };
  visit(start);
  for (const scope of found) if (scope !== home) for (const { callee } of scope.calls) visit(callee);
  return found;
}

/** Functions are hoisted, so a call may come before the declaration of something that the function uses. */
function checkCalls(scope: Scope, refusals: Refusals): Set<Scope> {
  const reached = new Set<Scope>();
  // The first call that leads to a function is the one with the fewest names declared.
  for (const { callee, node, declared } of scope.calls) {
    for (const user of reach(callee, scope, reached)) {
      for (const [binding, use] of user.outerUses) {
        if (binding.scope === scope && binding.order >= declared)
          refusals.add(node, say["used-too-early"](use.getText()));
      }
    }
  }
  return reached;
}

export function checkWholeProgram(scopes: readonly Scope[], refusals: Refusals): void {
  for (const scope of scopes) {
    const { tree, node, result } = scope;
    const isRecursive = (scope.versions.size > 0 || scope.singles.length > 0) && checkCalls(scope, refusals).has(scope);
    for (const single of isRecursive ? scope.singles : []) {
      const message = single.kind === "array" ? say["array-in-recursion"] : say["closure-in-recursion"];
      refusals.add(single.node, message(tree.name));
    }
    for (const { node: name, variable } of scope.startEmpty) {
      if (mayReadUnassigned(tree, variable)) refusals.add(name, say["read-before-assigned"](variable.name));
    }
    if (node && result !== "nothing" && mayReachEnd(tree))
      refusals.add(node.name ?? node, say["missing-return"](tree.name));
  }
}
