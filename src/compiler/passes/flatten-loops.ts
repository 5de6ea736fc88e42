import { binary, constant, type Expr, ONE, read, ZERO } from "../../algebra/expression.ts";
import { ANY } from "../../algebra/range.ts";
import { linear } from "../../algebra/sum.ts";
import { substitute } from "../../algebra/walk.ts";
import { loopBody } from "../../basic/graph.ts";
import { question } from "../choices.ts";
import { type CountedLoop, findCountedLoops } from "../facts/counted-loops.ts";
import { analyseEffects, combine } from "../facts/effects.ts";
import { predecessorsIn } from "../facts/graph.ts";
import { assign, type Block, branch, jump } from "../ir/instruction.ts";
import { rewriteOperandsIn, type Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

/** `FORY=0TO9:FORX=0TO9:[Y*10+X]=X:NEXT:NEXT` becomes `FORI=0TO99:[I]=I%10:NEXT`. */
export function flattenLoops(unit: Unit, { ranges, choices }: Aids): void {
  const loops = findCountedLoops(unit, ranges).filter((loop) => countOf(loop) > 1 && !loop.isChanged);
  const effectsOf = analyseEffects(unit);
  const used = new Set<CountedLoop>();
  for (const outer of loops.toReversed()) {
    const opening = ways(outer).body;
    const inner = loops.find(({ head }) => opening.exit.kind === "jump" && opening.exit.successors[0] === head);
    if (!inner || used.has(inner) || opening.instructions.length > 1 || ways(inner).after !== outer.latch) continue;
    const total = countOf(outer) * countOf(inner);
    const tail = outer.latch.instructions.filter((instruction) => instruction !== outer.increment);
    const needed = ranges.liveness.into(ways(outer).after) | (ranges.liveness.into(outer.latch) & inner.variable.bit);
    if (total >= ANY.max || needed & (outer.variable.bit | inner.variable.bit)) continue;
    if (combine(tail.map(effectsOf)).writes & inner.variable.bit) continue;
    if (!choices.decide(question("flatten", inner.head.exit.origin), false, tail.length > 0 ? 8 : 16)) continue;
    used.add(outer);

    const { origin } = inner.head.exit;
    const counter = unit.newVariable(outer.variable.name);
    const part = (operator: "/" | "%"): Expr => binary(operator, read(counter), constant(countOf(inner)));
    const counterOf = (loop: CountedLoop, turn: Expr): Expr => linear(turn, loop.step, numberIn(loop.start));
    const step = assign(counter, binary("+", read(counter), ONE), origin);
    const latch: Block = { instructions: [step], exit: jump(outer.head, origin) };
    const isLast = binary("=", part("%"), constant(countOf(inner) - 1));
    const [row, column] = [counterOf(outer, part("/")), counterOf(inner, part("%"))];
    // Both go in at once, since it is together that they cancel.
    const replace = (operand: Expr): Expr =>
      substitute(substitute(operand, outer.variable, row), inner.variable, column);
    for (const block of loopBody(outer.head, [outer.latch], predecessorsIn(outer.routine))) {
      if (block === outer.head) continue;
      block.instructions = block.instructions.filter((each) => each !== outer.increment && each !== inner.increment);
      rewriteOperandsIn(block, replace);
    }
    outer.before.instructions.push(assign(counter, ZERO, origin));
    outer.head.exit = branch(
      binary("<", read(counter), constant(total)),
      opening,
      ways(outer).after,
      outer.head.exit.origin,
    );
    opening.instructions = [assign(outer.variable, row, origin), assign(inner.variable, column, origin)];
    opening.exit = jump(ways(inner).body, origin);
    inner.latch.exit = branch(isLast, outer.latch, latch, origin);
    outer.latch.exit = jump(latch, origin);
    outer.routine.blocks.push(latch);
  }
}

const numberIn = (value: Expr): number => (value.kind === "constant" ? value.value : Number.NaN);

/** Not a number unless both bounds are constants. */
function countOf({ start, end, step }: CountedLoop): number {
  return Math.floor((numberIn(end) - numberIn(start)) / step) + 1;
}

function ways({ head, bodyWay }: CountedLoop): { body: Block; after: Block } {
  return { body: head.exit.successors[bodyWay] as Block, after: head.exit.successors[1 - bodyWay] as Block };
}
