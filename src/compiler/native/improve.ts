/** The rewrites of the machine's form that come before registers are given out. */
import { conflict } from "../../algebra/walk.ts";
import {
  COMMUTING,
  isFixed,
  isPure,
  isVirtual,
  JUMP,
  loopsIn,
  move,
  type Node,
  type Op,
  opsOf,
  type Procedure,
  predecessorsIn,
  type Register,
  renamed,
  tidy,
  Unions,
  walkLive,
} from "./machine.ts";

/** A register that holds unrelated values at different times becomes several. */
export function splitRegisters(procedure: Procedure): void {
  const fresh = (register: Register): Register => (isVirtual(register) ? procedure.registers++ : register);
  const starts = new Map(
    [...walkLive(procedure)].map(([node, live]) => [node, new Map([...live].map((it) => [it, fresh(it)]))]),
  );
  const unions = new Unions();
  for (const node of procedure.nodes) {
    const names = new Map(starts.get(node));
    const nameOf = (register: Register): Register => names.get(register) as Register;
    node.ops = node.ops.map((op) => renamed(op, nameOf, (it) => names.set(it, fresh(it)).get(it) as Register));
    for (const next of node.next) for (const [old, name] of starts.get(next) ?? []) unions.join(name, nameOf(old));
  }
  for (const node of procedure.nodes) node.ops = node.ops.map((op) => renamed(op, unions.find));
}

const touch = ({ reads = 0n, writes = 0n }: Op) => ({ reads, writes });

/** Whether the value that `made` gave may be out of date, or gone, after `op`. */
const spoils = (op: Op, made: Op): boolean =>
  op.to.some((it) => made.to.includes(it) || made.from.includes(it)) || conflict(touch(op), touch(made));

const keyOf = ({ name, from, number, symbol }: Op): string =>
  `${name} ${COMMUTING.has(name) ? from.toSorted() : from} ${number} ${symbol}`;

const identityOf = (op: Op | undefined): string => `${op?.name} ${op?.to} ${op?.from}`;

/** What each load would make of a value that has just been stored. */
const READS_BACK: Readonly<Record<string, readonly (readonly [string, string])[]>> = {
  strb: [["ldrb", "uxtb"]],
  strh: [
    ["ldrh", "uxth"],
    ["ldrsh", "sxth"],
  ],
};

/** What a register is sure to hold already is not worked out again, and a copy gives way to its original. */
export function reuseValues(procedure: Procedure, keepsConstants: boolean): void {
  const [before, loops] = [predecessorsIn(procedure), loopsIn(procedure)];
  const atEnd = new Map<Node, Map<string, Op>>();
  for (const node of procedure.nodes) {
    const [first = [], ...others] = before(node).flatMap((from) => atEnd.get(from) ?? []);
    const inLoop = [...(loops.get(node) ?? [])].flatMap(({ ops }) => ops);
    const isSure = ([key, made]: [string, Op]): boolean =>
      others.every((held) => identityOf(held.get(key)) === identityOf(made)) &&
      !inLoop.some((op) => spoils(op, made)) &&
      (keepsConstants || made.name !== "const");
    const held = new Map([...first].filter(isSure));
    const original = (register: Register): Register => held.get(`copy ${register}`)?.from[0] ?? register;
    node.ops = node.ops.map((given) => {
      let op = renamed(given, original, (register) => register);
      const earlier = isPure(op) ? held.get(keyOf(op)) : undefined;
      if (earlier) op = { name: earlier.name === op.name ? "mov" : earlier.name, to: op.to, from: earlier.to };
      const isExtended = ({ name, to }: Op): boolean => to[0] === op.from[0] && (name === "sxth" || name === "ldrsh");
      if (op.name === "sxth" && [...held].some(([key, made]) => isExtended(made) && key.startsWith(made.name)))
        op = { ...op, name: "mov" };
      for (const [key, made] of held) if (spoils(op, made) || (op.name === "call" && isFixed(made))) held.delete(key);
      if (isPure(op) && [...op.to, ...op.from].every(isVirtual) && !op.from.includes(op.to[0] as Register))
        held.set(op.name === "mov" ? `copy ${op.to}` : keyOf(op), op);
      const [value = 0, ...from] = op.from;
      for (const [load, extension] of READS_BACK[op.name] ?? [])
        held.set(keyOf({ ...op, name: load, from }), { name: extension, to: [value], from, reads: op.writes });
      return op;
    });
    atEnd.set(node, held);
  }
}

const ALL = -1;
const upTo = (bits: number): number => (bits === 0 ? 0 : ALL >>> Math.clz32(bits));
/** The bits that each leaves as they are. */
const UNTOUCHED: Readonly<Record<string, number>> = { sxth: 0xffff, uxth: 0xffff, uxtb: 0xff };

/** Which bits of an operand matter, when these of the result do. */
function bitsNeeded(op: Op, at: number, wanted: number, constants: ReadonlyMap<Register, number>): number {
  const { name, number, from } = op;
  if (name === "strh" || name === "strb") return at > 0 ? ALL : name === "strh" ? 0xffff : 0xff;
  // USR keeps 16 bits of its result.
  if (name === "return") return op.symbol ? 0xffff : ALL;
  if (!isPure(op)) return ALL;
  if (wanted === 0) return 0;
  if (name === "ands") return wanted & (constants.get(from[1 - at] as Register) ?? ALL);
  if (["mov", "orrs", "eors", "mvns", "bics"].includes(name)) return wanted;
  if (["adds", "subs", "muls", "negs"].includes(name)) return upTo(wanted);
  if (name === "lsls" && at === 0) return number === undefined ? upTo(wanted) : wanted >>> number;
  if ((name === "lsrs" || name === "asrs") && number) return (wanted << number) | (wanted >>> (32 - number) && 1 << 31);
  const kept = UNTOUCHED[name] ?? 0;
  return kept ? (wanted & kept) | (name === "sxth" && wanted & ~kept ? 0x8000 : 0) : ALL;
}

/** Drops what nothing needs, be that a whole value or the top half that `sxth` would put right. */
export function dropUnneeded(procedure: Procedure): void {
  const ops = opsOf(procedure).reverse();
  const constants = new Map<Register, number>();
  for (const [register, { name, number }] of soleMakers(procedure))
    if (name === "const") constants.set(register, number ?? 0);
  const needs = new Map<Register, number>();
  const wantedOf = ({ to: [to = 0] }: Op): number => (isVirtual(to) ? (needs.get(to) ?? 0) : ALL);
  for (let grew = true; grew; ) {
    grew = false;
    for (const op of ops) {
      for (const [at, register] of op.from.entries()) {
        const known = needs.get(register) ?? 0;
        needs.set(register, known | bitsNeeded(op, at, wantedOf(op), constants));
        grew ||= needs.get(register) !== known;
      }
    }
  }
  for (const node of procedure.nodes) {
    node.ops = node.ops.flatMap((op) => {
      const wanted = wantedOf(op);
      if (!isPure(op)) return op;
      if (wanted === 0 || (op.name === "mov" && op.to[0] === op.from[0])) return [];
      const copied = op.name === "mov" ? constants.get(op.from[0] as Register) : undefined;
      if (copied !== undefined && copied >> 8 === 0) return { name: "const", to: op.to, from: [], number: copied };
      const kept = op.name === "ands" ? constants.get(op.from[1] as Register) : UNTOUCHED[op.name];
      return kept && (wanted & ~kept) === 0 ? move(op.to[0] as Register, op.from[0] as Register) : op;
    });
  }
}

/** The op that sets each register that only one op sets. */
export function soleMakers(procedure: Procedure): Map<Register, Op> {
  const makers = new Map<Register, Op>();
  const several = new Set<Register>();
  for (const op of opsOf(procedure)) {
    for (const register of op.to.filter(isVirtual)) {
      if (makers.has(register)) several.add(register);
      makers.set(register, op);
    }
  }
  for (const register of several) makers.delete(register);
  return makers;
}

/** What is the same in every pass is worked out before the loop, for loops with fewer than `levels` nested inside. */
export function hoistFromLoops(procedure: Procedure, levels: number): void {
  const loops = [...loopsIn(procedure)].reverse();
  const makers = soleMakers(procedure);
  const heights = new Map<Node, number>();
  for (const [head, body] of loops) {
    const height = Math.max(0, ...[...heights].map(([inner, below]) => (body.has(inner) ? below + 1 : 0)));
    heights.set(head, height);
    if (height >= levels || body.has(procedure.nodes[0] as Node)) continue;
    const inLoop = [...body].flatMap(({ ops }) => ops);
    const changing = new Set(inLoop.flatMap(({ to }) => to));
    const live = walkLive(procedure).get(head) as Set<Register>;
    const opening: Node = { ops: [], next: [head] };
    for (const node of procedure.nodes.filter((each) => body.has(each))) {
      node.ops = node.ops.filter((op) => {
        const [to = 0] = op.to;
        // A load from an index that the loop would not have reached could fault.
        const cannotFault = node === head || op.from.every((it) => makers.get(it)?.name === "address");
        const isSafe = !op.reads || (cannotFault && !inLoop.some((it) => conflict(touch(it), touch(op))));
        const isSteady = op.from.every((it) => isVirtual(it) && !changing.has(it));
        if (!isPure(op) || !makers.has(to) || live.has(to) || !isSafe || !isSteady) return true;
        changing.delete(to);
        opening.ops.push(op);
        return false;
      });
    }
    opening.ops.push(JUMP);
    for (const node of procedure.nodes)
      if (!body.has(node)) node.next = node.next.map((next) => (next === head ? opening : next));
    procedure.nodes.splice(procedure.nodes.indexOf(head), 0, opening);
    for (const [other, outer] of loops) if (other !== head && outer.has(head)) outer.add(opening);
  }
  tidy(procedure);
}
