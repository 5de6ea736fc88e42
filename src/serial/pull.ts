import type { Program } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Connection } from "./connection.ts";
import type { BackupOptions } from "./old-program.ts";
import { readProgram, requireReadable } from "./read-back.ts";
import { type Session, withSession } from "./session.ts";
import { setAside } from "./set-aside.ts";
import { SlotVisit } from "./slot-visit.ts";
import { requireSlot } from "./slots.ts";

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
    const program =
      slot === undefined ? requireReadable(await readProgram(session)) : await readSlot(session, slot, options);
    await session.persist(() => session.editor.run("CLS"));
    return { firmware: session.firmware, program };
  });
}

async function readSlot(session: Session, slot: number, options: BackupOptions): Promise<Program> {
  requireSlot(session, slot);
  const original = await setAside(session, options);
  const visit = await SlotVisit.begin(session, slot);
  const program = await visit.read();
  await visit.end(original, options.journal);
  if (!program) throw programFailure(serialMessages["slot-empty"](slot));
  return program;
}
