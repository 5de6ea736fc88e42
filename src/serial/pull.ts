import type { Program } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { requireSendable } from "./changes.ts";
import type { Connection } from "./connection.ts";
import { numbersIn } from "./editor.ts";
import { journalled } from "./journal.ts";
import { type BackupOptions, isFragment } from "./old-program.ts";
import { readProgram } from "./read-back.ts";
import { type Session, withSession } from "./session.ts";
import { loadSlot, requireSlot, slotTitle } from "./slots.ts";
import { Store } from "./store.ts";

interface PullOptions extends BackupOptions {
  /** Reads this flash slot instead of the program in memory. */
  readonly slot?: number;
}

interface PullResult {
  readonly firmware: Firmware;
  readonly program: Program;
}

/** Reads a board's program, or a slot, and leaves the program in memory as it was. */
export function pull(connection: Connection, options: PullOptions = {}): Promise<PullResult> {
  return withSession(connection, options, undefined, async (session) => {
    const { slot } = options;
    const program = slot === undefined ? await readProgram(session) : await readSlot(session, slot, options);
    await session.persist(() => session.editor.run("CLS"));
    return { firmware: session.firmware, program };
  });
}

/** Only LOAD reaches a slot, so the program in memory is read first and sent back afterwards. */
async function readSlot(session: Session, slot: number, options: BackupOptions): Promise<Program> {
  requireSlot(session, slot);
  if ((await slotTitle(session, slot)) === undefined) throw programFailure(serialMessages["slot-empty"](slot));
  const original = requireSendable(await readProgram(session), session);
  const [lastSlot = 0] = await session.readTwice(async () => numbersIn(await session.editor.ask("?FILE()"), 1));
  if (original.lines.length > 0 && !isFragment(original.lines, options))
    await options.backup?.(original, session.firmware);

  session.state = "board-incomplete";
  let program: Program;
  for (;;) {
    // A mishap may have been a reset, which empties the memory, so the slot is then loaded again.
    await session.persist(() => loadSlot(session, slot));
    const { retries } = session;
    program = await readProgram(session);
    if (session.retries === retries) break;
  }
  // Otherwise the owner's next bare SAVE would overwrite the slot that was read.
  if (lastSlot !== slot) await session.persist(() => loadSlot(session, lastSlot));
  const store = new Store(session, original, false);
  await journalled(options.journal, { from: [], to: original.lines }, () => session.persist(() => store.ensure()));
  return program;
}
