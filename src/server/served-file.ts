import { randomUUID } from "node:crypto";
import { parse } from "node:path";
import { attempt } from "../assist/failures.ts";
import { type Diagnostic, Failure } from "../diagnostics/diagnostic.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf, TARGETS } from "../firmware/firmware.ts";
import { decodeText } from "../listing/encoding.ts";
import { type Helps, helpFileOf, readHelp } from "../listing/help.ts";
import { shippedBuild } from "../source/bundled.ts";
import { isTypeScript } from "../source/source.ts";
import type { Build } from "../web/protocol.ts";
import type { WorkFile } from "../web/work.ts";
import { type Builder, type Job, type Outcome, Urgency } from "./builder.ts";
import { type Folder, readServed, stampOf } from "./folder.ts";
import { shortName } from "./names.ts";

interface Pending {
  readonly job: Job;
  readonly ended: Promise<void>;
  end(): void;
}

/** One version of one file and its help, with what has been built from it. An edit makes a new one. */
export class ServedFile {
  readonly file: string;
  readonly name: string;
  readonly revision = randomUUID();
  readonly help: Helps | undefined;
  /** Why its help could not be read. */
  readonly helpWarnings: readonly Diagnostic[] = [];
  /** What to take it for until the first build ends. */
  readonly seemsProgram: boolean;
  readonly #folder: Folder;
  readonly #builder: Builder;
  readonly #stamps = new Map<string, string>();
  readonly #pending = new Map<Firmware, Pending>();
  readonly #outcomes = new Map<Firmware, Outcome>();
  #retired: { readonly successor: ServedFile | undefined } | undefined;

  constructor(folder: Folder, file: string, builder: Builder, seemsProgram: boolean) {
    this.file = file;
    this.name = shortName(parse(file).name);
    this.seemsProgram = seemsProgram;
    this.#folder = folder;
    this.#builder = builder;
    const helpFile = helpFileOf(file);
    for (const path of [file, helpFile]) this.#stamps.set(path, stampOf(folder, path));
    try {
      const bytes = readServed(folder, helpFile);
      this.help = bytes && readHelp(bytes, helpFile);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.helpWarnings = error.diagnostics.map((diagnostic) => ({ ...diagnostic, severity: "warning" }));
    }
  }

  /** Undefined until the first build ends. */
  get holdsProgram(): boolean | undefined {
    return this.#outcomes.size === 0 ? undefined : [...this.#outcomes.values()].some(({ build }) => build);
  }

  get isDoubtful(): boolean {
    return this.#outcomes.size > 0 && [...this.#outcomes.values()].every(({ isDoubtful }) => isDoubtful);
  }

  /** The TypeScript that its builds have read, itself first. A listing has a source only if no firmware takes it. */
  async sources(): Promise<WorkFile[]> {
    if (!isTypeScript(this.file)) {
      const lines = (await this.oldestFit()) ? [] : (this.#outcomes.get(firmwareOf(DEFAULT_TARGET))?.lines ?? []);
      return lines.length > 0 ? [{ name: "main.bas", text: `${lines.join("\n")}\n` }] : [];
    }
    const read = (name: string): WorkFile[] => {
      const bytes = readServed(this.#folder, name);
      return bytes ? [{ name, text: decodeText(bytes, name) }] : [];
    };
    // The build reports an import that may not be served.
    return [...this.#stamps.keys()].filter(isTypeScript).flatMap((name) =>
      attempt(
        () => read(name),
        () => [],
      ),
    );
  }

  isStale(): boolean {
    return [...this.#stamps].some(([file, stamp]) => stampOf(this.#folder, file) !== stamp);
  }

  /** Stops its builds. Whoever waits for one gets the successor's instead. */
  retire(successor: ServedFile | undefined): void {
    this.#retired = { successor };
    for (const { job, end } of this.#pending.values()) {
      this.#builder.cancel(job);
      end();
    }
  }

  /** Undefined while it is not known. */
  fits(target: Firmware): boolean | undefined {
    const outcome = this.#outcomes.get(target);
    return outcome && outcome.build?.program !== undefined;
  }

  slotsFor(target: Firmware): number[] | undefined {
    return this.#outcomes.get(target)?.build?.parts?.map(({ slot }) => slot);
  }

  async build(target: Firmware, urgency: number = Urgency.Asked): Promise<Build | undefined> {
    if (!this.#retired && !this.#outcomes.has(target)) await this.#order(target, urgency);
    const outcome = this.#outcomes.get(target);
    return outcome ? outcome.build : this.#retired?.successor?.build(target, urgency);
  }

  async oldestFit(urgency: number = Urgency.Asked): Promise<Firmware | undefined> {
    for (const target of TARGETS) {
      if ((await this.build(target, urgency))?.program) return target;
    }
    return undefined;
  }

  async #order(target: Firmware, urgency: number): Promise<void> {
    const { program, parts = [] } = (this.#folder.only && shippedBuild(this.name, target)) ?? {};
    if (program)
      return void this.#outcomes.set(target, {
        build: { program, ...(parts.length > 0 && { parts }), diagnostics: [] },
      });
    const { job, ended } = this.#pending.get(target) ?? this.#newJob(target, urgency);
    job.urgency = Math.min(job.urgency, urgency);
    this.#builder.add(job);
    await ended;
  }

  #newJob(target: Firmware, urgency: number): Pending {
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    const job: Job = {
      order: { folder: this.#folder, file: this.file, target: target.name },
      urgency,
      // The earliest stamp stays, so that an edit between two builds is noticed.
      reads: (file, stamp) => this.#stamps.set(file, this.#stamps.get(file) ?? stamp),
      finish: (outcome) => {
        this.#outcomes.set(target, outcome);
        this.#pending.delete(target);
        end();
      },
    };
    const pending = { job, ended, end };
    this.#pending.set(target, pending);
    return pending;
  }
}
