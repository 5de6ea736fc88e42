import { type DataRun, type Line, type Program, programBytes } from "../basic/program.ts";
import type { BoardText } from "../firmware/charset.ts";
import { amend, planAmendments } from "./amend.ts";
import { BULK_PACES, type BulkPace, deliverInBulk, keepLoader } from "./bulk-route.ts";
import { changedData, clearSpare, isWorthPatching, keyCount, typedAfresh, typedChanges, typedData } from "./changes.ts";
import type { OldProgram } from "./old-program.ts";
import {
  type Listing,
  listCommand,
  NO_LIST_COMMAND,
  parseListing,
  readListing,
  readMemory,
  sameLines,
} from "./read-back.ts";
import type { Session } from "./session.ts";
import { type Delivery, deliverByTyping } from "./typed-route.ts";

export type Method = "bulk" | "type";

/** Below this many keys, typing the loader takes longer than it saves. */
const BULK_BREAK_EVEN = 75;

/** Bytes that are not lines, as a slot may hold. */
function isRaw({ lines, data }: Program): boolean {
  return lines.length === 0 && data.length > 0;
}

/** Makes the board hold one program, and proves it by reading back. */
export class Store {
  /** The route that the last lines of any size took. */
  method: Method = "type";
  linesSent = 0;
  private readonly bulkPaces: BulkPace[];
  /** What the board is believed to hold. Undefined calls for NEW; "unread" for a look. */
  private held: readonly Line[] | "unread" | undefined;
  /** What the last reading found wrong behind the right lines. */
  private wrongData: readonly DataRun[] | undefined;

  constructor(
    private readonly session: Session,
    private readonly program: Program,
    private readonly old?: OldProgram,
  ) {
    this.held = old?.lines;
    this.bulkPaces = session.takesBulk ? [...BULK_PACES] : [];
  }

  /** After something else has replaced the board's lines. */
  startAfresh(): void {
    this.held = undefined;
  }

  /** Returns once a reading has shown the exact program. After a garbled exchange it may be called again. */
  async ensure(): Promise<void> {
    const { session } = this;
    for (;;) {
      if (this.held === "unread") {
        const seen = await this.look();
        await this.old?.secureSurprise(seen);
        this.held = seen;
      }
      const held = this.held;
      this.held = "unread";
      if (session.state.startsWith("board-")) session.state = "board-incomplete";
      if (await this.matches(await this.send(held))) break;
      session.countRetry("the board holds something else");
    }
    if (session.state === "board-incomplete") session.state = "board-complete";
  }

  /** Whether this listing, and the spare area if the program has data, are exactly the program. */
  private async matches({ lines, sound }: Listing): Promise<boolean> {
    const { session, program } = this;
    if (!sound || !sameLines(lines, program.lines)) return false;
    if (program.data.length === 0) return true;
    this.wrongData = changedData(await readMemory(session, programBytes(lines)), program, session.firmware);
    return this.wrongData.length === 0;
  }

  /** A listing that does not add up may have been damaged on its way, so it gets a second chance. */
  private async look(): Promise<readonly Line[] | undefined> {
    const first = await readListing(this.session, this.program.lines);
    if (first.sound) return first.lines;
    const second = await readListing(this.session, this.program.lines);
    return second.sound ? second.lines : undefined;
  }

  private async send(held: readonly Line[] | undefined): Promise<Listing> {
    const { session, program } = this;
    const amended = held !== undefined && (await this.amendInPlace(held));
    const afresh = !amended && !(held && isWorthPatching(held, program.lines, session.editor.screen));
    const patch = held && !amended ? typedChanges(held, program.lines) : [];
    const lines = afresh ? typedAfresh(program.lines, session) : patch;
    const repairs = afresh || lines.length > 0 ? undefined : this.wrongData;
    this.wrongData = undefined;
    const commands = afresh || repairs || program.data.length === 0 ? [] : clearSpare(program, session.firmware);
    const data = repairs ?? program.data;

    let done = 0;
    const onSent = (size: number, total: number): void => {
      done += size;
      session.report("sending", done, total);
      if (done === total) session.report("verifying");
    };
    const typed = keyCount([...lines, ...commands, ...typedData(data, session.editor)]);
    session.report(typed > 0 ? "sending" : "verifying", 0, typed);
    this.linesSent += afresh ? program.lines.length : lines.length;
    const question = isRaw(program) ? NO_LIST_COMMAND : listCommand(program.lines, session.editor.screen);
    return parseListing(session, await this.deliver({ afresh, lines, commands, data, question, onSent }, typed));
  }

  /** Only at the first try, and only where typing is slow and there is no other way. */
  private async amendInPlace(held: readonly Line[]): Promise<boolean> {
    const { editor, retries } = this.session;
    const suits = !editor.smallScreen && editor.firmware.has("screenCodes") && editor.firmware.has("editorPaced");
    const plan =
      suits &&
      retries === 0 &&
      this.bulkPaces.length === 0 &&
      planAmendments(held, this.program.lines, editor.screen.columns);
    if (!plan) return false;
    for (const amendment of plan) await amend(editor, amendment);
    this.linesSent += plan.length;
    return true;
  }

  private async deliver(delivery: Delivery, keys: number): Promise<BoardText[]> {
    const { editor } = this.session;
    const worthIt =
      !editor.smallScreen && (editor.keepsLoader || keys + keyCount([delivery.question]) > BULK_BREAK_EVEN);
    // Each try uses up a pace, so a route that does not work on this board gives way to typing.
    const pace = worthIt ? this.bulkPaces.shift() : undefined;
    if (worthIt) this.method = pace === undefined ? "type" : "bulk";
    if (pace === undefined) {
      editor.dropLoader();
      return deliverByTyping(this.session, delivery);
    }
    // Reading the data back takes a long command.
    if (this.program.data.length > 0) await keepLoader(editor, pace);
    return deliverInBulk(this.session, delivery, pace);
  }
}
