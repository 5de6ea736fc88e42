import type { Message } from "../diagnostics/message.ts";

/** The firmware's errors, then the three that only the emulator prints. */
export type ErrorText =
  | "Syntax error"
  | "Out of memory"
  | "Stack overflow"
  | "Not match"
  | "Line error"
  | "Divide by 0"
  | "Index out of range"
  | "File error"
  | "Complex expression"
  | "Illegal argument"
  | "Segmentation Fault"
  | "Break"
  | "Too long"
  | "Machine code is not emulated"
  | "Machine code does not return"
  | "Strict mode fault";

export interface BoardError {
  /** As the board prints it. */
  readonly text: ErrorText;
  /** The BASIC line number. A direct command has none. */
  readonly line?: number;
  /** Where the failing statement starts in the line's text. */
  readonly offset?: number;
  /** The slot that LOAD or LRUN took the failing program from. */
  readonly slot?: number;
  /** The slot that LOAD or LRUN found empty, or without the line. */
  readonly missing?: { readonly slot: number; readonly line?: number };
  /** Why the emulator stopped where a real board might have gone on. */
  readonly fault?: Message;
}

export type ProgramPlace = Required<Pick<BoardError, "line" | "offset">> & Pick<BoardError, "slot">;

/** Thrown to end a command. It is no `Error`, because taking a stack trace costs more than most programs do. */
export class Halt {
  /** Where the statement stood, if its line is no longer there to say so. */
  place: ProgramPlace | undefined;
  missing: BoardError["missing"];

  /** With no text, the command ends without a word. */
  constructor(
    readonly text?: ErrorText,
    readonly fault?: Message,
  ) {}
}

export function strictFault(fault: Message): Halt {
  return new Halt("Strict mode fault", fault);
}
