import { reliesOnMap } from "../analysis/addresses.ts";
import { type Program, programBytes } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { callFailure, programFailure } from "../diagnostics/diagnostic.ts";
import { toUnicode } from "../firmware/charset.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import { isSendable, requireSendable } from "./changes.ts";
import type { Connection } from "./connection.ts";
import { expectReply } from "./editor.ts";
import { journalled } from "./journal.ts";
import { type BackupOptions, OldProgram } from "./old-program.ts";
import type { KnownBoard } from "./prompt.ts";
import { readListing } from "./read-back.ts";
import { type Session, withSession } from "./session.ts";
import { SlotVisit } from "./slot-visit.ts";
import { loadSlot, requireSlot, saveSlot, slotTitle } from "./slots.ts";
import { type Method, Store } from "./store.ts";
import { Garbled } from "./wire.ts";

export interface FlashOptions extends BackupOptions {
  /** The program for the firmware that the board reports. If it throws, the board is left as it was. */
  readonly program: (firmware: Firmware) => Program | Promise<Program>;
  /** Whether it is a listing, whose addresses are its author's choice and not worked out from our idea of the board. */
  readonly isListing?: boolean;
  /** The flash slot to write once the program is verified. */
  readonly save?: number;
  /** Replaces whatever that slot holds, without looking. */
  readonly force?: boolean;
  /** Asked if that slot is in use. Data and machine code have no title. Without it, the answer is no. */
  readonly confirmOverwrite?: (slot: number, title: string | undefined) => boolean | Promise<boolean>;
  readonly run?: boolean;
  /** The last flash of this board, so that only what has changed since is sent. */
  readonly previous?: FlashResult;
}

export interface FlashResult extends KnownBoard {
  /** The board's firmware, or what an unrecognised board was taken for. */
  readonly firmware: Firmware;
  readonly program: Program;
  readonly programBytes: number;
  /** There is no other outcome but a Failure. */
  readonly verified: true;
  readonly method: Method;
  /** By the connection's clock, from the first byte to the last reply. */
  readonly seconds: number;
  readonly linesSent: number;
  readonly retries: number;
}

/** Puts a program on a board in any state, and reads it back. Throws a Failure unless the board holds exactly that. */
export function flash(connection: Connection, options: FlashOptions): Promise<FlashResult> {
  return withSession(connection, options, options.previous, async (session) => {
    const { firmware, identity } = session;
    const target = options.target ?? firmware;
    const isOtherKind = target.platform.memory !== firmware.platform.memory;
    if (!releasesFrom(target).includes(firmware)) {
      const message = serialMessages[isOtherKind ? "target-is-other-board" : "target-is-newer"](
        target.name,
        firmware.name,
      );
      options.onWarning?.({ severity: "warning", message });
    }
    const program = requireSendable(await options.program(target), session);
    if ((isOtherKind || !session.memoryIsMapped) && !options.isListing && reliesOnMap(program, target)) {
      throw programFailure(serialMessages["build-needs-map"](target.name));
    }
    const { save } = options;
    const looksEmpty = save !== undefined && !(await claimSlot(session, save, options));

    const old = new OldProgram(session, program, options);
    await old.secure(options.previous?.identity === identity && !looksEmpty ? options.previous.program : undefined);
    const store = new Store(session, program, options.method === "type", old);
    if (looksEmpty) {
      await claimUntitledSlot(session, save, old, options);
      store.startAfresh();
    }
    let saved = false;
    await journalled(options.journal, { from: old.lines ?? [], to: program.lines }, () =>
      // Any garbled command may have been stored as a line, so every retry starts by checking the program.
      session.persist(async () => {
        await store.ensure();
        if (save !== undefined && !saved) await saveAndCheck(session, store, program, save);
        saved = true;
        await finish(session, options.run ?? false);
      }),
    );
    return {
      firmware,
      identity,
      smallScreen: session.editor.smallScreen,
      program,
      programBytes: programBytes(program.lines),
      verified: true,
      method: store.method,
      seconds: session.editor.wire.now() / 1000,
      linesSent: store.linesSent,
      retries: session.retries,
    };
  });
}

/** Asks before anything is changed. False if FILES shows nothing to ask about. */
async function claimSlot(session: Session, slot: number, { force, confirmOverwrite }: FlashOptions): Promise<boolean> {
  requireSlot(session, slot);
  if (force) return true;
  const title = await slotTitle(session, slot);
  if (title === undefined) return false;
  if (await confirmOverwrite?.(slot, toUnicode(title))) return true;
  throw callFailure(serialMessages["slot-occupied"](slot, toUnicode(title)));
}

/** Loads the slot to see whether it holds data or machine code. A refusal puts the old program back. */
async function claimUntitledSlot(
  session: Session,
  slot: number,
  old: OldProgram,
  options: FlashOptions,
): Promise<void> {
  const original = await old.whole();
  const visit = await SlotVisit.begin(session, slot);
  if ((await visit.isEmpty()) || (await options.confirmOverwrite?.(slot, undefined))) return;
  if (original && isSendable(original, session)) await visit.end(original, options.journal);
  throw callFailure(serialMessages["slot-holds-data"](slot));
}

async function saveAndCheck(session: Session, store: Store, program: Program, slot: number): Promise<void> {
  session.report("saving");
  session.state = "slot-uncertain";
  await saveSlot(session, slot);
  await loadSlot(session, slot);
  if (!(await store.matches(await readListing(session, program.lines)))) throw new Garbled("the slot differs");
  session.state = "board-complete";
}

/** Ends on a reply, which shows that the last command was taken as one and that the board has not been reset. */
async function finish({ editor }: Session, run: boolean): Promise<void> {
  if (!run) return editor.run("CLS");
  editor.screenIsDirty = true;
  await editor.start("?:RUN");
  expectReply([await editor.nextLine()], [""]);
}
