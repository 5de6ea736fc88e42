import type { Program } from "../basic/program.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { lint } from "../lint/lint.ts";
import { flash as upload } from "../serial/flash.ts";
import type { Backup } from "../serial/old-program.ts";
import { VirtualBoard } from "../virtual-board/virtual-board.ts";
import { cachedJournal, writeBackup } from "./backups.ts";

/** A serial port's path, or the firmware of a virtual board. */
type Destination =
  { readonly port: string; readonly virtual?: never } | { readonly virtual: string; readonly port?: never };

export type FlashOptions = Destination & {
  /**
   * Given any other program found in the board's memory, and awaited. If it fails, nothing is erased.
   * The default writes a new file in `ichigo-backups`; false keeps no copy.
   */
  readonly backup?: ((program: Program) => void | Promise<void>) | false;
  /** The flash slot to write once the program is verified. */
  readonly save?: number;
  /** Replace whatever is already in that slot. */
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
  readonly diagnostics: readonly Diagnostic[];
}

function requireProgram(program: Program): Program {
  if (Array.isArray(program?.lines) && Array.isArray(program.data)) return program;
  throw new TypeError("flash needs the `program` of an outcome, or a function that returns one");
}

/** Sends a program and reads it back. Given a function, it first asks the board which firmware to build for. */
export async function flash(
  program: Program | ((target: string) => Program | Promise<Program>),
  { port, virtual, backup, save, force, run, target }: FlashOptions,
): Promise<Flashed> {
  if ((port === undefined) === (virtual === undefined)) throw new TypeError("flash needs either port or virtual");
  const assumed = target === undefined ? undefined : requireFirmware(target);
  const opened = port === undefined ? undefined : await (await import("../serial/node-port.ts")).openPort(port);
  const diagnostics: Diagnostic[] = [];
  let file: string | undefined;
  const keep: Backup = (found, firmware) => {
    if (typeof backup === "function") return backup(found);
    file = writeBackup(found, firmware);
  };
  const programFor = async (firmware: Firmware): Promise<Program> => {
    if (typeof program === "function") return requireProgram(await program(firmware.name));
    // Nothing says which board a finished program was built for.
    const found = lint(requireProgram(program), { target: firmware }).diagnostics;
    diagnostics.push(...found.filter(({ message }) => message.id === "other-memory-map"));
    return program;
  };
  try {
    const { firmware, programBytes, verified, method, seconds } = await upload(
      opened ?? new VirtualBoard({ firmware: virtual }),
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
      diagnostics,
    };
  } finally {
    await opened?.close();
  }
}
