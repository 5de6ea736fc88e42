import { binary, constant, type Expr, lookup, read, type Variable } from "../../algebra/expression.ts";
import { linear } from "../../algebra/sum.ts";
import { question } from "../choices.ts";
import { analyseEffects } from "../facts/effects.ts";
import { predecessorsIn } from "../facts/graph.ts";
import { type Block, branch, haveSameShape, type Instruction, jump, operandOf, totalSize } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import { costOfTable } from "../tables/encodings.ts";
import type { Aids } from "./pass.ts";

interface Case {
  readonly variable: Variable;
  readonly key: number;
  readonly arm: Block;
  readonly otherwise: Block;
}

const TEST_SIZE = "ELSEIFK=".length;
const GUARD_SIZE = "IFK>1IFK<9".length;
const DOUBT = 12;

/** `IFK=28D=-1ELSEIFK=29D=1ELSEIFK=30D=-32` becomes `IFK>27ANDK<31D=table[K-28]`. */
export function tabulateCases(unit: Unit, aids: Aids): void {
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    const seen = new Set<Block>();
    for (const head of [...routine.blocks]) {
      const first = seen.has(head) ? undefined : caseAt(head);
      if (!first) continue;
      const cases = [first];
      const tests = [head];
      for (let last = first; last.otherwise.instructions.length === 0; ) {
        const [test, next] = [last.otherwise, caseAt(last.otherwise)];
        const isOwn = predecessorsOf(test).every(
          (from) => tests.includes(from) || cases.some(({ arm }) => arm === from),
        );
        if (next?.variable !== first.variable || !isOwn || cases.some(({ key }) => key === next.key)) break;
        cases.push(next);
        tests.push(test);
        seen.add(test);
        last = next;
      }
      const body = cases.length > 1 ? tabulate(head, cases, tests, unit, aids) : undefined;
      if (body) routine.blocks.push(body);
    }
  }
}

function caseAt({ exit }: Block): Case | undefined {
  if (exit.kind !== "branch") return undefined;
  const test = operandOf(exit);
  const [yes, no] = exit.successors as [Block, Block];
  if (test.kind === "variable") return { variable: test.variable, key: 0, arm: no, otherwise: yes };
  if (test.kind === "unary" && test.operator === "!" && test.operand.kind === "variable")
    return { variable: test.operand.variable, key: 0, arm: yes, otherwise: no };
  if (test.kind !== "binary" || test.left.kind !== "variable" || test.right.kind !== "constant") return undefined;
  const [arm, otherwise] = test.operator === "=" ? [yes, no] : [no, yes];
  const isCase = test.operator === "=" || test.operator === "<>";
  return isCase ? { variable: test.left.variable, key: test.right.value, arm, otherwise } : undefined;
}

/** Gives the block that takes the place of the arms, if there is one. */
function tabulate(
  head: Block,
  cases: readonly Case[],
  tests: readonly Block[],
  unit: Unit,
  aids: Aids,
): Block | undefined {
  const { variable, otherwise } = cases.at(-1) as Case;
  const { origin } = head.exit;
  // An arm that goes on to the next test passes all the rest, since it does not change the variable.
  const joinOf = ({ exit }: Block): Block | undefined =>
    exit.kind !== "jump" ? undefined : tests.includes(exit.successors[0] as Block, 1) ? otherwise : exit.successors[0];
  const { arm: model } = cases[0] as Case;
  const join = joinOf(model);
  const matches = (arm: Block): boolean =>
    joinOf(arm) === join &&
    arm.instructions.length === model.instructions.length &&
    arm.instructions.every((instruction, at) => differsInConstants(instruction, model.instructions[at] as Instruction));
  const fallsBack = cases.some(({ arm }, at) => tests.slice(1, at + 1).includes(arm.exit.successors[0] as Block));
  if (!join || fallsBack || !cases.every(({ arm }) => matches(arm))) return undefined;

  const range = aids.ranges.atExit(head)?.rangeOf(variable);
  const arms = new Map(cases.map(({ key, arm }) => [key, arm]));
  if (range && range.max - range.min <= 2 * cases.length && matches(otherwise)) {
    for (let key = range.min; key <= range.max; key++) if (!arms.has(key)) arms.set(key, otherwise);
  }
  const keys = [...arms.keys()].sort((a, b) => a - b);
  const [least, most] = [keys[0], keys.at(-1)] as [number, number];
  const effectsOf = analyseEffects(unit);
  const keepsVariable = model.instructions.every((instruction) => !(effectsOf(instruction).writes & variable.bit));
  if (!range || !keepsVariable || most - least >= keys.length) return undefined;

  const index = linear(read(variable), 1, -least);
  let size = range.min < least || range.max > most ? GUARD_SIZE : 0;
  const instructions = model.instructions.map((instruction, at): Instruction => {
    const twins = keys.map((key) => arms.get(key)?.instructions[at] as Instruction);
    const among = twins.flatMap((twin) => (twin.kind === "text" ? twin.text : []));
    if (new Set(among).size > 1) {
      size += among.join("").length + among.length + "STR$(ASC(+T)+3076)".length;
      return { kind: "pick", among, operands: [index], origin: instruction.origin };
    }
    const operands = instruction.operands.map((operand, position) => {
      const values = twins.flatMap(({ operands: { [position]: each } }) =>
        each?.kind === "constant" ? each.value : [],
      );
      if (new Set(values).size < 2) return operand;
      size += costOfTable(values, 1, unit.target) - operand.size;
      return lookup(unit.tableOf("(cases)", values, origin.place), index);
    });
    return { ...instruction, operands };
  });
  const before = [...new Set(arms.values())].reduce((sum, arm) => sum + totalSize(arm.instructions) + TEST_SIZE, 0);
  const gain = before - size - totalSize(model.instructions);
  if (!aids.choices.weigh(question("tabulate", origin), gain, DOUBT)) return undefined;
  const body = { instructions, exit: jump(join, origin) };
  const bound = (operator: ">=" | "<=", key: number): Expr => binary(operator, read(variable), constant(key));
  head.exit = branch(binary("AND", bound(">=", least), bound("<=", most)), body, otherwise, origin);
  return body;
}

function differsInConstants(a: Instruction, b: Instruction): boolean {
  if (a.kind === "text" && b.kind === "text") return true;
  const agree = (operand: Expr, other?: Expr): boolean =>
    operand.key === other?.key || (operand.kind === "constant" && other?.kind === "constant");
  return haveSameShape(a, b) && a.operands.every((operand, at) => agree(operand, b.operands[at]));
}
