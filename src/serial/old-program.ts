// The one place that decides whether what a board holds needs a copy. Nothing is erased until it has returned.
import { type Line, listedLine, type Program, programBytes, toImage } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { changedLines, isWorthPatching } from "./changes.ts";
import { isPartWay, type Journal, withChanges } from "./journal.ts";
import { completeProgram, readLines, readListing, requireReadable, sameLine, sameLines } from "./read-back.ts";
import type { Session, SessionOptions } from "./session.ts";

/** Keeps a program somewhere that outlives the process. It is awaited, and if it fails the program stays on the board. */
export type Backup = (program: Program, firmware: Firmware, slot?: number) => void | Promise<void>;

export interface BackupOptions extends SessionOptions {
  /** Given a program that is about to be erased, from the memory or from a slot. Without it, that program is lost. */
  readonly backup?: Backup;
  /** Without it, the only fragment that is recognised is the start of the program being sent. */
  readonly journal?: Journal;
}

/** What a board holds before `wanted` replaces it. */
export class OldProgram {
  /** Undefined where they were not read, or LIST cannot show them. */
  lines: readonly Line[] | undefined;
  /** Lines that are ours, or in a backup. */
  private readonly safe: Line[];
  /** Whether `lines` were taken on trust from the last flash. */
  private trusted = false;
  private found: Program | undefined;

  constructor(
    private readonly session: Session,
    private readonly wanted: Program,
    private readonly options: BackupOptions,
    /** The parts that the last flash left in the slots. Whichever of them ran last is in memory. */
    private readonly earlier: readonly Program[] = [],
  ) {
    this.safe = [...wanted.lines];
  }

  /** Reads the board and backs it up. `left` is what the last flash of this board left there. */
  async secure(left?: Program): Promise<void> {
    const { session, wanted } = this;
    const empty = session.identity.recognised && session.greeting.freeBytes === session.firmware.limits.programBytes;
    // An expected board has said how full it is only once.
    if (empty && !left) this.lines = [];
    else if (left && (await this.canPatchUnread(left))) [this.lines, this.trusted] = [left.lines, true];
    else if (this.options.backup || left) {
      session.report("reading");
      const first = await session.persist(() => readListing(session, (left ?? wanted).lines));
      const asLeft = left && first.sound && sameLines(first.lines, left.lines);
      this.lines = asLeft ? left.lines : await readLines(session, first);
      if (!asLeft) await this.keep(this.lines);
    }
    this.safe.push(...(this.lines ?? []));
  }

  /** Lines that may turn up in memory, and need no copy. */
  expect(lines: readonly Line[]): void {
    this.safe.push(...lines);
  }

  /** With its data, for when all of it must go for a while. Undefined if it cannot be read. */
  async whole(): Promise<Program | undefined> {
    const { session, lines, wanted } = this;
    // Data behind lines that were to stay has had no backup.
    if (!this.found && lines && sameLines(lines, wanted.lines)) await this.keepWithData(lines);
    return this.found ?? completeProgram(session, lines ?? (await readLines(session)));
  }

  /** Before lines that have turned out wrong are repaired: they may be someone's work, and not damage. */
  async secureSurprise(seen: readonly Line[] | undefined): Promise<void> {
    const { session, trusted } = this;
    const strangers = seen?.filter((line) => !this.safe.some((known) => sameLine(known, line))).length;
    const edited = trusted && strangers !== 0;
    // Damage hits a line here and there. After a break in the talk, another board may be on the wires.
    const swapped = session.hasRecovered && 2 * (strangers ?? 0) > (seen?.length ?? 0);
    if (this.options.backup && (edited || swapped)) {
      const lines = await readLines(session);
      const unpatch = swapped ? [] : changedLines(this.wanted.lines, this.lines ?? []);
      await this.keep(lines && withChanges(lines, unpatch));
      this.safe.push(...(lines ?? []));
    }
    this.trusted = false;
  }

  /** Whether a patch would replace only lines that are as we left them. The rest is then read when verifying. */
  private async canPatchUnread(left: Program): Promise<boolean> {
    const { session, wanted } = this;
    if (left.data.length + wanted.data.length > 0 || !isWorthPatching(left.lines, wanted.lines, session.editor.screen))
      return false;
    if (session.greeting.freeBytes !== session.firmware.limits.programBytes - programBytes(left.lines)) return false;
    const numbers = changedLines(left.lines, wanted.lines).map(({ number }) => number);
    if (numbers.length === 0) return true;
    const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
    const reply = await session.persist(() => session.editor.ask(`LIST${first},${last}`));
    const expected = left.lines.filter(({ number }) => number >= first && number <= last).map(listedLine);
    return reply.join("\n") === expected.join("\n");
  }

  private async keep(lines: readonly Line[] | undefined): Promise<void> {
    const { wanted, options } = this;
    this.found = lines && this.earlier.find((part) => sameLines(part.lines, lines));
    if (this.found || !options.backup || (lines && (lines.length === 0 || isFragment(lines, options)))) return;
    if (lines && sameLines(lines, wanted.lines) && wanted.data.length === 0) return;
    await this.keepWithData(lines);
  }

  private async keepWithData(lines: readonly Line[] | undefined): Promise<void> {
    const { session, wanted, options } = this;
    const found = requireReadable(await completeProgram(session, lines));
    this.found = found;
    if (!isStartOf(found, wanted, session.firmware)) await options.backup?.(found, session.firmware);
  }
}

/** Whether a flash that was cut short left these lines. If so, it says that they get no backup. */
export function isFragment(lines: readonly Line[], { journal, onWarning }: BackupOptions): boolean {
  if (!journal?.read().some((entry) => isPartWay(lines, entry))) return false;
  onWarning?.({ severity: "note", message: serialMessages["fragment-found"]() });
  return true;
}

/** Whether `wanted` only adds to what was found, so that none of it goes. */
function isStartOf(found: Program, wanted: Program, { platform }: Firmware): boolean {
  if (!sameLines(found.lines, wanted.lines.slice(0, found.lines.length))) return false;
  const image = toImage(wanted, platform);
  return toImage(found, platform).every((byte, offset) => byte === 0 || byte === image[offset]);
}
