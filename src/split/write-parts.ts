/** From a plan to numbered lines. */
import { printLine } from "../basic/printer.ts";
import { bytesAsLines, type DataRun, listedLine, MAX_LINE_NUMBER, programBytes } from "../basic/program.ts";
import type { Expression, Statement } from "../basic/syntax.ts";
import { mapChildren, mapExpressions } from "../basic/tree.ts";
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { type FlowNode, nodesFrom, rewriteExpressions } from "../layout/flow.ts";
import { type LaidOutLine, type Layout, layOut } from "../layout/layout.ts";
import { Crossings } from "./crossings.ts";
import type { SplitOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import { answer, opening, SOME_SIGNATURE, signatures } from "./roll-call.ts";
import type { Shape } from "./shape.ts";
import { assignment, command, inTurn, number } from "./statements.ts";

export interface WrittenPart {
  readonly slot: number;
  readonly layout: Layout;
  readonly data: readonly DataRun[];
  /** Of the program area: the lines, and what is reserved at its end. */
  readonly bytes: number;
}

/** A real line number may have more digits than its stand-in. */
const LINE_MARGIN = 4;

/** `top` are the lines that every part starts with. Undefined if some statement fits on no line. */
export function writeParts(
  shape: Shape,
  plan: Plan,
  top: readonly BoardText[],
  options: SplitOptions,
): WrittenPart[] | undefined {
  const { target, slots, cargo } = options;
  const { origin } = shape.main.entry;
  const crossings = new Crossings(shape, plan, options);
  const firstCall = number(SOME_SIGNATURE);
  const cargoAddress = target.platform.memory.program + bytesAsLines(top);

  const drafts: Omit<WrittenPart, "slot">[] = [];
  for (const [part, doors] of crossings.doors.entries()) {
    const first = inTurn(origin, opening(target, part, command("LRUN", slots[1 % plan.count] as number, firstCall)));
    const entry = doors.reduceRight((next, inside): FlowNode => ({ kind: "door", inside, next, origin }), first);
    const nodes = nodesFrom(entry);
    const packed = cargo?.pack(
      nodes.flatMap((node) => cargo.needsOf(node)),
      cargoAddress,
    );
    if (packed) for (const node of nodes) rewriteExpressions(node, packed.relocate);
    const prelude = [...top, ...(packed?.lines ?? [])];
    const layout = layOut(entry, { ...options, prelude, lineLength: target.limits.lineLength - LINE_MARGIN });
    if (!layout) return undefined;
    drafts.push({ layout, data: packed?.data ?? [], bytes: packed?.reservedBytes ?? 0 });
  }

  const lineOf = ({ part, door }: Crossings["start"]): number => drafts[part]?.layout.doors[door] as number;
  const values = new Map([...crossings.standIns].map(([literal, value]) => [literal, value(lineOf)]));
  if ([...values.values()].some((value) => value > MAX_LINE_NUMBER)) return undefined;
  const content = drafts.map(({ layout, data }) => [layout.lines.map(listedLine), data]);
  const signed = signatures(JSON.stringify([slots.slice(0, plan.count), content, ...values.values()]), plan.count);
  values.set(firstCall, signed[1 % plan.count] as number);
  const settle = (expression: Expression): Expression =>
    values.has(expression) ? number(values.get(expression) as number) : mapChildren(expression, settle);

  const parts: WrittenPart[] = [];
  for (const [part, { layout, data, bytes }] of drafts.entries()) {
    const next = (part + 1) % plan.count;
    const { pointer } = plan.links;
    const last =
      part === 0
        ? [
            ...(pointer ? [assignment(pointer, 0)] : []),
            ...answer(target, part, shape.main.entry, command("GOTO", lineOf(crossings.start))),
          ]
        : answer(target, part, shape.main.entry, command("LRUN", slots[next] as number, signed[next] as number));
    const { first = [], withData = [] } = cargo?.guard ?? {};
    last.unshift(...(part === 1 % plan.count ? first : []), ...(data.length > 0 ? withData : []));
    const lines = [
      ...layout.lines.map((line) => {
        const statements = line.statements.map((each) => ({
          ...each,
          statement: mapExpressions(each.statement, settle),
        }));
        return statements.length > 0 ? printed(line.number, statements, target) : line;
      }),
      printed(
        signed[part] as number,
        last.map((statement) => ({ statement, origin })),
        target,
      ),
    ];
    if (!lines.every((line) => line !== undefined)) return undefined;
    parts.push({ slot: slots[part] as number, layout: { ...layout, lines }, data, bytes: bytes + programBytes(lines) });
  }
  return parts;
}

function printed(
  number: number,
  all: readonly { statement: Statement; origin: number }[],
  target: Firmware,
): LaidOutLine | undefined {
  const { text = "", offsets = [] } =
    printLine(
      all.map(({ statement }) => statement),
      target,
    ) ?? {};
  if (text === "" || listedLine({ number, text }).length > target.limits.lineLength) return undefined;
  return { number, text, statements: all.map((each, index) => ({ ...each, offset: offsets[index] as number })) };
}
