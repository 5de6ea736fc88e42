/** Charges modelled time to the statement that took it. It measures the real build, and costs the board nothing. */
import type { Place } from "../diagnostics/diagnostic.ts";
import type { Board } from "../emulator/board.ts";
import type { ProgramPlace } from "../emulator/halt.ts";
import type { Machine } from "../emulator/machine.ts";

/** Who pays for a statement. For a listing, `name` is the BASIC line. */
export interface Payer {
  readonly name: string;
  /** Tells apart functions of one name. */
  readonly declared?: Place;
  readonly place?: Place;
}

/** "caller" is for a statement that several places share, which is charged to the one that led to it. */
export type Attribute = (statement: ProgramPlace) => Payer | "caller";

export type Cost = Payer & { seconds: number };

export interface Profile {
  /** Costliest first. */
  readonly functions: readonly Cost[];
  readonly lines: readonly Cost[];
  /** For a frame, a key or the button, while the program ran. No function is charged for it. */
  readonly waitingSeconds: number;
}

const keyOf = (place?: Place): string => `${place?.file}:${place?.line}`;

function totals(costs: readonly Cost[], key: (cost: Cost) => string): Cost[] {
  const sums = new Map<string, Cost>();
  for (const cost of costs)
    sums.set(key(cost), { ...cost, seconds: cost.seconds + (sums.get(key(cost))?.seconds ?? 0) });
  return [...sums.values()].filter(({ seconds }) => seconds > 0).sort((a, b) => b.seconds - a.seconds);
}

export class Profiler {
  /** By slot and address. */
  readonly #costs = new Map<number, Cost | "caller">();
  /** Who paid last at each depth of GOSUB. */
  readonly #payers: (Cost | undefined)[] = [];
  #depth = 0;
  #waited = 0;
  #busyAt = 0;
  #idleAt = 0;

  constructor(
    private readonly board: Board,
    private readonly attribute: Attribute,
  ) {
    board.watchStatements((machine) => this.#begin(machine));
  }

  /** Pays for all since the last statement began. */
  #settle(isOver = false): void {
    const { seconds, idleSeconds } = this.board;
    const payer = this.#payers[this.#depth];
    if (payer) payer.seconds += seconds - idleSeconds - this.#busyAt;
    if (payer && !isOver) this.#waited += idleSeconds - this.#idleAt;
    this.#busyAt = seconds - idleSeconds;
    this.#idleAt = idleSeconds;
  }

  #begin({ program, statementStart, loadedSlot: slot, returns }: Machine): void {
    const isDirect = !program.contains(statementStart);
    this.#settle(isDirect);
    const key = ((slot ?? -1) << 16) | statementStart;
    const place = isDirect || this.#costs.has(key) ? undefined : program.placeOf(statementStart);
    const found = place && this.attribute({ ...place, slot });
    if (found) this.#costs.set(key, found === "caller" ? found : { ...found, seconds: 0 });
    const cost = this.#costs.get(key);
    const latest = this.#payers[Math.min(this.#depth, returns.length)];
    this.#depth = returns.length;
    this.#payers[this.#depth] = cost === "caller" ? latest : cost;
  }

  get profile(): Profile {
    this.#settle(this.board.state === "ready");
    const costs = [...this.#costs.values()].filter((cost) => cost !== "caller");
    return {
      functions: totals(costs, ({ name, declared }) => `${name} ${keyOf(declared)}`),
      lines: totals(costs, ({ name, place }) => `${name} ${keyOf(place)}`),
      waitingSeconds: this.#waited,
    };
  }
}
