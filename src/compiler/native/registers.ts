/** Gives out r0 to r7 by colouring a graph of which values are live together, after Chaitin and Briggs. */
import { soleMakers } from "./improve.ts";
import {
  COMMUTING,
  FIRST_VIRTUAL,
  isFixed,
  isVirtual,
  move,
  type Op,
  type Procedure,
  type Register,
  renamed,
  trafficIn,
  Unions,
  walkLive,
} from "./machine.ts";

const LOW: readonly Register[] = [0, 1, 2, 3, 4, 5, 6, 7];
export const IP: Register = 12;
export const LINK: Register = 14;
/** Once registers are given out, the numbers from here are words of the stack. */
export const FIRST_SLOT = FIRST_VIRTUAL;
/** What an instruction's two bytes weigh, beside its running once in each call. */
const SIZE_WEIGHT = 2;

/** Whether the instruction writes over its first operand. */
export function isInPlace({ name, from, number = 0 }: Op): boolean {
  if (name === "adds" || name === "subs") return number > 7;
  return name === "based" || (from.length === 2 && /^(ands|orrs|eors|bics|muls|adcs|lsls|lsrs|asrs)$/.test(name));
}

interface Value {
  readonly clashes: Set<Register>;
  /** What is saved by sharing a register with each of these. */
  readonly wishes: Map<Register, number>;
  /** What keeping it elsewhere would cost. */
  cost: number;
}

class Graph {
  readonly values = new Map<Register, Value>();
  readonly unions = new Unions();
  readonly #copies: [Register, Register, weight: number, isMove: boolean][] = [];

  constructor(procedure: Procedure, remade: ReadonlyMap<Register, Op>) {
    const traffic = trafficIn(procedure);
    walkLive(procedure, (op, live, node) => {
      const weight = SIZE_WEIGHT + traffic.through(node);
      const [[to], [first, second]] = [op.to, op.from] as [Register[], Register[]];
      for (const register of op.from)
        this.at(register).cost += weight * (remade.get(register)?.name === "const" ? 1 : 2);
      for (const register of op.to) {
        this.at(register).cost += remade.has(register) ? -weight : 2 * weight;
        for (const other of live) if (op.name !== "mov" || other !== first) this.#clash(register, other);
      }
      if (to === undefined || first === undefined) return;
      if (op.name === "isZero") this.#clash(to, first);
      if (op.name !== "mov" && !isInPlace(op)) return;
      this.#copies.push([to, first, weight, op.name === "mov"]);
      if (second === undefined || second === first) return;
      if (COMMUTING.has(op.name)) this.#copies.push([to, second, weight, false]);
      else this.#clash(to, second);
    });
  }

  at(register: Register): Value {
    const value = this.values.get(register) ?? { clashes: new Set(), wishes: new Map(), cost: 0 };
    this.values.set(register, value);
    return value;
  }

  #clash(first: Register, second: Register): void {
    if (first === second) return;
    this.at(first).clashes.add(second);
    this.at(second).clashes.add(first);
  }

  /** Makes one value of the two sides of a copy, where `mayJoin` allows. The other copies become wishes. */
  coalesce(mayJoin: (first: Register, second: Register) => boolean): void {
    const { find } = this.unions;
    for (const [to, from, , isMove] of this.#copies.sort((a, b) => Number(b[3]) - Number(a[3]) || b[2] - a[2])) {
      const [kept, gone] = [find(to), find(from)].sort((a, b) => a - b) as [Register, Register];
      if (kept === gone || !mayJoin(kept, gone) || this.at(kept).clashes.has(gone)) continue;
      const neighbours = new Set([...this.at(kept).clashes, ...this.at(gone).clashes]);
      const crowded = [...neighbours].filter((it) => !isVirtual(it) || this.at(it).clashes.size >= LOW.length);
      if (!isMove && crowded.length >= LOW.length) continue;
      for (const other of this.at(gone).clashes) {
        this.at(other).clashes.delete(gone);
        this.#clash(kept, other);
      }
      this.at(kept).cost += this.at(gone).cost;
      this.values.delete(gone);
      this.unions.join(kept, gone);
    }
    for (const [to, from, weight] of this.#copies) {
      for (const [one, other] of [
        [find(to), find(from)],
        [find(from), find(to)],
      ] as const) {
        const { wishes, clashes } = this.at(one);
        if (one !== other && !clashes.has(other)) wishes.set(other, (wishes.get(other) ?? 0) + weight);
      }
    }
  }

  /** The order in which to colour: what is sure to find a register comes last, and so does what is cheap to spill. */
  order(registers: readonly Register[]): Register[] {
    const mine = new Set(registers);
    const degreeOf = (it: Register): number => [...this.at(it).clashes].filter((to) => to < 8 || mine.has(to)).length;
    const degrees = new Map(registers.map((it) => [it, degreeOf(it)]));
    const keenness = new Map(registers.map((it) => [it, Math.max(0, ...this.at(it).wishes.values())]));
    const order: Register[] = [];
    while (degrees.size > 0) {
      const easy = [...degrees.keys()].filter((it) => (degrees.get(it) as number) < LOW.length);
      const next =
        easy.length > 0
          ? least(easy, (it) => keenness.get(it) as number)
          : least([...degrees.keys()], (it) => this.at(it).cost / (degrees.get(it) as number));
      degrees.delete(next);
      for (const it of this.at(next).clashes) if (degrees.has(it)) degrees.set(it, (degrees.get(it) as number) - 1);
      order.push(next);
    }
    return order.reverse();
  }

  /** The free colour that saves most copies, now or when its partners and neighbours have their turn. */
  choose(
    register: Register,
    palette: readonly Register[],
    colours: ReadonlyMap<Register, Register>,
  ): Register | undefined {
    const { clashes, wishes } = this.at(register);
    const taken = new Set([...clashes].map((it) => colours.get(it)));
    const gain = (of: Register, colour: Register): number =>
      [...this.at(of).wishes].reduce((sum, [it, weight]) => sum + (colours.get(it) === colour ? weight : 0), 0);
    const waiting = (all: Iterable<Register>): Register[] => [...all].filter((it) => !colours.has(it));
    const isClosed = (to: Register, colour: Register): boolean =>
      [...this.at(to).clashes].some((it) => colours.get(it) === colour);
    const loss = (colour: Register): number =>
      waiting(clashes).reduce((sum, it) => sum + gain(it, colour) / 4, 0) +
      waiting(wishes.keys()).reduce(
        (sum, it) => sum + (isClosed(it, colour) ? (wishes.get(it) as number) : -gain(it, colour)) / 2,
        0,
      ) -
      gain(register, colour);
    const free = palette.filter((colour) => !taken.has(colour));
    return free.length > 0 ? least(free, loss) : undefined;
  }
}

export function least<Item>(items: readonly Item[], costOf: (item: Item) => number): Item {
  const costs = items.map((item) => costOf(item));
  return items[Math.max(0, costs.indexOf(Math.min(...costs)))] as Item;
}

/** What finds no register is made again at each use if it is fixed. Otherwise it waits in one of `high`, or on the stack. */
export function allocateRegisters(procedure: Procedure, high: readonly Register[]): void {
  const parked = new Set<Register>();
  const firstCarrier = procedure.registers;
  /** It carries a value between where that is parked and one instruction. */
  const isCarrier = (register: Register): boolean => register >= firstCarrier;
  for (;;) {
    const remade = new Map([...soleMakers(procedure)].filter(([it, op]) => isFixed(op) && !isCarrier(it)));
    const graph = new Graph(procedure, remade);
    graph.coalesce(
      (a, b) => isVirtual(a) && !isCarrier(b) && parked.has(a) === parked.has(b) && !remade.has(a) && !remade.has(b),
    );
    const all = [...graph.values.keys()].filter(isVirtual);
    for (const register of all.filter(isCarrier)) graph.at(register).cost = Infinity;
    const colours = new Map([...LOW, ...high].map((it) => [it, it]));
    const order = graph.order(all.filter((it) => !parked.has(it)));
    const spilled = new Set<Register>();
    for (const register of order) {
      const colour = graph.choose(register, LOW, colours);
      const rivals = [register, ...graph.at(register).clashes].filter((it) => order.includes(it));
      if (colour !== undefined) colours.set(register, colour);
      else spilled.add(isCarrier(register) ? least(rivals, (it) => graph.at(it).cost) : register);
    }
    const { find } = graph.unions;
    if (spilled.size > 0) {
      for (const node of procedure.nodes) {
        const joined = node.ops.map((op) => renamed(op, (it) => (spilled.has(find(it)) ? find(it) : it)));
        node.ops = joined.flatMap((op) => spill(op, spilled, parked, remade, procedure));
      }
      for (const register of spilled) parked.add(register);
      continue;
    }
    // Now that every partner has a colour, a second look may save another copy.
    for (const register of [...order, ...order])
      colours.set(register, graph.choose(register, LOW, colours) as Register);
    const waiting = all.filter((it) => parked.has(it)).sort((a, b) => graph.at(b).cost - graph.at(a).cost);
    const places = [...high, ...waiting.map((_, at) => FIRST_SLOT + at)];
    for (const register of waiting) colours.set(register, graph.choose(register, places, colours) as Register);
    for (const node of procedure.nodes) {
      const coloured = node.ops.map((op) => renamed(op, (it) => colours.get(find(it)) ?? it));
      node.ops = coloured.filter(({ name, to, from }) => name !== "mov" || to[0] !== from[0]);
    }
    dropRepeatedCopies(procedure);
    useHighRegisters(procedure);
    return;
  }
}

/** A copy is dropped if its target holds that value already, and takes a low register's in place of a parked one. */
function dropRepeatedCopies(procedure: Procedure): void {
  for (const node of procedure.nodes) {
    const values = new Map<Register, object>(LOW.map((register) => [register, {}]));
    node.ops = node.ops.flatMap((op) => {
      const [[to = 0], [from = 0]] = [op.to, op.from];
      if (op.name !== "mov") {
        for (const register of op.to) values.set(register, {});
        return op;
      }
      const value = values.get(from) ?? {};
      if (values.get(to) === value) return [];
      const source = LOW.find((register) => values.get(register) === value && from >= LOW.length) ?? from;
      values.set(from, value).set(to, value);
      return move(to, source);
    });
  }
}

/** `cmp` and `add` can use a value in a high register as it is. */
function useHighRegisters(procedure: Procedure): void {
  const liveAfter = new Map<Op, ReadonlySet<Register>>();
  walkLive(procedure, (op, live) => liveAfter.set(op, new Set(live)));
  const merge = (first: Op | undefined, second: Op): Op | undefined => {
    const [[to = 0], [from = 0]] = [first?.to ?? [], first?.from ?? []];
    const other = second.from.includes(to) ? second.from.find((it) => it !== to) : undefined;
    if (
      first?.name !== "mov" ||
      (from !== IP && from !== LINK) ||
      other === undefined ||
      liveAfter.get(second)?.has(to)
    )
      return undefined;
    if (second.name === "cmp") return renamed(second, (it) => (it === to ? from : it));
    return second.name === "adds" && second.to[0] === other
      ? { name: "add", to: [other], from: [other, from] }
      : undefined;
  };
  for (const node of procedure.nodes) {
    const done: Op[] = [];
    for (const op of node.ops) {
      const merged = merge(done.at(-1), op);
      if (merged) done.pop();
      done.push(merged ?? op);
    }
    node.ops = done;
  }
}

function spill(
  op: Op,
  spilled: ReadonlySet<Register>,
  parked: ReadonlySet<Register>,
  remade: ReadonlyMap<Register, Op>,
  procedure: Procedure,
): Op[] {
  const [[to = 0], [from = 0]] = [op.to, op.from];
  const isAway = (register: Register): boolean => spilled.has(register) || parked.has(register);
  if (spilled.has(to) && remade.has(to)) return [];
  if (op.name === "mov" && to === from) return [];
  if (op.name === "mov" && !(isAway(to) && isAway(from)))
    return [spilled.has(from) && remade.has(from) ? { ...(remade.get(from) as Op), to: [to] } : op];
  const carriers = new Map<Register, Register>();
  const [before, after]: [Op[], Op[]] = [[], []];
  const reading = (register: Register): Register => {
    if (!spilled.has(register) || carriers.has(register)) return carriers.get(register) ?? register;
    const carrier = procedure.registers++;
    before.push({ ...(remade.get(register) ?? move(carrier, register)), to: [carrier] });
    carriers.set(register, carrier);
    return carrier;
  };
  const setting = (register: Register): Register => {
    if (!spilled.has(register)) return register;
    after.push(move(register, procedure.registers));
    return procedure.registers++;
  };
  const carried = renamed(op, reading, setting);
  return [...before, carried, ...after];
}
