/** Decides which subroutines are far, and in which part each statement outside the near ones stands. */
import { type FlowNode, isTerminal } from "../layout/flow.ts";
import { type Links, linksFor, withCallers } from "./far-calls.ts";
import { canOpen } from "./open-loops.ts";
import type { Need, SplitOptions } from "./options.ts";
import { type Item, type Problem, partition, type Solution, type Tie } from "./partition.ts";
import type { Loop, Routine, Shape } from "./shape.ts";

export interface Plan {
  readonly count: number;
  /** For the statements of the main program and of the far routines. RETURN and END are copied where they are reached. */
  readonly partOf: ReadonlyMap<FlowNode, number>;
  readonly far: ReadonlySet<Routine>;
  readonly opened: ReadonlySet<Loop>;
  readonly links: Links;
  /** By estimate. */
  readonly fits: boolean;
}

export interface Estimates {
  bytesOf(node: FlowNode): number;
  /** What is left for statements and their needs. */
  capacityOf(part: number): number;
}

/** What each kind of cut adds, in bytes. */
const BYTES = { jump: 11, farCall: 5, farReturn: 8, returnToEither: 6, openedLoop: 10 };
/** Bytes worth spending to be rid of a crossing that is taken once. From an EEPROM it is some ten statements' time. */
const CROSSING_STAKE = { own: 1, eeprom: 4 };
/** Bytes worth spending to leave one more slot to the user. */
const SLOT_STAKE = 100;
const UNCUTTABLE = 1e7;
/** Statements in a row are moved as one, up to this share of a part. */
const GRAIN = 1 / 24;
/** In each round, so many of the routines that take most room are tried as far. */
const CANDIDATES = 5;
const TURNS = { quick: [0], thorough: [0, 0.25, 0.5, 0.75] };

interface Posed {
  readonly problem: Problem;
  readonly itemOf: ReadonlyMap<FlowNode, number>;
  readonly needs: ReadonlyMap<Need, number>;
}

interface Attempt {
  readonly plan: Plan;
  readonly cost: number;
  /** The near routines, with the bytes that their copies take. */
  readonly copies: ReadonlyMap<Routine, number>;
}

export function choosePlan(shape: Shape, estimates: Estimates, options: SplitOptions): Plan {
  const planner = new Planner(shape, estimates, options);
  const { routines } = shape;
  const total = planner.bytesWith(shape.main);
  let count = 2;
  for (let room = estimates.capacityOf(0); count < options.slots.length; count++) {
    room += estimates.capacityOf(count - 1);
    if (room >= total) break;
  }
  const tooLarge = routines.slice(1).filter((routine) => planner.bytesWith(routine) > estimates.capacityOf(1));
  let best = planner.bestIn(count, tooLarge);
  // One more part may spare a hot loop its cut.
  while (++count <= options.slots.length && (!best.plan.fits || best.cost > total + 3 * SLOT_STAKE * (count - 1))) {
    const wider = planner.bestIn(count, best.plan.fits ? tooLarge : [...best.plan.far]);
    if (wider.cost >= best.cost) break;
    best = wider;
  }
  return best.plan;
}

class Planner {
  readonly #shape: Shape;
  readonly #estimates: Estimates;
  readonly #options: SplitOptions;
  /** What a near routine costs each part that calls it: itself, those that it calls, and what they all need. */
  readonly #needs = new Map<Routine, Set<Need>>();
  readonly #own = new Map<Routine, Need>();

  constructor(shape: Shape, estimates: Estimates, options: SplitOptions) {
    this.#shape = shape;
    this.#estimates = estimates;
    this.#options = options;
    for (const routine of shape.routines)
      this.#own.set(routine, { bytes: routine.nodes.reduce((sum, node) => sum + estimates.bytesOf(node), 0) });
    const needsOf = (routine: Routine): Need[] => [
      this.#own.get(routine) as Need,
      ...routine.nodes.flatMap((node) => options.cargo?.needsOf(node) ?? []),
    ];
    const direct = new Map(shape.routines.map((routine) => [routine, needsOf(routine)]));
    for (const routine of shape.routines)
      this.#needs.set(routine, new Set([routine, ...routine.reach].flatMap((each) => direct.get(each) ?? [])));
  }

  bytesWith(routine: Routine): number {
    return [...(this.#needs.get(routine) ?? [])].reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Makes one routine after another far, for as long as that pays. */
  bestIn(count: number, first: readonly Routine[]): Attempt {
    let best = this.#attempt(count, first, TURNS.quick) ?? (this.#attempt(count, [], TURNS.quick) as Attempt);
    for (let before: Attempt | undefined; before !== best; ) {
      before = best;
      const { far, fits } = best.plan;
      const wasted = ([routine, bytes]: [Routine, number]): number => bytes - (fits ? this.bytesWith(routine) : 0);
      const largest = [...best.copies].filter((each) => wasted(each) > BYTES.farReturn + 2 * BYTES.jump);
      for (const [routine] of largest.sort((a, b) => wasted(b) - wasted(a)).slice(0, CANDIDATES)) {
        const attempt = this.#attempt(count, [...far, routine], TURNS.quick);
        if (attempt && attempt.cost < best.cost) best = attempt;
      }
    }
    return this.#attempt(count, [...best.plan.far], TURNS.thorough) as Attempt;
  }

  /** Undefined if these routines cannot be far. */
  #attempt(count: number, chosen: readonly Routine[], turns: readonly number[]): Attempt | undefined {
    const { main, calleeOf } = this.#shape;
    const far = withCallers(this.#shape, chosen);
    const top = [main, ...far];
    const loops = top.flatMap((routine) => routine.loops);
    const callsFar = ({ nodes }: Loop): boolean => [...nodes].some((it) => it.kind === "call" && far.has(calleeOf(it)));
    const links = linksFor(far, this.#options.spares);
    if (!links || loops.some((loop) => callsFar(loop) && !canOpen(loop))) return undefined;

    const { problem, itemOf, needs } = this.#problem(count, top, far);
    const solution = partition(problem, turns);
    const used = [...new Set(solution.bins)].sort((a, b) => a - b);
    const partOf = new Map([...itemOf].map(([node, item]) => [node, used.indexOf(solution.bins[item] as number)]));
    const isSpread = ({ nodes }: Loop): boolean => new Set([...nodes].map((node) => partOf.get(node))).size > 1;
    const opened = new Set(loops.filter((loop) => callsFar(loop) || isSpread(loop)));
    const fits = solution.fits && [...opened].every(canOpen);
    return {
      plan: { count: used.length, partOf, far, opened, links, fits },
      cost: solution.cost + SLOT_STAKE * used.length,
      copies: this.#copies(problem, solution, needs),
    };
  }

  #copies({ items }: Problem, { bins }: Solution, needs: ReadonlyMap<Need, number>): Map<Routine, number> {
    return new Map(
      [...this.#own].map(([routine, own]) => {
        const holders = new Set(bins.filter((_, item) => items[item]?.needs.includes(needs.get(own) ?? -1)));
        return [routine, holders.size * this.bytesWith(routine)];
      }),
    );
  }

  #problem(count: number, top: readonly Routine[], far: ReadonlySet<Routine>): Posed {
    const { calleeOf } = this.#shape;
    const { bytesOf, capacityOf } = this.#estimates;
    const isFar = (node: FlowNode): boolean => node.kind === "call" && far.has(calleeOf(node));
    const needsOf = (node: FlowNode): Iterable<Need> =>
      node.kind !== "call"
        ? (this.#options.cargo?.needsOf(node) ?? [])
        : (!isFar(node) && this.#needs.get(calleeOf(node))) || [];

    const ways = top.flatMap(({ ways, heat }) => ways.map((way) => ({ ...way, heat: way.heat * heat })));
    const arrivals = new Map<FlowNode, number>();
    for (const { to } of ways) arrivals.set(to, (arrivals.get(to) ?? 0) + 1);
    const runs: FlowNode[][] = [];
    for (const node of top.flatMap(({ nodes }) => nodes)) {
      const run = runs.at(-1) ?? [];
      const last = run.at(-1);
      const follows = last?.kind === "step" && last.next === node && arrivals.get(node) === 1;
      const isSmall = [...run, node].reduce((sum, each) => sum + bytesOf(each), 0) <= GRAIN * capacityOf(1);
      if (isTerminal(node)) continue;
      if (follows && isSmall) run.push(node);
      else runs.push([node]);
    }
    const itemOf = new Map(runs.flatMap((run, item) => run.map((node) => [node, item] as const)));
    const needs = new Map<Need, number>();
    const items = runs.map((run, item): Item => {
      const own = [...new Set(run.flatMap((node) => [...needsOf(node)]))];
      for (const need of own) if (!needs.has(need)) needs.set(need, needs.size);
      return {
        bytes: run.reduce((sum, node) => sum + bytesOf(node) + (isFar(node) ? BYTES.farCall : 0), 0),
        needs: own.map((need) => needs.get(need) as number),
        isInFirst: item === 0 || own.some(({ isInFirst }) => isInFirst),
      };
    });

    const ties: Tie[] = [];
    const tie = (nodes: Iterable<FlowNode>, bytes: number, stake: number): void => {
      const tied = [...new Set([...nodes].flatMap((node) => itemOf.get(node) ?? []))];
      if (tied.length > 1) ties.push({ items: tied, bytes, stake });
    };
    const { slots, target } = this.#options;
    const stake =
      CROSSING_STAKE[slots.slice(0, count).every((slot) => slot < target.limits.flashSlots) ? "own" : "eeprom"];
    for (const { from, to, heat } of ways) {
      if (from.kind !== "call" || !isFar(from)) tie([from, to], BYTES.jump, stake * heat);
      else {
        tie([from, from.callee], BYTES.farCall, stake * heat);
        tie([from.callee, to], 0, stake * heat);
      }
    }
    for (const routine of top) {
      for (const loop of routine.loops) tie(loop.nodes, BYTES.openedLoop, canOpen(loop) ? 0 : UNCUTTABLE);
      const returnsTo = ways.flatMap(({ from, to }) =>
        from.kind === "call" && calleeOf(from) === routine ? [to] : [],
      );
      tie(returnsTo, BYTES.returnToEither, 0);
    }
    const capacities = Array.from({ length: count }, (_, part) => capacityOf(part));
    const problem: Problem = { items, needBytes: [...needs.keys()].map(({ bytes }) => bytes), ties, capacities };
    return { problem, itemOf, needs };
  }
}
