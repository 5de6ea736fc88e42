/** Writes a procedure that has its registers as assembly text. */
import {
  COMMUTING,
  type Node,
  type Op,
  opsOf,
  PASSING,
  type Procedure,
  predecessorsIn,
  type Register,
} from "./machine.ts";
import { onlyReturns, orderNodes } from "./order.ts";
import { FIRST_SLOT, IP, isInPlace, LINK } from "./registers.ts";
import {
  addressInto,
  baseInto,
  CHECKING_STACK,
  constantInto,
  GATE_BYTES,
  OPENING_GATE,
  type Piece,
  usesBase,
} from "./runtime.ts";
import { opposite, REGISTERS } from "./thumb.ts";

export interface Manner {
  readonly base: number;
  readonly setsBase: boolean;
  /** Whether what it calls looks for the base in ip. */
  readonly lendsBase: boolean;
  /** Whether it is entered and left by the gate, which saves every register. */
  readonly isGated: boolean;
  readonly isRecursive: boolean;
}

const nameOf = (register: Register): string => REGISTERS[register] as string;
const slotOf = (register: Register): string => `[sp, #${4 * (register - FIRST_SLOT)}]`;

function moving(to: Register, from: Register): string[] {
  if (from >= FIRST_SLOT) return [`ldr ${nameOf(to)}, ${slotOf(from)}`];
  if (to >= FIRST_SLOT) return [`str ${nameOf(from)}, ${slotOf(to)}`];
  return to === from ? [] : [`${to < 8 && from < 8 ? "movs" : "mov"} ${nameOf(to)}, ${nameOf(from)}`];
}

function spellOp(op: Op, base: number): string[] {
  const { name, number = 0, symbol } = op;
  const [to = 0] = op.to;
  const [first = 0, second] = COMMUTING.has(name) && op.from[1] === to ? op.from.toReversed() : op.from;
  const [d, a] = [nameOf(to), nameOf(first)];
  const last = second === undefined ? `#${number}` : nameOf(second);
  if (name === "const") return constantInto(d, number);
  if (name === "address") return addressInto(d, number - base);
  if (name === "table") return [`adr ${d}, ${symbol}`];
  if (name === "call") return [`bl ${symbol}`];
  if (name === "mov") return moving(to, first);
  if (name === "isZero") return [`negs ${d}, ${a}`, `adcs ${d}, ${a}`];
  if (name === "add") return [`add ${d}, ${last}`];
  if (name === "cmp" || name === "tst") return [`${name} ${a}, ${last}`];
  if (/^(ldr|str)/.test(name)) {
    const [value, from, offset = `#${symbol ?? number}`] = [...op.to, ...op.from].map(nameOf);
    return [`${name} ${value}, [${from}, ${offset}]`];
  }
  if (isInPlace(op)) return [...moving(to, first), name === "based" ? `add ${d}, ip` : `${name} ${d}, ${last}`];
  return [second === undefined && op.number === undefined ? `${name} ${d}, ${a}` : `${name} ${d}, ${a}, ${last}`];
}

/** The condition that tests what `line` left in the flags, in place of comparing its result with 0. */
function fromFlags(
  line: string | undefined,
  comparison: string,
  condition: string,
  isWide: boolean,
): string | undefined {
  const [, name, register] = /^(\w{3})s (r\d),/.exec(line ?? "") ?? [];
  if (comparison !== `cmp ${register}, #0`) return undefined;
  if (condition === "eq" || condition === "ne") return condition;
  if (condition === "lt" || condition === "ge") return condition === "lt" ? "mi" : "pl";
  // A sum of 16-bit numbers leaves the overflow flag clear.
  return /gt|le/.test(condition) && (name === "add" || name === "sub") && !isWide ? condition : undefined;
}

/** The procedure must be tidy. Also gives each node's lines. */
export function spell(procedure: Procedure, manner: Manner): Piece & { readonly parts: ReadonlyMap<Node, string[]> } {
  const { label } = procedure;
  const { base, setsBase, lendsBase, isGated, isRecursive } = manner;
  const ops = opsOf(procedure);
  const changed = new Set(ops.flatMap(({ to }) => to));
  const slots = Math.max(0, ...[...changed].map((register) => register - FIRST_SLOT + 1));
  const kept = isGated ? [] : [4, 5, 6, 7].filter((register) => changed.has(register));
  const pushes = !isGated && (kept.length > 0 || changed.has(LINK));
  // Pushing registers that hold nothing makes room for a few slots.
  const results = Math.max(0, ...ops.map(({ name, from }) => (name === "return" ? from.length : 0)));
  const fillers = pushes && slots <= Math.min(2, PASSING.length - results) ? PASSING.slice(PASSING.length - slots) : [];
  const list = (last: string): string => `{${[...[...fillers, ...kept].map(nameOf), last].join(", ")}}`;
  const moveStack = (name: string): string[] => (slots > fillers.length ? [`${name} sp, #${4 * slots}`] : []);
  const leaving = isGated ? ["b leave"] : [...moveStack("add"), pushes ? `pop ${list("pc")}` : "bx lr"];
  const baseOp = setsBase && ops[0]?.name === "address" && ops[0].number === base ? ops[0] : undefined;

  const order = orderNodes(procedure);
  const before = predecessorsIn(procedure);
  const labelOf = (node: Node): string => `.${label}_${order.indexOf(node)}`;
  const going = (node: Node): string[] =>
    onlyReturns(node) && leaving.length === 1 ? leaving : [`b ${labelOf(node)}`];
  const comparisons = new Map<Node, string>();
  const parts = new Map<Node, string[]>();
  for (const node of procedure.nodes) {
    const follower = order[order.indexOf(node) + 1];
    const exit = node.ops.at(-1) as Op;
    const lines = node.ops.slice(0, -1).flatMap((op) => (op === baseOp ? [] : spellOp(op, base)));
    parts.set(node, lines);
    let [taken, onward] = node.next as [Node?, Node?];
    if (taken && onward) {
      const [comparison] = spellOp(exit, base) as [string];
      let condition = fromFlags(lines.at(-1), comparison, node.condition as string, exit.symbol === "wide");
      const isRepeat = lines.length === 0 && before(node).every((from) => comparisons.get(from) === comparison);
      if (!condition) comparisons.set(node, comparison);
      if (!condition && !(isRepeat && before(node).length > 0)) lines.push(comparison);
      condition ??= node.condition as string;
      if (taken === follower || (onward !== follower && order.indexOf(onward) <= order.indexOf(node)))
        [taken, onward, condition] = [onward, taken, opposite(condition)];
      lines.push(`b${condition} ${labelOf(taken)}`);
    }
    onward ??= taken;
    if (!onward) lines.push(...(exit.name === "stop" ? ["b stop"] : leaving));
    else if (onward !== follower) lines.push(...going(onward));
  }
  const named = new Set([...parts.values()].flat().map((line) => line.split(" ")[1]));
  const body = order.flatMap((node, at) => {
    const isNamed = named.has(labelOf(node));
    if (!isNamed && at > 0 && !order[at - 1]?.next.includes(node)) return [];
    return [...(isNamed ? [`${labelOf(node)}:`] : []), ...(parts.get(node) as string[])];
  });
  const holder = nameOf(baseOp?.to[0] ?? 1);
  const keepsBase = setsBase && (lendsBase || usesBase(body));
  const opening = [
    `${label}:`,
    ...(isRecursive ? CHECKING_STACK : []),
    ...(isGated ? OPENING_GATE : pushes ? [`push ${list("lr")}`] : []),
    ...moveStack("sub"),
    ...(baseOp || keepsBase ? baseInto(holder, base) : []),
    ...(keepsBase ? [`mov ip, ${holder}`] : []),
  ];
  // One that only hands on its arguments need not come back.
  const tail = /^push \{lr\},bl (\w+),pop \{pc\}$/.exec([...opening.slice(1), ...body].join())?.[1];
  return {
    label,
    parts,
    lines: tail ? [`${label}:`, `b ${tail}`] : [...opening, ...body],
    needs: needsOf(procedure, isRecursive),
    changes: [...PASSING, IP].filter((register) => changed.has(register) || fillers.includes(register)),
    frame: tail ? 0 : 4 * slots + (isGated ? GATE_BYTES : 4 * (kept.length + Number(pushes))),
  };
}

export const needsOf = (procedure: Procedure, isRecursive: boolean): string[] => [
  ...opsOf(procedure).flatMap(({ name, symbol }) =>
    name === "call" ? (symbol as string) : name === "stop" ? name : [],
  ),
  ...(isRecursive ? ["overflow"] : []),
];
