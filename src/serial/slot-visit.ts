// Only LOAD shows what a slot holds, and LOAD erases the program in memory. So that is put back afterwards.
import { dataIn, type Program } from "../basic/program.ts";
import { numbersIn } from "./editor.ts";
import type { Journal } from "./journal.ts";
import { completeProgram, readLines, readMemory } from "./read-back.ts";
import type { Session } from "./session.ts";
import { putBack } from "./set-aside.ts";
import { loadSlot } from "./slots.ts";

/** Flash memory that was never written, or that was saved after NEW. */
function isBlank(bytes: readonly number[]): boolean {
  return [0, 0xff].some((blank) => bytes.every((byte) => byte === blank));
}

export class SlotVisit {
  private constructor(
    private readonly session: Session,
    private readonly slot: number,
    /** What a bare SAVE would have written. */
    private readonly lastSlot: number,
  ) {}

  /** The program in memory must have its backup by now. */
  static async begin(session: Session, slot: number): Promise<SlotVisit> {
    const [lastSlot = 0] = await session.readTwice(async () => numbersIn(await session.editor.ask("?FILE()"), 1));
    session.report("reading");
    session.state = "board-incomplete";
    return new SlotVisit(session, slot, lastSlot);
  }

  /** Where the memory cannot be read, only a slot that does not load counts as empty. */
  isEmpty(): Promise<boolean> {
    const { session, slot } = this;
    return session.persist(
      async () => !(await loadSlot(session, slot)) || (session.memoryIsMapped && isBlank(await readMemory(session, 0))),
    );
  }

  /** What is not lines comes as data alone. Undefined if the slot is empty, as far as can be seen. */
  async read(): Promise<Program | undefined> {
    const { session, slot } = this;
    for (;;) {
      if (!(await session.persist(() => loadSlot(session, slot)))) return undefined;
      const { retries } = session;
      const lines = await readLines(session);
      const program = (lines?.length ? await completeProgram(session, lines) : undefined) ?? (await this.readData());
      // A mishap may have been a reset, which empties the memory, so the slot is then loaded again.
      if (session.retries === retries) return program;
    }
  }

  /** `original` must be sendable. */
  async end(original: Program, journal: Journal | undefined): Promise<void> {
    const { session, lastSlot } = this;
    // Otherwise the owner's next bare SAVE would overwrite the slot that was read.
    if (lastSlot !== this.slot) await session.persist(() => loadSlot(session, lastSlot));
    await putBack(session, original, journal);
  }

  private async readData(): Promise<Program | undefined> {
    const { session } = this;
    if (!session.memoryIsMapped) return undefined;
    const bytes = await session.readTwice(() => readMemory(session, 0));
    if (isBlank(bytes)) return undefined;
    return { lines: [], data: dataIn(Uint8Array.from(bytes), session.firmware.platform.memory.program) };
  }
}
