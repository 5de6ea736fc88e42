import { controlOf, endsRun } from "../basic/dictionary.ts";
import { constantOf } from "./constant.ts";
import { branchesOf, type Flow, type Step } from "./flow.ts";
import { variableSetBy } from "./paths.ts";

/** What the GOSUB and FOR stacks can do at a step, over every path that treats each IF as free to go both ways. */
export interface StackFault {
  readonly kind: "unmatched" | "overflow" | "leak" | "recursion";
  readonly step: Step;
  /** RUN leads here whatever the IFs decide, or the step fails on every path that reaches it. */
  readonly certain: boolean;
}

export interface StackUse {
  /** With recursion, the depth when no subroutine calls itself. */
  readonly gosubDepth: number;
  readonly forDepth: number;
  readonly recurses: boolean;
  /** False when a computed jump, a mistake or the sheer number of paths hid some of them. */
  readonly complete: boolean;
  readonly faults: readonly StackFault[];
  /** For each NEXT, the FORs that it may close. */
  readonly closes: ReadonlyMap<Step, ReadonlySet<Step>>;
  /** The LRUNs that may throw away what a RETURN, or a NEXT, would need. */
  readonly dropped: Readonly<Record<"RETURN" | "NEXT", ReadonlySet<Step>>>;
}

/** The open FORs, innermost last. A FOR that is entered twice stands once, and `leaked` says so. */
interface Loops {
  readonly open: readonly Step[];
  readonly leaked: boolean;
  readonly key: string;
}

/** One run of a subroutine, or of the main program. Callers that arrive alike share it, which keeps paths few. */
interface Activation {
  readonly entry?: Step;
  readonly depth: number;
  readonly caller?: Activation;
  readonly seen: Set<string>;
  readonly exits: Map<string, Loops>;
  readonly waiting: ((loops: Loops) => void)[];
}

interface State {
  readonly step: Step;
  readonly activation: Activation;
  readonly loops: Loops;
  /** No IF could have led elsewhere. */
  readonly sure: boolean;
}

const MAX_STATES = 20_000;

const loopsOf = (open: readonly Step[], leaked: boolean): Loops => ({
  open,
  leaked,
  key: `${open.map(({ id }) => id)}${leaked ? "+" : ""}`,
});

/** Both stacks are empty at each of `starts`. `areAll` is false if the program may also be entered elsewhere. */
export function analyseStacks(flow: Flow, starts = flow.steps.slice(0, 1), areAll = true): StackUse {
  return new Explorer(flow, areAll).explore(starts);
}

class Explorer {
  readonly #flow: Flow;
  readonly #queue: State[] = [];
  readonly #activations = new Map<string, Activation>();
  readonly #main: Activation = { depth: 0, seen: new Set(), exits: new Map(), waiting: [] };
  readonly #faults = new Map<string, StackFault>();
  /** The steps that work on some path. */
  readonly #sound = new Set<Step>();
  readonly #closes = new Map<Step, Set<Step>>();
  readonly #callsFromMain = new Set<Step>();
  readonly #recursions: { state: State; callee: Activation }[] = [];
  readonly #dropped = { RETURN: new Set<Step>(), NEXT: new Set<Step>() };
  #gosubDepth = 0;
  #forDepth = 0;
  #complete: boolean;

  constructor(flow: Flow, complete: boolean) {
    this.#flow = flow;
    this.#complete = complete;
  }

  explore(starts: readonly Step[]): StackUse {
    for (const start of starts) this.#go(start, { activation: this.#main, loops: loopsOf([], false), sure: true });
    for (const state of this.#queue) this.#visit(state);
    // Recursion that can return is the author's business. The kind that cannot is a GOSUB used as a GOTO.
    for (const { state, callee } of this.#recursions) {
      const neverReturns = callee.exits.size === 0 && this.#complete;
      if (neverReturns || this.#callsFromMain.has(state.step)) this.#fault("recursion", state);
    }
    const complete = this.#complete;
    const faults = [...this.#faults.values()].map((fault) => {
      const always =
        complete && !this.#sound.has(fault.step) && (fault.kind === "unmatched" || fault.kind === "overflow");
      return { ...fault, certain: fault.certain || always };
    });
    const recurses = this.#recursions.length > 0;
    return {
      gosubDepth: this.#gosubDepth,
      forDepth: this.#forDepth,
      recurses,
      complete,
      faults,
      closes: this.#closes,
      dropped: this.#dropped,
    };
  }

  #go(step: Step | undefined, { activation, loops, sure }: Omit<State, "step">): void {
    if (!step) return;
    const key = `${step.id}${sure ? "!" : "?"}${loops.key}`;
    if (activation.seen.has(key)) return;
    activation.seen.add(key);
    if (this.#queue.length < MAX_STATES) this.#queue.push({ step, activation, loops, sure });
    else this.#complete = false;
  }

  #fault(kind: StackFault["kind"], { step, sure }: State): void {
    const key = `${kind}${step.id}`;
    if (sure || !this.#faults.has(key)) this.#faults.set(key, { kind, step, certain: sure });
  }

  #visit(state: State): void {
    const { step } = state;
    const { statement, word, jump } = step;
    if (word === "LRUN" && state.activation !== this.#main) this.#dropped.RETURN.add(step);
    if (word === "LRUN" && state.loops.open.length > 0) this.#dropped.NEXT.add(step);
    if (statement.kind === "if") this.#branch(state);
    else if (statement.kind === "for") this.#enterLoop(state);
    else if (word === "NEXT") this.#closeLoop(state);
    else if (word === "RETURN") this.#return(state);
    else if (statement.kind === "unreadable" || (jump && jump.kind !== "known")) {
      this.#complete = false;
      // What a faulty statement was to do to the stacks is anyone's guess, so its path ends.
      if (word === "GOSUB") this.#go(step.next, { ...state, sure: false });
    } else if (jump?.kind === "known") {
      if (word === "GOSUB") this.#call(state, jump.to);
      else if (word !== "RUN") this.#go(jump.to, state);
    } else if (!endsRun(word, this.#flow.firmware)) this.#go(step.next, state);
  }

  /** An IF that governs no turn in the flow leaves what follows its line as sure as it was. */
  #branch(state: State): void {
    const { step } = state;
    const branches = branchesOf(step);
    for (const branch of branches) this.#go(branch, { ...state, sure: state.sure && branches.length === 1 });
    if (!state.sure || branches.length === 1) return;
    const { steps, firmware } = this.#flow;
    let id = step.id + 1;
    for (let governed = steps[id]; governed?.line === step.line; governed = steps[++id]) {
      const control = controlOf(governed.word, firmware);
      if ((control && control !== "calls") || governed.statement.kind === "for") return;
    }
    this.#go(steps[id], state);
  }

  #enterLoop(state: State): void {
    const { step, loops } = state;
    const again = loops.open.includes(step);
    const open = [...loops.open.filter((other) => other !== step), step];
    if (again) this.#fault("leak", state);
    this.#forDepth = Math.max(this.#forDepth, open.length);
    if (open.length > this.#flow.firmware.limits.forDepth) {
      if (open.length === this.#flow.firmware.limits.forDepth + 1) this.#fault("overflow", state);
    } else this.#sound.add(step);
    this.#go(step.next, { ...state, loops: loopsOf(open, loops.leaked || again) });
  }

  #closeLoop(state: State): void {
    const { step, loops } = state;
    const loop = loops.open.at(-1);
    if (!loop && !loops.leaked) {
      this.#fault("unmatched", state);
      return;
    }
    this.#sound.add(step);
    if (loop) this.#closes.set(step, (this.#closes.get(step) ?? new Set<Step>()).add(loop));
    this.#go(loop?.next, { ...state, sure: false });
    const sure = state.sure && loop !== undefined && this.#runsOut(loop, step);
    this.#go(step.next, { ...state, sure, loops: loopsOf(loops.open.slice(0, -1), loops.leaked) });
  }

  /** `STEP 0`, or setting the counter in the body, is a way to loop for ever. */
  #runsOut(start: Step, next: Step): boolean {
    const [{ id, statement: loop }, counter] = [start, variableSetBy(start)];
    if (loop.kind !== "for" || (loop.step && !constantOf(loop.step))) return false;
    return !this.#flow.steps.slice(id + 1, next.id).some((step) => counter && variableSetBy(step) === counter);
  }

  #call(state: State, entry: Step | undefined): void {
    const { step, activation, loops, sure } = state;
    if (activation === this.#main) this.#callsFromMain.add(step);
    let callee: Activation | undefined = activation;
    while (callee && (callee === this.#main || callee.entry !== entry)) callee = callee.caller;
    if (callee) {
      this.#recursions.push({ state, callee });
      this.#await(callee, () => this.#go(step.next, { ...state, sure: false }));
      return;
    }

    const depth = activation.depth + 1;
    const limit = this.#flow.firmware.limits.gosubDepth;
    this.#gosubDepth = Math.max(this.#gosubDepth, depth);
    if (depth === limit + 1) this.#fault("overflow", state);
    if (depth <= limit) this.#sound.add(step);
    const key = `${entry?.id} ${depth} ${sure} ${loops.key}`;
    callee = this.#activations.get(key) ?? {
      entry,
      depth,
      caller: activation,
      seen: new Set(),
      exits: new Map(),
      waiting: [],
    };
    this.#activations.set(key, callee);
    this.#go(entry, { ...state, activation: callee });
    this.#await(callee, (after) =>
      this.#go(step.next, { activation, loops: after, sure: sure && after.key === loops.key }),
    );
  }

  #await(callee: Activation, resume: (loops: Loops) => void): void {
    callee.waiting.push(resume);
    for (const loops of callee.exits.values()) resume(loops);
  }

  #return(state: State): void {
    const { step, activation, loops } = state;
    if (activation === this.#main) {
      this.#fault("unmatched", state);
      return;
    }
    this.#sound.add(step);
    if (activation.exits.has(loops.key)) return;
    activation.exits.set(loops.key, loops);
    for (const resume of activation.waiting) resume(loops);
  }
}
