import { BOARD, type Expr, read } from "../../algebra/expression.ts";
import { question } from "../choices.ts";
import { loopHeads, predecessorsIn } from "../facts/graph.ts";
import { assign, type Block, estimateSize, haveSameShape, type Instruction, jump } from "../ir/instruction.ts";
import type { Unit } from "../ir/unit.ts";
import type { Aids } from "./pass.ts";

const DOUBT = 6;

/** `IFC?1:POKEP,A,B,5ELSEPOKEP,A,B,9` becomes `IFC?1:T=5ELSET=9` and then `POKEP,A,B,T`. */
export function sinkIntoJoins(unit: Unit, { choices }: Aids): void {
  for (const routine of unit.routines) {
    const predecessorsOf = predecessorsIn(routine);
    const heads = loopHeads(routine.blocks);
    for (const join of routine.blocks.filter((block) => !heads.has(block))) {
      const all = predecessorsOf(join).filter(
        ({ exit, instructions }) => exit.kind === "jump" && instructions.length > 0,
      );
      const model = all[0] && lastOf(all[0]);
      const arms = all.filter((arm) => model && haveSameShape(lastOf(arm), model));
      if (!model || model.kind === "assign" || arms.length < 2) continue;
      const valuesAt = (at: number): Expr[] => arms.map((arm) => lastOf(arm).operands[at] as Expr);
      const [at, another] = model.operands.flatMap(({ key }, index) =>
        valuesAt(index).every((each) => each.key === key) ? [] : index,
      );
      if (at === undefined || another !== undefined) continue;
      const values = valuesAt(at);
      // The value is now worked out before the other operands.
      if (values.some(({ kind, reads, writes }) => kind === "string" || writes !== 0n || reads & BOARD)) continue;
      const common = estimateSize(model) - (values[0] as Expr).size;
      const gain = (arms.length - 1) * common - arms.length * "T=:".length - 1;
      if (gain <= 0 || !choices.weigh(question("share the ending", model.origin), gain, DOUBT)) continue;

      const variable = unit.newVariable();
      const instructions = [{ ...model, operands: model.operands.with(at, read(variable)) }];
      const shared: Block = { instructions, exit: jump(join, model.origin) };
      for (const [index, arm] of arms.entries()) {
        arm.instructions.splice(-1, 1, assign(variable, values[index] as Expr, lastOf(arm).origin));
        arm.exit = jump(shared, arm.exit.origin);
      }
      routine.blocks.push(shared);
    }
  }
}

const lastOf = ({ instructions }: Block): Instruction => instructions.at(-1) as Instruction;
