// Puts the parts of a program in their slots. No slot is written until all that must go have been agreed to and backed up.
import { type Part, SAVED_BYTES, savesItself, spellSlots } from "../basic/parts.ts";
import { dataFits, dataIn, type Program, programBytes, toImage } from "../basic/program.ts";
import { installMessages } from "../diagnostics/catalogue/install.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { callFailure, type Failure, programFailure } from "../diagnostics/diagnostic.ts";
import { toUnicode } from "../firmware/charset.ts";
import { FIRST_EEPROM_SLOT } from "../firmware/memory.ts";
import { isSendable, requireSendable } from "./changes.ts";
import { journalled } from "./journal.ts";
import { type BackupOptions, OldProgram } from "./old-program.ts";
import { sameLines } from "./read-back.ts";
import { hasId, type Session } from "./session.ts";
import { type Contents, EMPTY, SlotVisit } from "./slot-visit.ts";
import { requireSlot, saveSlot, slotTitles, type Titles } from "./slots.ts";
import { type Method, Store } from "./store.ts";

/** A slot that holds something else. Data and machine code have no title. */
export interface Occupied {
  readonly slot: number;
  readonly title?: string;
}

export interface InstallOptions extends BackupOptions {
  /** Replaces what the slots hold without asking. It is still backed up. */
  readonly force?: boolean;
  /** Asked before slots that are in use are replaced. Without it, the answer is no. */
  readonly confirmOverwrite?: (slots: readonly Occupied[]) => boolean | Promise<boolean>;
}

/** Each wears the flash memory, so a slot that does not keep what it is given gets no more. */
const MOST_SAVES = 3;
/** The slots of the smallest EEPROM. In a chip of any size, numbers that share their memory differ by a multiple of it. */
const ALIAS_STEP = 4;

export class Installation {
  method: Method = "type";
  linesSent = 0;
  /** The slots that were not right already. */
  readonly written = new Set<number>();
  readonly first: Part;
  /** The first part goes last, so that it starts only once the others are there. An EEPROM, which may be missing, goes first. */
  private readonly order: readonly Part[];
  private readonly agreed = new Set<number>();
  private titles: Titles = new Map();

  /** `earlier` is what the last flash left in this board, which needs no question and no backup. */
  constructor(
    private readonly session: Session,
    private readonly parts: readonly Part[],
    private readonly earlier: readonly Part[],
    private readonly options: InstallOptions,
  ) {
    const [first, ...others] = parts as [Part, ...Part[]];
    this.first = first;
    this.order = [...others.sort((a, b) => b.slot - a.slot), first];
    session.slotCount = parts.length;
    for (const { slot, program } of parts) {
      requireSlot(session, slot);
      this.asSent(program);
    }
  }

  /** Ends with `finish`, which runs with the first part in memory. */
  async run(finish: () => Promise<void>): Promise<void> {
    const { session, options, first } = this;
    await this.askByTitles();
    const old = this.oldProgram();
    await old.secure();
    const original = options.backup || !options.force ? await old.whole() : undefined;

    const visit = await SlotVisit.begin(session);
    const wrong = await this.survey(visit);
    const occupied = [...wrong].flatMap(([{ slot }, found]) =>
      found === EMPTY || this.isOurs(found) ? [] : [{ slot, found }],
    );
    occupied.sort((a, b) => a.slot - b.slot);
    try {
      await this.ask(occupied.map(({ slot }) => slot));
      for (const { slot, found } of occupied) {
        if (found.lines.length + found.data.length > 0) await options.backup?.(found, session.firmware, slot);
      }
    } catch (refusal) {
      if (original && isSendable(original, session)) await visit.end(original, options.journal);
      throw refusal;
    }

    for (const [part, found] of wrong) {
      if (found !== EMPTY) old.expect(found.lines);
      await this.write(part, visit, old);
      if (found !== EMPTY && this.valueIn(found) !== 0 && savesItself(found) && savesItself(part.program)) {
        options.onWarning?.({ severity: "note", message: installMessages["value-not-kept"](part.slot) });
      }
    }
    // A reset may have struck a sector that slots share, and in a small EEPROM one write changes several slots.
    const suspects = this.order.filter((part) => part !== first && (session.hasRecovered || this.mayAlias(part)));
    if (wrong.size > 0) for (const part of suspects) await this.requireHeld(part, visit);
    let isLoaded = wrong.size === 0 || (wrong.has(first) && suspects.length === 0);
    await session.persist(async () => {
      if (!isLoaded) await this.requireHeld(first, visit);
      // A garbled command may be stored as a line.
      isLoaded = false;
      session.state = "board-complete";
      await finish();
    });
  }

  /** FILES erases nothing, so where it shows another program the question comes before any change. */
  private async askByTitles(): Promise<void> {
    this.titles = await slotTitles(
      this.session,
      this.parts.map(({ slot }) => slot),
    );
    const isStrange = ([slot, title]: readonly [number, string]): boolean =>
      ![...this.parts, ...this.earlier].some(
        (part) => part.slot === slot && part.program.lines[0]?.text.startsWith(title),
      );
    await this.ask([...this.titles].filter(isStrange).map(([slot]) => slot));
  }

  private async ask(slots: readonly number[]): Promise<void> {
    const { force, confirmOverwrite } = this.options;
    const occupied = slots
      .filter((slot) => !this.agreed.has(slot))
      .map((slot): Occupied => ({ slot, title: toUnicode(this.titles.get(slot) ?? "") || undefined }));
    if (occupied.length > 0 && !force && !(await confirmOverwrite?.(occupied))) throw this.refusal(occupied);
    for (const slot of slots) this.agreed.add(slot);
  }

  private refusal(occupied: readonly Occupied[]): Failure {
    const { slot, title } = occupied[0] as Occupied;
    const titles = occupied.flatMap((each) => (each.title ? [`${each.slot} ${each.title}`] : []));
    const slots = spellSlots(occupied.map((each) => each.slot));
    if (this.parts.length > 1) return callFailure(installMessages["slots-occupied"](slots, titles));
    return callFailure(title ? serialMessages["slot-occupied"](slot, title) : serialMessages["slot-holds-data"](slot));
  }

  /** A running program leaves any of its parts in memory, and those need no copy. */
  private oldProgram(): OldProgram {
    const { backup } = this.options;
    const old = new OldProgram(
      this.session,
      this.first.program,
      {
        ...this.options,
        backup: backup && ((found, firmware) => (this.isOurs(found) ? undefined : backup(found, firmware))),
      },
      this.earlier.map(({ program }) => program),
    );
    for (const { program } of this.parts) old.expect(program.lines);
    return old;
  }

  /** What the slots hold that are not right already, in the order of writing. */
  private async survey(visit: SlotVisit): Promise<Map<Part, Contents>> {
    const wrong = new Map<Part, Contents>();
    for (const part of this.order) {
      this.session.slot = part.slot;
      this.session.report("reading");
      const found = await this.read(part, visit, false);
      if (!this.holds(found, part.program)) wrong.set(part, found);
    }
    return wrong;
  }

  private async write(part: Part, visit: SlotVisit, old: OldProgram): Promise<void> {
    const { session } = this;
    const { slot } = part;
    const program = this.asSent(part.program);
    const store = new Store(session, program, old);
    session.slot = slot;
    let isUntouched = true;
    await journalled(this.options.journal, { from: [], to: program.lines }, async () => {
      for (let saves = 1; ; saves++) {
        store.startAfresh();
        const isAccepted = await session.persist(async () => {
          await store.ensure();
          session.state = this.parts.length > 1 ? "slots-uncertain" : "slot-uncertain";
          if (isUntouched && session.hasRecovered) await this.requireSameBoard(slot, store);
          isUntouched = false;
          session.report("saving");
          return saveSlot(session, slot);
        });
        if (isAccepted && this.holds(await this.read(part, visit, true), part.program)) return;
        if (saves === MOST_SAVES) throw this.notKept(slot);
        session.countRetry("the slot differs");
      }
    });
    this.written.add(slot);
    this.method = store.method;
    this.linesSent += store.linesSent;
  }

  /** After a break in the talk another board may be on the wires, whose slots have no backup. */
  private async requireSameBoard(slot: number, store: Store): Promise<void> {
    const { session } = this;
    const { retries } = session;
    const title = (await slotTitles(session, [slot])).get(slot);
    if (title !== this.titles.get(slot)) throw programFailure(serialMessages["connection-lost"]());
    if (session.retries !== retries) await store.ensure();
  }

  private async requireHeld(part: Part, visit: SlotVisit): Promise<void> {
    this.session.slot = part.slot;
    this.session.report("verifying");
    const found = await this.read(part, visit, true);
    if (this.holds(found, part.program)) return;
    const twin =
      this.mayAlias(part) && this.parts.find((other) => found !== EMPTY && sameLines(found.lines, other.program.lines));
    throw twin ? programFailure(installMessages["slots-alias"](part.slot, twin.slot)) : this.notKept(part.slot);
  }

  private notKept(slot: number): Failure {
    return programFailure(installMessages[slot < FIRST_EEPROM_SLOT ? "slot-not-kept" : "eeprom-not-kept"](slot));
  }

  private mayAlias({ slot }: Part): boolean {
    const isTwin = (other: number): boolean =>
      other !== slot && Math.min(slot, other) >= FIRST_EEPROM_SLOT && (slot - other) % ALIAS_STEP === 0;
    return this.parts.some((other) => isTwin(other.slot));
  }

  /** A slot that we wrote is read as far as it matters. Any other is read whole, for its backup. */
  private read({ slot, program }: Part, visit: SlotVisit, isOurs: boolean): Promise<Contents> {
    const skipsSpare = isOurs && this.asSent(program).data.length === 0;
    return visit.read(slot, { lines: program.lines, skipsSpare, isMet: (found) => this.holds(found, program) });
  }

  private isOurs(found: Program): boolean {
    return [...this.parts, ...this.earlier].some(({ program }) => this.holds(found, program));
  }

  /** Whether these are the program's bytes, but for a value that it has saved since. */
  private holds(found: Contents, program: Program): boolean {
    if (found === EMPTY) return program.lines.length + program.data.length === 0;
    if (!this.session.memoryIsMapped) return sameLines(found.lines, program.lines);
    const end = this.keepsValue(program) ? -SAVED_BYTES : undefined;
    return String(this.imageOf(found).subarray(0, end)) === String(this.imageOf(program).subarray(0, end));
  }

  private keepsValue(program: Program): boolean {
    const { firmware, memoryIsMapped } = this.session;
    const hasRoom = programBytes(program.lines) + SAVED_BYTES <= firmware.limits.programBytes;
    return memoryIsMapped && savesItself(program) && hasRoom && this.valueIn(program) === 0;
  }

  private valueIn(program: Program): number {
    if (program.data.length === 0) return 0;
    const [low = 0, high = 0] = this.imageOf(program).subarray(-SAVED_BYTES);
    return low | (high << 8);
  }

  private imageOf(program: Program): Uint8Array {
    return toImage(program, this.session.firmware.platform);
  }

  /** SAVE keeps every byte and LOAD counts the lines afresh, so what the editor cannot take goes as bytes. */
  private asSent(program: Program): Program {
    const { session } = this;
    const { platform } = session.firmware;
    try {
      const sendable = requireSendable(program, session);
      // Named as data, the value's place is cleared and verified.
      const zero = { address: platform.memory.programEnd - SAVED_BYTES, bytes: "\0".repeat(SAVED_BYTES) };
      return this.keepsValue(sendable) ? { ...sendable, data: [...sendable.data, zero] } : sendable;
    } catch (error) {
      const isBytes = hasId(error, "line-not-sendable") || (program.lines.length === 0 && dataFits(program, platform));
      if (!isBytes || !session.memoryIsMapped) throw error;
      return { lines: [], data: dataIn(this.imageOf(program), platform.memory.program) };
    }
  }
}
