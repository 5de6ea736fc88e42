import { branchesOf, type Flow, type Step } from "../analysis/flow.ts";
import { analyseStacks } from "../analysis/stacks.ts";
import { endsRun } from "../basic/dictionary.ts";
import type { Line } from "../basic/program.ts";
import type { Expression } from "../basic/syntax.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type Branch, canSkip, type FlowNode, type Jump, nodesFrom, replaceNodes } from "../layout/flow.ts";
import { layOut, plainLines } from "../layout/layout.ts";
import { mergeTails } from "../layout/merge-tails.ts";
import { skipJumps } from "../layout/shorten-jumps.ts";
import { shortenStatement } from "./shorten-statements.ts";
import { shortened } from "./through-algebra.ts";

/** A board holds at most 512. The search grows faster than the program, so one that cannot fit is spared it. */
const MOST_STATEMENTS = 800;

/** The program's statements with no lines left, as the compiler would hand them to the layout. */
export function graphOf(flow: Flow, target: Firmware): FlowNode {
  const end = (origin: number): FlowNode => ({ kind: "end", origin });
  const entrances = flow.steps.map(({ id }): Jump => ({ kind: "jump", origin: id, next: end(id) }));
  const to = (step: Step | undefined): FlowNode => (step && entrances[step.id]) ?? end(0);

  const nodeOf = (step: Step): FlowNode => {
    const { id: origin, word, jump } = step;
    const statement = shortenStatement(step.statement, target);
    if (statement.kind === "if") {
      const ways = branchesOf(step);
      if (ways.length === 1) return to(ways[0]);
      const { condition } = statement;
      return {
        kind: "branch",
        origin,
        condition,
        opposite: shortened(step.expressions[0] as Expression, "falsehood", target),
        whenTrue: to(step.next),
        whenFalse: to(step.otherwise),
      };
    }
    if (statement.kind === "else" || statement.kind === "comment" || statement.kind === "label") return to(step.next);
    if (word === "END" || word === "RETURN") return { kind: word === "END" ? "end" : "return", origin };
    // The layout knows only END to be a place from which the board does not go on.
    if (word === "RUN" || endsRun(word)) return { kind: "step", origin, statement, next: end(origin) };
    if (jump?.kind !== "known") return { kind: "step", origin, statement, next: to(step.next) };
    return word === "GOSUB" ? { kind: "call", origin, callee: to(jump.to), next: to(step.next) } : to(jump.to);
  };
  for (const step of flow.steps) (entrances[step.id] as Jump).next = nodeOf(step);
  return to(flow.steps[0]);
}

/** `IFACONTELSECONT` is `CONT`: an IF goes if its two ways are alike and its test does nothing. */
function withoutIdleTests(graph: FlowNode, target: Firmware): FlowNode {
  for (let entry = mergeTails(skipJumps(graph), target); ; ) {
    const idle = nodesFrom(entry).find(
      (node): node is Branch => node.kind === "branch" && node.whenTrue === node.whenFalse && canSkip(node.condition),
    );
    if (!idle) return entry;
    const jump: Jump = { kind: "jump", origin: idle.origin, next: idle.whenTrue };
    if (jump.next === idle) jump.next = jump;
    entry = skipJumps(replaceNodes(entry, (node) => (node === idle ? jump : node)));
  }
}

/** Lays a program out afresh. It must have no hazard. Undefined when it is too long, or a statement fits on no line. */
export function relayout(flow: Flow, target: Firmware, prelude: readonly BoardText[]): Line[] | undefined {
  if (flow.steps.length > MOST_STATEMENTS) return undefined;
  const { gosubDepth, complete, recurses } = analyseStacks(flow);
  const hasSpareDepth = complete && !recurses && gosubDepth < target.limits.gosubDepth;
  const layout = layOut(withoutIdleTests(graphOf(flow, target), target), {
    target,
    prelude,
    mayOutline: hasSpareDepth,
  });
  return layout && plainLines(layout);
}
