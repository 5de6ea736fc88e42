/**
 * Machine code may run for ever, or WAIT, in the middle of an expression, and an expression cannot hand control to the
 * host. So the statement is abandoned, the call runs on by itself, and the statement is then read again along the trail
 * of values that it left. Nothing before the call happens twice.
 */
import type { Machine, Task, Wait } from "../machine.ts";

/** Thrown by a USR that has to wait. */
class Suspension {
  constructor(
    readonly wait: Wait,
    readonly rest: Task<number>,
  ) {}
}

/** For a task inside an expression. Most end without waiting. */
export function resultOf(task: Task<number>): number {
  const step = task.next();
  if (step.done) return step.value;
  throw new Suspension(step.value, task);
}

export class Trail {
  /** While a statement is read again: gives the call's result once it is reached. */
  arrive: (() => number) | undefined;
  /** By the address after an operand's first token: its latest value, and where it ends, or 0 if it has not. */
  readonly values: Int16Array;
  readonly ends: Int16Array;

  constructor(addresses: number) {
    this.values = new Int16Array(addresses);
    this.ends = new Int16Array(addresses);
  }
}

/** Finishes a suspended call, and then what `readAgain` began. Anything else that was thrown goes on its way. */
export function* resumeAfter(machine: Machine, thrown: unknown, readAgain: () => unknown): Task {
  if (!(thrown instanceof Suspension)) throw thrown;
  const { trail, memory, clock } = machine;
  yield thrown.wait;
  const result = yield* thrown.rest;
  const bytes = memory.bytes.slice();
  const { work } = clock;
  trail.arrive = () => {
    trail.arrive = undefined;
    // Undoes the earlier items of a POKE or a LET, written a second time.
    memory.bytes.set(bytes);
    memory.textChanged = true;
    clock.work = work;
    return result;
  };
  try {
    yield* (readAgain() as Task | undefined) ?? [];
  } catch (again) {
    yield* resumeAfter(machine, again, readAgain);
  } finally {
    trail.arrive = undefined;
  }
}
