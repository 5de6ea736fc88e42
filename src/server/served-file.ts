import { randomUUID } from "node:crypto";
import { parse } from "node:path";
import { type Firmware, TARGETS } from "../firmware/firmware.ts";
import type { Build } from "../web/protocol.ts";
import { type Builder, type Job, type Outcome, Urgency } from "./builder.ts";
import { type Folder, stampOf } from "./folder.ts";
import { shortName } from "./names.ts";

/** One version of one file, with what has been built from it. An edit makes a new one. */
export class ServedFile {
  readonly file: string;
  readonly name: string;
  readonly revision = randomUUID();
  readonly #folder: Folder;
  readonly #builder: Builder;
  readonly #stamps = new Map<string, string>();
  readonly #jobs = new Map<Firmware, { job: Job; outcome: Promise<Outcome> }>();
  readonly #outcomes = new Map<Firmware, Outcome>();

  constructor(folder: Folder, file: string, builder: Builder) {
    this.file = file;
    this.name = shortName(parse(file).name);
    this.#folder = folder;
    this.#builder = builder;
    this.#stamps.set(file, stampOf(folder, file));
  }

  /** Undefined until the first build ends. */
  get holdsProgram(): boolean | undefined {
    return this.#outcomes.size === 0 ? undefined : [...this.#outcomes.values()].some(({ build }) => build);
  }

  isStale(): boolean {
    return [...this.#stamps].some(([file, stamp]) => stampOf(this.#folder, file) !== stamp);
  }

  /** Undefined while it is not known. */
  fits(target: Firmware): boolean | undefined {
    const outcome = this.#outcomes.get(target);
    return outcome && outcome.build?.program !== undefined;
  }

  async build(target: Firmware, urgency: number = Urgency.Asked): Promise<Build | undefined> {
    const { job, outcome } = this.#jobs.get(target) ?? this.#order(target, urgency);
    job.urgency = Math.min(job.urgency, urgency);
    return (await outcome).build;
  }

  async oldestFit(urgency: number = Urgency.Asked): Promise<Firmware | undefined> {
    for (const target of TARGETS) {
      if ((await this.build(target, urgency))?.program) return target;
    }
    return undefined;
  }

  #order(target: Firmware, urgency: number): { job: Job; outcome: Promise<Outcome> } {
    let resolve: (outcome: Outcome) => void;
    const outcome = new Promise<Outcome>((settle) => {
      resolve = settle;
    });
    const finish = (result: Outcome): void => {
      this.#outcomes.set(target, result);
      // The earliest stamp stays, so that an edit between two builds is noticed.
      for (const [file, stamp] of result.stamps) this.#stamps.set(file, this.#stamps.get(file) ?? stamp);
      resolve(result);
    };
    const job = { order: { folder: this.#folder, file: this.file, target: target.name }, urgency, finish };
    this.#jobs.set(target, { job, outcome });
    this.#builder.add(job);
    return { job, outcome };
  }
}
