// Only LOAD shows what a slot holds, and LOAD erases the program in memory. So that is put back afterwards.
import { fromSlot, type Line, type Program, programBytes, toImage } from "../basic/program.ts";
import { BULK_PACES, type BulkPace, keepLoader } from "./bulk-route.ts";
import { numbersIn } from "./editor.ts";
import type { Journal } from "./journal.ts";
import { readListing, readMemory } from "./read-back.ts";
import type { Session } from "./session.ts";
import { putBack } from "./set-aside.ts";
import { loadSlot, requireLoaded } from "./slots.ts";

/** A slot that was never written, or was saved after NEW. */
export const EMPTY = "empty";
/** Where the board's memory cannot be read, a slot that loads and shows no lines has neither lines nor data. */
export type Contents = Program | typeof EMPTY;

export interface Expectation {
  readonly lines: readonly Line[];
  /** Whether the lines alone will do. */
  readonly skipsSpare?: boolean;
  /** Noise cannot make a slot look right, so such a reading needs no second one. */
  isMet(found: Program): boolean;
}

function isBlank(bytes: readonly number[]): boolean {
  return [0, 0xff].some((blank) => bytes.every((byte) => byte === blank));
}

export class SlotVisit {
  private constructor(
    private readonly session: Session,
    /** What a bare SAVE would have written. */
    private readonly lastSlot: number,
  ) {}

  /** The program in memory must have its backup by now. */
  static async begin(session: Session): Promise<SlotVisit> {
    const [lastSlot = 0] = await session.readTwice(async () => numbersIn(await session.editor.ask("?FILE()"), 1));
    session.report("reading");
    session.state = "board-incomplete";
    await session.persist(async () => {
      if (session.takesBulk && session.retries === 0) await keepLoader(session.editor, BULK_PACES[0] as BulkPace);
    });
    return new SlotVisit(session, lastSlot);
  }

  /** Every byte of a slot, which is left in memory. Each reading loads it anew, since a reset empties the memory. */
  async read(slot: number, expected?: Expectation): Promise<Contents> {
    const { session } = this;
    const { platform, limits } = session.firmware;
    let likely = expected?.lines ?? [];
    /** Nor can noise make memory look blank, so that is read once. */
    let blank: readonly number[] = [];

    const readOnce = async (): Promise<Contents | undefined> => {
      const loaded = await loadSlot(session, slot);
      if (loaded === "nothing") return undefined;
      // LIST would stray through bytes that are not lines.
      const lists = loaded === "lines" || !session.memoryIsMapped;
      const listing = lists ? await readListing(session, likely, slot) : void (await requireLoaded(session, slot));
      likely = listing?.lines ?? [];
      const bare = { lines: listing?.sound ? listing.lines : [], data: [] };
      if (!session.memoryIsMapped || (expected?.skipsSpare && expected.isMet(bare))) return bare;
      const offset = programBytes(bare.lines);
      const spare = blank.length === limits.programBytes - offset ? blank : await readMemory(session, offset);
      blank = isBlank(spare) ? spare : [];
      if (blank.length === limits.programBytes) return EMPTY;
      const image = toImage(bare, platform);
      image.set(spare, offset);
      return fromSlot(image, platform);
    };

    const first = await session.persist(readOnce);
    if (first === EMPTY || (first && expected?.isMet(first))) return first;
    return (await session.readTwice(readOnce, first)) ?? EMPTY;
  }

  /** `original` must be sendable. */
  async end(original: Program, journal: Journal | undefined): Promise<void> {
    const { session, lastSlot } = this;
    session.slot = undefined;
    // Otherwise the owner's next bare SAVE would overwrite a slot that was read.
    await session.persist(async () => {
      if ((await loadSlot(session, lastSlot)) !== "nothing") await requireLoaded(session, lastSlot);
    });
    await putBack(session, original, journal);
  }
}
