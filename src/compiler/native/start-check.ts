/**
 * What a program with machine code does first. BASIC writes a routine of its own into the first cells, and that adds up
 * the code. So nothing of the code runs before it is known to be whole, and the sum takes no time.
 */

import type { DataRun } from "../../basic/program.ts";
import type { Expression, Statement } from "../../basic/syntax.ts";
import { toBytes } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { toInt16 } from "../../firmware/memory.ts";
import type { FlowNode } from "../../layout/flow.ts";
import type { Guard } from "../../split/options.ts";
import { inTurn, message, number, operation } from "../../split/statements.ts";
import { assemble, type Row } from "./assemble.ts";
import { longConstant } from "./thumb.ts";

/** The least that it takes in a program of one part. */
export const CHECK_BYTES = 110;
export const REFUSAL = "Bad code or CPU";

const call = (word: string, ...args: Expression[]): Expression => ({ kind: "call", word, args });

const halfwordsOf = (bytes: ArrayLike<number>): number[] =>
  Array.from({ length: bytes.length / 2 }, (_, at) => (bytes[2 * at] as number) + 256 * (bytes[2 * at + 1] as number));

function stepsFor({ address, bytes }: DataRun, target: Firmware) {
  const adder = [
    "adds r1, r1, r0",
    ...longConstant("r2", bytes.length),
    "next:",
    "ldrh r3, [r1, r2]",
    "adds r0, r0, r3",
    "subs r2, #2",
    "bne next",
    "bx lr",
  ];
  const values = halfwordsOf(
    (assemble(adder) as Row[]).filter(({ text }) => !text.startsWith(".")).flatMap((row) => row.bytes),
  ).map((half) => number(toInt16(half)));
  const sum = toInt16(halfwordsOf(toBytes(bytes)).reduce((total, half) => total + half, address - 2));
  const total = call("USR(", number(target.platform.memory.array), number(address - 2));
  // 0 on 1.0, which gives machine code no addresses, and on 1.5, which has another processor.
  const canRun = operation(operation(call("VER("), "/", 1000), "%", 5);
  const writing: Statement = { kind: "assign", destination: { kind: "element", index: number(0) }, values };
  return { writing, canRun, isWhole: operation(total, "=", sum), isDamaged: operation(total, "-", sum) };
}

export function checkingFirst(program: FlowNode, code: DataRun, target: Firmware, origin: number): FlowNode {
  const { writing, canRun, isWhole, isDamaged } = stepsFor(code, target);
  const refusal = inTurn(origin, [message(REFUSAL)], { kind: "end", origin });
  const only = (condition: Expression, opposite: Expression, whenTrue: FlowNode): FlowNode => ({
    kind: "branch",
    condition,
    opposite,
    whenTrue,
    whenFalse: refusal,
    origin,
  });
  return inTurn(origin, [writing], only(canRun, operation(canRun, "=", 0), only(isWhole, isDamaged, program)));
}

/** In a program of several parts, each copy of the code is added up as the roll call passes it. */
export function guardFor(code: DataRun, target: Firmware): Guard {
  const { writing, canRun, isWhole } = stepsFor(code, target);
  return { first: [writing, { kind: "if", condition: canRun }], withData: [{ kind: "if", condition: isWhole }] };
}
