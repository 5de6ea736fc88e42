import { printLine } from "../basic/printer.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { FlowNode } from "../layout/flow.ts";
import { command } from "./statements.ts";

/**
 * The board reads a tune from the program's text as it plays, so the tune must stand at the same address in every part.
 * Each `PLAY"CDE"` becomes a GOSUB to one of the lines that this gives, which follow `above` others.
 */
export function moveTunesToTop(nodes: readonly FlowNode[], above: number, target: Firmware): BoardText[] {
  const lines: BoardText[] = [];
  for (const node of nodes) {
    if (node.kind !== "step" || node.statement.kind !== "command") continue;
    if (node.statement.word !== "PLAY" || node.statement.args[0]?.kind !== "string") continue;
    const text = printLine([node.statement, command("RETURN")], target)?.text as BoardText;
    if (!lines.includes(text)) lines.push(text);
    node.statement = command("GOSUB", above + 2 + lines.indexOf(text));
  }
  return lines.length > 0 ? [`GOTO${above + 2 + lines.length}`, ...lines] : [];
}
