import { controlOf } from "../basic/dictionary.ts";
import { type Flow, reachableFrom, type Step, successorsOf } from "./flow.ts";

/** The steps that the board may come to from `start` on, where it goes on only from those that pass the test. */
export function reachedThrough(flow: Flow, start: Step | undefined, passes: (step: Step) => boolean): Set<Step> {
  const reached = new Set(start ? [start] : []);
  const afterCalls: (Step | undefined)[] = [];
  let returned = false;
  for (const step of reached) {
    if (!passes(step)) continue;
    const calls = step.word === "GOSUB";
    const successors = successorsOf(step, flow.firmware);
    // What follows a call is reached only if some subroutine gets as far as its RETURN.
    if (calls) afterCalls.push(successors.pop());
    returned ||= step.word === "RETURN";
    if (returned) successors.push(...afterCalls.splice(0));
    for (const successor of successors) if (successor) reached.add(successor);
  }
  return reached;
}

/** The variable that a step sets by name. */
export function variableSetBy({ statement }: Step): string | undefined {
  const set =
    statement.kind === "for" ? statement.counter : "destination" in statement ? statement.destination : undefined;
  return set?.kind === "variable" ? set.name : undefined;
}

/**
 * The steps that run on every pass of a loop that surely runs to its end. Empty if a jump may leave the loop, or
 * something in it sets the counter.
 */
export function steadyBody(flow: Flow, loop: Step): Step[] {
  const setsCounter = (step: Step): boolean => variableSetBy(step) === variableSetBy(loop);
  const body: Step[] = [];
  const callees: (Step | undefined)[] = [];
  let branchingLine: Step["line"] | undefined;
  let depth = 0;
  for (let step = flow.steps[loop.id + 1]; step; step = flow.steps[step.id + 1]) {
    const { statement, word, line, jump } = step;
    const [isGoverned, control] = [line === branchingLine, controlOf(word, flow.firmware)];
    if (control === "calls" && jump?.kind === "known") callees.push(jump.to);
    else if (control === "loops" || statement.kind === "for") {
      if (isGoverned) return [];
      depth += control ? -1 : 1;
    } else if (control || statement.kind === "unreadable") return [];
    if (depth < 0) return [...reachableFrom(flow, callees)].some(setsCounter) ? [] : body;
    if (setsCounter(step)) return [];
    if (!isGoverned) body.push(step);
    if (statement.kind === "if" || statement.kind === "else") branchingLine = line;
  }
  return [];
}
