import { reliesOnMap } from "../analysis/addresses.ts";
import type { Part } from "../basic/parts.ts";
import { dataBytes, type Program, programBytes } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { callFailure, programFailure } from "../diagnostics/diagnostic.ts";
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import { requireSendable } from "./changes.ts";
import type { Connection } from "./connection.ts";
import { expectReply } from "./editor.ts";
import { Installation, type InstallOptions } from "./install.ts";
import { journalled } from "./journal.ts";
import { OldProgram } from "./old-program.ts";
import type { KnownBoard } from "./prompt.ts";
import { type Session, withSession } from "./session.ts";
import { type Method, Store } from "./store.ts";

/** A program for the board's memory, or a build. If that has parts, they go in their slots. */
export type Flashable = Program | { readonly program: Program; readonly parts?: readonly Part[] };

export interface FlashOptions extends InstallOptions {
  /** The program for the firmware that the board reports. If it throws, the board is left as it was. */
  readonly program: (firmware: Firmware) => Flashable | Promise<Flashable>;
  /** Whether it is a listing, whose addresses are its author's choice and not worked out from our idea of the board. */
  readonly isListing?: boolean;
  /** The slot for a program that names none itself. */
  readonly save?: number;
  readonly run?: boolean;
  /** The last flash of this board, so that only what has changed since is sent. */
  readonly previous?: FlashResult;
}

interface Transfer {
  /** What the memory holds. */
  readonly program: Program;
  readonly method: Method;
  readonly linesSent: number;
  /** The slots of `parts` that were not right already. */
  readonly written: readonly number[];
}

export interface FlashResult extends KnownBoard, Transfer {
  /** The board's firmware, or what an unrecognised board was taken for. */
  readonly firmware: Firmware;
  /** What the slots hold. */
  readonly parts: readonly Part[];
  /** Of the lines, in all the parts. */
  readonly programBytes: number;
  /** The same for the data, such as machine code. */
  readonly dataBytes: number;
  /** There is no other outcome but a Failure. */
  readonly verified: true;
  /** By the connection's clock, from the first byte to the last reply. */
  readonly seconds: number;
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
    const built = await options.program(target);
    const { program, parts: named = [] } = "lines" in built ? { program: built } : built;
    const { save } = options;
    if (save !== undefined && named.length > 0) throw callFailure(serialMessages["flags-conflict"]("--save", "@slots"));
    const parts = save === undefined ? named : [{ slot: save, program }];
    const programs = parts.length > 0 ? parts.map((part) => part.program) : [requireSendable(program, session)];
    const isMapDoubtful = (isOtherKind || !session.memoryIsMapped) && !options.isListing;
    if (isMapDoubtful && programs.some((each) => reliesOnMap(each, target))) {
      throw programFailure(serialMessages["build-needs-map"](target.name));
    }
    const previous = options.previous?.identity === identity ? options.previous : undefined;
    const transfer = await (parts.length > 0
      ? toSlots(session, parts, previous, options)
      : toMemory(session, program, previous, options));
    return {
      ...transfer,
      firmware,
      identity,
      smallScreen: session.editor.smallScreen,
      parts,
      programBytes: programBytes(programs.flatMap(({ lines }) => lines)),
      dataBytes: dataBytes(programs.flatMap(({ data }) => data)),
      verified: true,
      seconds: session.editor.wire.now() / 1000,
      retries: session.retries,
    };
  });
}

async function toMemory(
  session: Session,
  given: Program,
  previous: FlashResult | undefined,
  options: FlashOptions,
): Promise<Transfer> {
  const program = requireSendable(given, session);
  const old = new OldProgram(session, program, options);
  await old.secure(previous?.program);
  const store = new Store(session, program, old);
  await journalled(options.journal, { from: old.lines ?? [], to: program.lines }, () =>
    // Any garbled command may have been stored as a line, so every retry starts by checking the program.
    session.persist(async () => {
      await store.ensure();
      await finish(session, options);
    }),
  );
  return { program, method: store.method, linesSent: store.linesSent, written: [] };
}

async function toSlots(
  session: Session,
  parts: readonly Part[],
  previous: FlashResult | undefined,
  options: FlashOptions,
): Promise<Transfer> {
  const installation = new Installation(session, parts, previous?.parts ?? [], options);
  await installation.run(() => finish(session, options));
  const { first, method, linesSent, written } = installation;
  return {
    program: first.program,
    method,
    linesSent,
    written: parts.map(({ slot }) => slot).filter((slot) => written.has(slot)),
  };
}

/** Ends on a reply, which shows that the last command was taken as one and that the board has not been reset. */
async function finish({ editor }: Session, { run }: FlashOptions): Promise<void> {
  editor.dropLoader();
  if (!run) return editor.run("CLS");
  editor.screenIsDirty = true;
  await editor.start("?:RUN");
  expectReply([await editor.nextLine()], [""]);
}
