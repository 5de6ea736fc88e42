import { Queue } from "./devices/queue.ts";
import { Machine, type PersistentState, type Task, type Wait } from "./machine.ts";
import { alreadyStarted, edit, startUp } from "./main-loop.ts";

interface Arrival {
  readonly byte: number;
  readonly at: number;
}

interface Change {
  readonly make: () => void;
  readonly at: number;
}

/** Runs the firmware a stretch at a time, passing modelled time while it waits and delivering bytes as they fall due. */
export class Scheduler {
  machine: Machine;
  private task: Task;
  private wait: Wait;
  private readonly arrivals = new Queue<Arrival>();
  /** To inputs, latest first. */
  private readonly changes: Change[] = [];

  constructor(private readonly persistent: PersistentState) {
    this.machine = new Machine(persistent);
    this.task = alreadyStarted(this.machine);
    this.wait = this.task.next().value as Wait;
  }

  restart(): void {
    const { persistent } = this;
    persistent.clock.setVideo(true);
    persistent.clock.restartTicks();
    persistent.pins.restore();
    this.machine = new Machine(persistent);
    this.task = startUp(this.machine);
    this.wait = this.task.next().value as Wait;
  }

  /** Bytes arrive in the order in which they are given. */
  receive(byte: number, at: number): void {
    this.arrivals.push({ byte, at });
    this.hurry();
  }

  /** Changes for the same time are made in the order in which they are given. */
  change(make: () => void, at: number): void {
    this.changes.splice(this.changes.findLastIndex((later) => later.at > at) + 1, 0, { make, at });
    this.hurry();
  }

  /** A device may call while the interpreter runs, which must then hand over in time. */
  private hurry(): void {
    this.persistent.deadline = Math.min(this.persistent.deadline, this.deliver());
  }

  /** Runs until the time or the statement limit, or until nothing is left to wake the board. */
  run(endTime: number): void {
    const { persistent } = this;
    const { clock } = persistent;
    while (!persistent.isHeld) {
      const nextDue = this.deliver();
      if (this.wait === "restart") this.restart();
      const wakeTime = this.wakeTime();
      if (wakeTime > clock.now) {
        const nextEvent = Math.min(wakeTime, nextDue);
        // No change to an input ends a wait for a key.
        const awaitsKeyInVain = this.wait === "key" && this.arrivals.first === undefined;
        if (nextEvent === Infinity || awaitsKeyInVain) return;
        clock.waitUntil(Math.min(nextEvent, endTime));
        if (nextEvent > endTime) return;
      } else if (
        this.wait === "limit" &&
        (clock.now >= endTime || persistent.statements >= persistent.statementLimit)
      ) {
        return;
      } else {
        persistent.deadline = Math.min(endTime, nextDue);
        this.resume();
      }
    }
  }

  /** An error from a caller's callback ends the firmware's task, so the board is put back at its prompt. */
  private resume(): void {
    try {
      this.wait = this.task.next().value as Wait;
    } catch (error) {
      this.task = edit(this.machine);
      this.wait = this.task.next().value as Wait;
      throw error;
    }
  }

  /** Gives the time of the next byte or change still to come. */
  deliver(): number {
    const { changes } = this;
    const now = this.persistent.clock.settle();
    while ((changes.at(-1)?.at ?? Infinity) <= now) changes.pop()?.make();
    const nextChange = changes.at(-1)?.at ?? Infinity;
    for (let next = this.arrivals.first; next; next = this.arrivals.first) {
      if (next.at > now) return Math.min(next.at, nextChange);
      this.machine.uart.receive(next.byte);
      this.arrivals.shift();
    }
    return nextChange;
  }

  private wakeTime(): number {
    const { wait } = this;
    const { keyboard } = this.machine;
    if (typeof wait === "object") return wait.breakable && keyboard.escaped ? 0 : wait.until;
    if (wait === "key") return keyboard.hasKey || keyboard.escaped ? 0 : Infinity;
    if (wait === "button") return this.persistent.pins.button ? 0 : Infinity;
    return 0;
  }
}
