import { parse } from "node:path";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/message.ts";
import { DEFAULT_TARGET, type Firmware, firmwareOf, MAIN_TARGETS, TARGETS } from "../firmware/firmware.ts";
import { isTypeScript } from "../source/source.ts";
import type { Summary } from "../web/protocol.ts";
import { Builder, Urgency } from "./builder.ts";
import { type Folder, isNamedAsProgram, listFiles } from "./folder.ts";
import { foldName } from "./names.ts";
import { within } from "./patience.ts";
import { ServedFile } from "./served-file.ts";

export interface LibraryEvents {
  /** A program is new or has changed, and is ready to serve. */
  built(summary: Summary): void;
  skipped(file: string): void;
  problem(diagnostics: readonly Diagnostic[]): void;
}

/** Edits are found by looking, not by a watcher: that works on every drive, and a request never overtakes an event. */
const IDLE_SCAN_MS = 500;
/** Every request looks first, until looking has taken more than its share of the last while. */
const SCAN_SHARE = 1 / 50;
const SCAN_WINDOW_MS = 2000;
/** The list waits this long for a new listing to be read, and never for a compile. */
const LIST_PATIENCE_MS = 40;

export function clashOf(name: string, files: readonly ServedFile[]): Diagnostic {
  return { severity: "error", message: serverMessages["name-clash"](name, files.map(({ file }) => file).join(", ")) };
}

function titleOf({ help }: ServedFile): Text | undefined {
  const [en, ja] = [help?.en.title ?? help?.ja.title, help?.ja.title ?? help?.en.title];
  return en && ja ? { en, ja } : undefined;
}

/** What is compiled for one firmware runs on the later ones. A listing may use a word that they dropped. */
function neededTargets({ file }: ServedFile, oldest: Firmware): readonly Firmware[] {
  return isTypeScript(file) ? [oldest] : TARGETS;
}

function summarise(name: string, rivals: readonly ServedFile[]): Summary {
  const [served] = rivals as [ServedFile];
  const unfit = TARGETS.filter((target) => served.fits(target) === false);
  const first = TARGETS.find((target) => !unfit.includes(target));
  const common = {
    name,
    files: rivals.map(({ file }) => file),
    unfit: unfit.map((target) => target.name),
    revision: served.revision,
    title: titleOf(served),
  };
  if (rivals.length > 1) return { ...common, state: "clash" };
  if (!first) return { ...common, state: "broken" };
  const isKnown = neededTargets(served, first).every((target) => served.fits(target) !== undefined);
  return isKnown
    ? { ...common, state: "ready", oldest: first.name, slots: served.slotsFor(first) }
    : { ...common, state: "building" };
}

/** The programs of a folder by name, kept current and built ahead of need. */
export class Library {
  readonly #folder: Folder;
  readonly #events: LibraryEvents;
  // Two queues, so that a listing never waits for a compile.
  readonly #compiles = new Builder();
  readonly #listings = new Builder();
  readonly #preparing = new Map<ServedFile, Promise<void>>();
  readonly #timer: NodeJS.Timeout;
  #files = new Map<string, ServedFile>();
  #byName = new Map<string, ServedFile[]>();
  #nextScan = Number.NEGATIVE_INFINITY;

  constructor(folder: Folder, events: LibraryEvents) {
    this.#folder = folder;
    this.#events = events;
    this.#refresh();
    this.#timer = setInterval(() => this.#refresh(), IDLE_SCAN_MS);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all([this.#compiles.close(), this.#listings.close()]);
  }

  /** The same object for as long as no file changes, under which to keep what was worked out from them. */
  get edition(): object {
    this.#refresh();
    return this.#files;
  }

  /** The programs that answer to a folded name. More than one is a clash. */
  async find(name: string): Promise<ServedFile[]> {
    this.#refresh();
    const rivals = this.#byName.get(name) ?? [];
    for (const served of rivals) if (served.holdsProgram === undefined) await served.oldestFit();
    return this.#programsNamed(name);
  }

  /** Waits for the builds that the menu needs, but no longer than this. */
  async settle(waitMs: number): Promise<void> {
    await within(waitMs, Promise.all(this.#preparing.values()));
  }

  /** Every program, by name, built or not. */
  async summaries(): Promise<Summary[]> {
    this.#refresh();
    const reading = [...this.#preparing].filter(([{ file }]) => !isTypeScript(file)).map(([, work]) => work);
    if (reading.length > 0) await within(LIST_PATIENCE_MS, Promise.all(reading));
    const names = new Set(
      [...this.#files.values()].filter((served) => this.#isProgram(served)).map(({ name }) => name),
    );
    return [...names]
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
      .map((name) => summarise(name, this.#programsNamed(name)));
  }

  /** Notes on a program, under its name, do not keep it from being served. */
  #programsNamed(name: string): ServedFile[] {
    const programs = (this.#byName.get(name) ?? []).filter((served) => this.#isProgram(served));
    const sure = programs.filter(({ isDoubtful }) => !isDoubtful);
    return sure.length > 0 ? sure : programs;
  }

  #isProgram(served: ServedFile): boolean {
    return served.holdsProgram ?? served.seemsProgram;
  }

  #refresh(): void {
    const start = performance.now();
    if (start < this.#nextScan) return;
    const known = this.#files;
    const listed = listFiles(this.#folder);
    const fresh = new Set(listed.filter((file) => known.get(file)?.isStale() ?? true));
    const end = performance.now();
    const paidUntil = Math.max(this.#nextScan, end - SCAN_WINDOW_MS) + (end - start) / SCAN_SHARE;
    this.#nextScan = Math.min(paidUntil, end + IDLE_SCAN_MS);
    if (fresh.size === 0 && listed.length === known.size) return;

    this.#files = new Map();
    this.#byName = new Map();
    for (const file of listed.sort()) {
      const served = fresh.has(file) ? this.#admit(file, known.get(file)) : (known.get(file) as ServedFile);
      this.#files.set(file, served);
      for (const name of new Set([served.name, foldName(parse(file).name)])) {
        this.#byName.set(name, [...(this.#byName.get(name) ?? []), served]);
      }
    }
    for (const [file, served] of known) if (this.#files.get(file) !== served) served.retire(this.#files.get(file));
  }

  #admit(file: string, before: ServedFile | undefined): ServedFile {
    // A text file that held a program keeps its card while it is read again.
    const seemsProgram = isNamedAsProgram(file) || (before !== undefined && this.#isProgram(before));
    const served = new ServedFile(
      this.#folder,
      file,
      isTypeScript(file) ? this.#compiles : this.#listings,
      seemsProgram,
    );
    const preparing = this.#prepare(served).then(() => {
      this.#preparing.delete(served);
      // The page opens on this one. Other compiles wait until they are asked for.
      if (this.#isProgram(served)) void served.build(firmwareOf(DEFAULT_TARGET), Urgency.Spare);
    });
    this.#preparing.set(served, preparing);
    return served;
  }

  async #prepare(served: ServedFile): Promise<void> {
    const oldest = await served.oldestFit(Urgency.Menu);
    if (oldest) await Promise.all(neededTargets(served, oldest).map((target) => served.build(target, Urgency.Menu)));
    if (this.#files.get(served.file) !== served) return;
    if (!served.holdsProgram) return this.#events.skipped(served.file);
    if (served.helpWarnings.length > 0) this.#events.problem(served.helpWarnings);
    const rivals = this.#programsNamed(served.name).filter(({ holdsProgram }) => holdsProgram);
    if (rivals.length > 1 && rivals.includes(served)) {
      const isLast = rivals.every((rival) => rival === served || !this.#preparing.has(rival));
      if (isLast) this.#events.problem([clashOf(served.name, rivals)]);
    } else {
      // A program that only IchigoCake can hold is most often one that was meant for 1 KB and has outgrown it.
      if (!oldest || !MAIN_TARGETS.includes(oldest))
        this.#events.problem((await served.build(firmwareOf(DEFAULT_TARGET)))?.diagnostics ?? []);
      if (oldest) this.#events.built(summarise(served.name, [served]));
    }
  }
}
