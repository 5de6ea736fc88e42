import { Queue } from "./devices/queue.ts";
import { type Chassis, Machine, type Task, type Wait } from "./machine.ts";
import { alreadyStarted, startUp } from "./session.ts";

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
  private readonly chassis: Chassis;

  constructor(chassis: Chassis) {
    this.chassis = chassis;
    this.machine = new Machine(chassis);
    this.task = alreadyStarted(this.machine);
    this.wait = this.task.next().value as Wait;
  }

  restart(): void {
    const { chassis } = this;
    chassis.clock.setVideo(true);
    chassis.clock.restartTicks();
    chassis.pins.restore();
    this.machine = new Machine(chassis);
    this.task = startUp(this.machine);
    this.wait = this.task.next().value as Wait;
  }

  /** Bytes arrive in the order in which they are given. */
  receive(byte: number, at: number): void {
    this.arrivals.push({ byte, at });
    this.deliver();
  }

  /** Runs until the time or the chassis's statement limit, or until nothing is left to wake the board. */
  run(endTime: number): void {
    const { chassis } = this;
    const { clock } = chassis;
    for (;;) {
      const nextArrival = this.deliver();
      if (this.wait === "restart") this.restart();
      const wakeTime = this.wakeTime();
      if (wakeTime > clock.now) {
        const nextEvent = Math.min(wakeTime, nextArrival);
        if (nextEvent === Infinity) return;
        clock.now = Math.max(clock.now, Math.min(nextEvent, endTime));
        if (nextEvent > endTime) return;
      } else if (this.wait === "limit" && (clock.now >= endTime || chassis.statements >= chassis.statementLimit)) {
        return;
      } else {
        chassis.deadline = Math.min(endTime, nextArrival);
        this.wait = this.task.next().value as Wait;
      }
    }
  }

  /** Gives the time of the next byte still to come. */
  private deliver(): number {
    const now = this.chassis.clock.settle();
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
    if (wait === "button") return this.chassis.pins.button ? 0 : Infinity;
    return 0;
  }
}
