// For work that needs the board's memory for a while: the program is kept first, and put back afterwards.
import type { Program } from "../basic/program.ts";
import { requireSendable } from "./changes.ts";
import { type Journal, journalled } from "./journal.ts";
import { type BackupOptions, isFragment } from "./old-program.ts";
import { readProgram, requireReadable } from "./read-back.ts";
import type { Session } from "./session.ts";
import { Store } from "./store.ts";

/** Reads the program and backs it up. It fails, with nothing changed, if the program could not be put back. */
export async function setAside(session: Session, options: BackupOptions): Promise<Program> {
  const original = requireSendable(requireReadable(await readProgram(session)), session);
  const isWork = original.lines.length > 0 && !isFragment(original.lines, options);
  if (isWork) await options.backup?.(original, session.firmware);
  return original;
}

/** Sends and verifies a program that is sendable. */
export async function putBack(session: Session, original: Program, journal: Journal | undefined): Promise<void> {
  const store = new Store(session, original);
  await journalled(journal, { from: [], to: original.lines }, () => session.persist(() => store.ensure()));
  session.state = "board-unchanged";
}
