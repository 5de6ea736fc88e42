import { type Line, listedLine, type Program, programBytes, toImage } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { toUnicode } from "../firmware/charset.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import { changedLines, requireSendable } from "./changes.ts";
import type { Connection } from "./connection.ts";
import { expectReply } from "./editor.ts";
import type { Identity } from "./identity.ts";
import { completeProgram, readLines, readListing, sameLine, sameLines } from "./read-back.ts";
import { type Session, type SessionOptions, withSession } from "./session.ts";
import { loadSlot, requireSlot, saveSlot, slotTitle } from "./slots.ts";
import { type Method, Store } from "./store.ts";
import { Garbled } from "./wire.ts";

/** Keeps a program that is about to be erased. If it throws, the program stays on the board. */
export type Backup = (program: Program, firmware: Firmware) => void | Promise<void>;

export interface FlashOptions extends SessionOptions {
  /** The program for the firmware that the board reports. If it throws, the board is left as it was. */
  readonly program: (firmware: Firmware) => Program | Promise<Program>;
  /** Given any different program that is found on the board. Without it, that program is lost. */
  readonly backup?: Backup;
  /** "type" keeps to typing, where "auto" takes the fastest route that works. */
  readonly method?: "auto" | "type";
  /** The flash slot to write once the program is verified. */
  readonly save?: number;
  /** Asked before anything is changed, if that slot holds a program. Without it, the answer is no. */
  readonly confirmOverwrite?: (slot: number, title: string) => boolean | Promise<boolean>;
  readonly run?: boolean;
  /** The last flash of this board, so that only what has changed since is sent. */
  readonly previous?: FlashResult;
}

export interface FlashResult {
  /** The board's firmware, or what an unrecognised board was taken for. */
  readonly firmware: Firmware;
  readonly identity: Identity;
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
  return withSession(connection, options, options.previous?.identity, async (session) => {
    const { firmware, identity } = session;
    const target = options.target ?? firmware;
    if (!releasesFrom(target).includes(firmware)) {
      options.onWarning?.({
        severity: "warning",
        message: serialMessages["target-is-newer"](target.name, firmware.name),
      });
    }
    const program = requireSendable(await options.program(target), session);
    const { save } = options;
    if (save !== undefined) await claimSlot(session, save, options);

    const store = new Store(session, program, options.method === "type");
    await secureOldProgram(session, store, program, options);
    let saved = false;
    // Any garbled command may have been stored as a line, so every retry starts by checking the program.
    await session.persist(async () => {
      await store.ensure();
      if (save !== undefined && !saved) await saveAndCheck(session, store, program, save);
      saved = true;
      await finish(session, options.run ?? false);
    });
    return {
      firmware,
      identity,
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

async function claimSlot(session: Session, slot: number, { confirmOverwrite }: FlashOptions): Promise<void> {
  requireSlot(session, slot);
  const title = await slotTitle(session, slot);
  if (title === undefined || (await confirmOverwrite?.(slot, toUnicode(title)))) return;
  throw callFailure(serialMessages["slot-occupied"](slot, toUnicode(title)));
}

/** Hands whatever is about to be lost to the backup, and tells the store which lines are there already. */
async function secureOldProgram(
  session: Session,
  store: Store,
  program: Program,
  options: FlashOptions,
): Promise<void> {
  const { backup, previous } = options;
  const ours = [...program.lines, ...(previous?.program.lines ?? [])];
  const keep = async (lines: readonly Line[] | undefined): Promise<void> => {
    if (!backup || lines?.length === 0) return;
    const unchanged = lines !== undefined && sameLines(lines, program.lines);
    if (unchanged && program.data.length === 0) return;
    const found = await completeProgram(session, lines);
    if (!unchanged || String(toImage(found)) !== String(toImage(program))) await backup(found, session.firmware);
  };

  const expected = previous !== undefined && session.identity === previous.identity;
  if (expected && (await isAsLeft(session, previous.program.lines, program.lines))) {
    store.assume(previous.program.lines, async () => {
      const lines = await readLines(session);
      if (!lines?.every((line) => ours.some((known) => sameLine(known, line)))) await keep(lines);
    });
    return;
  }
  const empty =
    !expected && session.identity.recognised && session.greeting.freeBytes === session.firmware.limits.programBytes;
  if (empty || !backup) return;
  session.report("reading");
  const lines = await readLines(session, await session.persist(() => readListing(session, program.lines)));
  await keep(lines);
  if (lines) store.assume(lines);
}

/** Looks only at the size and at the lines to be replaced. The verification sees the rest before it is touched. */
async function isAsLeft(session: Session, left: readonly Line[], wanted: readonly Line[]): Promise<boolean> {
  if (session.greeting.freeBytes !== session.firmware.limits.programBytes - programBytes(left)) return false;
  const numbers = changedLines(left, wanted).map(({ number }) => number);
  if (numbers.length === 0) return true;
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  const reply = await session.persist(() => session.editor.ask(`LIST${first},${last}`));
  const expected = left.filter(({ number }) => number >= first && number <= last).map(listedLine);
  return reply.join("\n") === expected.join("\n");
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
