import { type Part, spellSlots } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import { installMessages } from "../diagnostics/catalogue/install.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Connection } from "./connection.ts";
import type { BackupOptions } from "./old-program.ts";
import { readProgram, requireReadable } from "./read-back.ts";
import { type Session, withSession } from "./session.ts";
import { setAside } from "./set-aside.ts";
import { EMPTY, SlotVisit } from "./slot-visit.ts";
import { requireSlot } from "./slots.ts";

interface PullOptions extends BackupOptions {
  /** Reads this flash slot instead of the program in memory. */
  readonly slot?: number;
}

interface PullResult {
  readonly firmware: Firmware;
  readonly program: Program;
}

interface PulledSlots {
  readonly firmware: Firmware;
  readonly slots: readonly number[];
  /** Those that are not empty. */
  readonly parts: readonly Part[];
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

/** Reads every byte of some slots, or of all the board's own, and leaves the program in memory as it was. */
export function pullSlots(
  connection: Connection,
  named: readonly number[] | "all",
  options: BackupOptions = {},
): Promise<PulledSlots> {
  return withSession(connection, options, undefined, async (session) => {
    const { firmware, editor } = session;
    const slots = named === "all" ? Array.from({ length: firmware.limits.flashSlots }, (_, slot) => slot) : named;
    const parts = await readSlots(session, slots, options);
    await session.persist(() => editor.run("CLS"));
    if (parts.length === 0) throw programFailure(installMessages["slots-empty"](spellSlots(slots)));
    return { firmware, slots, parts };
  });
}

async function readSlot(session: Session, slot: number, options: BackupOptions): Promise<Program> {
  const [part] = await readSlots(session, [slot], options);
  if (!part) throw programFailure(serialMessages["slot-empty"](slot));
  return part.program;
}

async function readSlots(session: Session, slots: readonly number[], options: BackupOptions): Promise<Part[]> {
  for (const slot of slots) requireSlot(session, slot);
  session.slotCount = slots.length;
  const original = await setAside(session, options);
  const visit = await SlotVisit.begin(session);
  const parts: Part[] = [];
  for (const slot of slots) {
    session.slot = slot;
    session.report("reading");
    const program = await visit.read(slot);
    if (program !== EMPTY && program.lines.length + program.data.length > 0) parts.push({ slot, program });
  }
  await visit.end(original, options.journal);
  return parts;
}
