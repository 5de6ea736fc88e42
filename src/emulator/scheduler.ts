import { Queue } from "./devices/queue.ts";
import { Machine, type PersistentState, type Task, type Wait } from "./machine.ts";
import { alreadyStarted, edit, startUp } from "./main-loop.ts";

interface Arrival {
  readonly byte: number;
  readonly at: number;
}

/** Runs the firmware a stretch at a time, passing modelled time while it waits and delivering bytes as they fall due. */
export class Scheduler {
  machine: Machine;
  private task: Task;
  private wait: Wait;
  private readonly arrivals = new Queue<Arrival>();
  private readonly persistent: PersistentState;

  constructor(persistent: PersistentState) {
    this.persistent = persistent;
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
    this.deliver();
  }

  /** Runs until the time or the statement limit, or until nothing is left to wake the board. */
  run(endTime: number): void {
    const { persistent } = this;
    const { clock } = persistent;
    for (;;) {
      const nextArrival = this.deliver();
      if (this.wait === "restart") this.restart();
      const wakeTime = this.wakeTime();
      if (wakeTime > clock.now) {
        const nextEvent = Math.min(wakeTime, nextArrival);
        if (nextEvent === Infinity) return;
        clock.now = Math.max(clock.now, Math.min(nextEvent, endTime));
        if (nextEvent > endTime) return;
      } else if (
        this.wait === "limit" &&
        (clock.now >= endTime || persistent.statements >= persistent.statementLimit)
      ) {
        return;
      } else {
        persistent.deadline = Math.min(endTime, nextArrival);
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

  /** Gives the time of the next byte still to come. */
  private deliver(): number {
    const now = this.persistent.clock.settle();
    for (let next = this.arrivals.first; next; next = this.arrivals.first) {
      if (next.at > now) return next.at;
      this.machine.uart.receive(next.byte);
      this.arrivals.shift();
    }
    return Infinity;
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
