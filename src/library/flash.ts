import type { Program } from "../basic/program.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { flash as upload } from "../serial/flash.ts";
import { VirtualBoard } from "../virtual-board/virtual-board.ts";

/** A serial port's path, or the firmware of a virtual board. */
type Destination =
  { readonly port: string; readonly virtual?: never } | { readonly virtual: string; readonly port?: never };

export type FlashOptions = Destination & {
  /** Given any other program found in the board's memory, before that is erased. Without it, that program is lost. */
  readonly backup?: (program: Program) => void | Promise<void>;
  /** The flash slot to write once the program is verified. */
  readonly save?: number;
  /** Replace a program that is already in that slot. */
  readonly force?: boolean;
  readonly run?: boolean;
};

export interface Flashed {
  readonly firmware: string;
  readonly programBytes: number;
  /** There is no other outcome but a Failure. */
  readonly verified: true;
  readonly method: string;
  /** On a virtual board, modelled. */
  readonly seconds: number;
  readonly diagnostics: readonly Diagnostic[];
}

/** Sends a program and reads it back. Given a function, it first asks the board which firmware to build for. */
export async function flash(
  program: Program | ((target: string) => Program | Promise<Program>),
  { port, virtual, backup, save, force = false, run }: FlashOptions,
): Promise<Flashed> {
  if ((port === undefined) === (virtual === undefined)) throw new TypeError("flash needs either port or virtual");
  const opened = port === undefined ? undefined : await (await import("../serial/node-port.ts")).openPort(port);
  const diagnostics: Diagnostic[] = [];
  try {
    const { firmware, programBytes, verified, method, seconds } = await upload(
      opened ?? new VirtualBoard({ firmware: virtual }),
      {
        program: ({ name }) => (typeof program === "function" ? program(name) : program),
        backup: backup && ((found) => backup(found)),
        save,
        confirmOverwrite: () => force,
        run,
        onWarning: (warning) => diagnostics.push(warning),
      },
    );
    return { firmware: firmware.name, programBytes, verified, method, seconds, diagnostics };
  } finally {
    await opened?.close();
  }
}
