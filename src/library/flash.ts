import type { Part } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { lint } from "../lint/lint.ts";
import { type Flashable, flash as upload } from "../serial/flash.ts";
import type { Backup } from "../serial/old-program.ts";
import { trialBoard } from "../virtual-board/virtual-board.ts";
import { cachedJournal, writeBackup } from "./backups.ts";

/** A serial port's path, or the firmware of a virtual board. */
type Destination =
  { readonly port: string; readonly virtual?: never } | { readonly virtual: string; readonly port?: never };

export type FlashOptions = Destination & {
  /**
   * Given any other program found in the board's memory or in a slot that is to be written, and awaited. If it fails, nothing is erased.
   * The default writes a new file in `ichigo-backups`; false keeps no copy.
   */
  readonly backup?: ((program: Program, slot?: number) => void | Promise<void>) | false;
  /** The slot to write, for a program that has no parts. */
  readonly save?: number;
  /** Replace whatever is already in the slots. */
  readonly force?: boolean;
  readonly run?: boolean;
  /** The firmware to build for, and to take a board for that is not recognised. */
  readonly target?: string;
};

export interface Flashed {
  readonly firmware: string;
  readonly programBytes: number;
  /** There is no other outcome but a Failure. */
  readonly verified: true;
  readonly method: string;
  /** On a virtual board, modelled. */
  readonly seconds: number;
  /** The file that the default backup wrote. */
  readonly backup?: string;
  /** The same for each slot that was replaced. */
  readonly slotBackups?: Readonly<Record<number, string>>;
  /** Where slots were named, those that were not right already. */
  readonly written?: readonly number[];
  readonly diagnostics: readonly Diagnostic[];
}

function requireProgram(given: Flashable): { readonly program: Program; readonly parts?: readonly Part[] } {
  const built = "program" in Object(given) ? (given as Exclude<Flashable, Program>) : { program: given as Program };
  if (Array.isArray(built.program?.lines) && Array.isArray(built.program.data)) return built;
  throw new TypeError("flash needs an outcome or its `program`, or a function that returns one");
}

/**
 * Sends a program and reads it back. The parts of an outcome go in their slots. Given a function, it first asks the
 * board which firmware to build for.
 */
export async function flash(
  program: Flashable | ((target: string) => Flashable | Promise<Flashable>),
  { port, virtual, backup, save, force, run, target }: FlashOptions,
): Promise<Flashed> {
  if ((port === undefined) === (virtual === undefined)) throw new TypeError("flash needs either port or virtual");
  const assumed = target === undefined ? undefined : requireFirmware(target);
  const opened = port === undefined ? undefined : await (await import("../serial/node-port.ts")).openPort(port);
  const diagnostics: Diagnostic[] = [];
  let file: string | undefined;
  const slotBackups: Record<number, string> = {};
  const keep: Backup = (found, firmware, slot) => {
    if (typeof backup === "function") return slot === undefined ? backup(found) : backup(found, slot);
    const path = writeBackup(found, firmware, slot);
    if (slot === undefined) file = path;
    else slotBackups[slot] = path;
  };
  const programFor = async (firmware: Firmware): Promise<Flashable> => {
    if (typeof program === "function") return requireProgram(await program(firmware.name));
    const built = requireProgram(program);
    // Nothing says which board a finished program was built for.
    const found = lint(built.program, { target: firmware }).diagnostics;
    diagnostics.push(...found.filter(({ message }) => message.id === "other-memory-map"));
    return built;
  };
  try {
    const { firmware, programBytes, verified, method, seconds, parts, written } = await upload(
      opened ?? trialBoard({ firmware: virtual }),
      {
        program: programFor,
        isListing: typeof program !== "function",
        target: assumed,
        backup: backup === false ? undefined : keep,
        journal: opened && cachedJournal,
        save,
        force,
        run,
        onWarning: (warning) => diagnostics.push(warning),
      },
    );
    return {
      firmware: firmware.name,
      programBytes,
      verified,
      method,
      seconds,
      ...(file && { backup: file }),
      ...(Object.keys(slotBackups).length > 0 && { slotBackups }),
      ...(parts.length > 0 && { written }),
      diagnostics,
    };
  } finally {
    await opened?.close();
  }
}
