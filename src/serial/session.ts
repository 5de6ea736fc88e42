import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { type Diagnostic, Failure, programFailure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { OLDEST_FIRMWARE } from "../firmware/firmware.ts";
import { type Identity, isSameRelease } from "../firmware/identity.ts";
import { canDeliverInBulk } from "./bulk-route.ts";
import type { Connection } from "./connection.ts";
import { Editor } from "./editor.ts";
import { type Greeting, type KnownBoard, leaveTidy, reachPrompt } from "./prompt.ts";
import { Garbled, Wire, type WireOptions } from "./wire.ts";

export interface Progress {
  readonly phase: "connecting" | "reading" | "sending" | "verifying" | "saving";
  /** Bytes, while sending. Otherwise both are 0. */
  readonly done: number;
  readonly total: number;
  /** Set while one of several slots is read or written. */
  readonly slot?: number;
}

export interface SessionOptions extends WireOptions {
  /** The firmware to build for, and to take an unrecognised board for, whatever the board reports. */
  readonly target?: Firmware;
  /** "type" keeps to typing a key a frame, where "auto" takes the fastest route that works. */
  readonly method?: "auto" | "type";
  readonly onProgress?: (progress: Progress) => void;
  readonly onWarning?: (warning: Diagnostic) => void;
}

/** What a failure leaves behind. Each is the id of the note that says so. */
type BoardState = "board-unchanged" | "board-incomplete" | "board-complete" | "slot-uncertain" | "slots-uncertain";

/** Recoveries allowed in one session, for each kilobyte that the board holds or that goes to or from a slot. */
const RETRIES_PER_KILOBYTE = 12;

/** A conversation with one identified board, which gets back to the prompt when an exchange goes wrong. */
export class Session {
  state: BoardState = "board-unchanged";
  retries = 0;
  /** How many slots the work is about. */
  slotCount = 1;
  /** The one of them that is at hand. */
  slot: number | undefined;
  /** Whether the prompt has had to be found again. */
  hasRecovered = false;
  readonly identity: Identity;
  /** The firmware whose rules we follow in talking to the board. */
  readonly firmware: Firmware;
  /** Whether addresses mean what we think they do. If not, the board gets typing only. */
  readonly memoryIsMapped: boolean;

  constructor(
    readonly editor: Editor,
    readonly greeting: Greeting,
    private readonly options: SessionOptions,
  ) {
    this.identity = greeting.identity;
    const { firmware, recognised } = this.identity;
    this.firmware = recognised ? firmware : (options.target ?? firmware);
    this.memoryIsMapped = recognised || options.target !== undefined;
    this.adoptFirmware();
  }

  /** Whether the bulk route is worth a try. */
  get takesBulk(): boolean {
    const { options, editor, firmware } = this;
    return options.method !== "type" && this.memoryIsMapped && !editor.smallScreen && canDeliverInBulk(firmware);
  }

  report(phase: Progress["phase"], done = 0, total = 0): void {
    this.options.onProgress?.({ phase, done, total, ...(this.slotCount > 1 && { slot: this.slot }) });
  }

  /** Repeats a step until it ends without a garbled exchange. */
  async persist<T>(step: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await step();
      } catch (error) {
        if (!(error instanceof Garbled)) throw error;
        this.countRetry(error.message);
        await this.recover();
      }
    }
  }

  /** Repeats a reading until it has given the same answer twice. For what has nothing else to be checked against. */
  async readTwice<T>(read: () => Promise<T>, ...earlier: T[]): Promise<T> {
    const seen = new Set(earlier.map((answer) => JSON.stringify(answer)));
    for (;;) {
      const answer = await this.persist(read);
      if (seen.has(JSON.stringify(answer))) return answer;
      if (seen.size > 0) this.countRetry("two readings differ");
      seen.add(JSON.stringify(answer));
    }
  }

  countRetry(reason: string): void {
    this.editor.wire.note(`retry: ${reason}`);
    const most = (RETRIES_PER_KILOBYTE * this.slotCount * this.firmware.limits.programBytes) / 1024;
    if (++this.retries > most) throw programFailure(serialMessages["unreliable-link"](most));
    this.editor.dropLoader();
    this.editor.spaceKeys();
    // One mishap is taken for noise. More may mean that the board is slower than we think.
    if (this.retries % 2 === 0) this.editor.slowDown();
  }

  /** For a new piece of work: back to the prompt, with all the retries to spend. */
  startOver(): Promise<void> {
    this.retries = 0;
    return this.recover();
  }

  private async recover(): Promise<void> {
    this.hasRecovered = true;
    const { identity } = await reachPrompt(this.editor, this.greeting).catch((error: unknown) => {
      throw hasId(error, "board-silent") ? programFailure(serialMessages["connection-lost"]()) : error;
    });
    if (!isSameRelease(identity, this.identity)) {
      throw programFailure(serialMessages["connection-lost"]());
    }
    this.adoptFirmware();
  }

  private adoptFirmware(): void {
    this.editor.firmware = this.memoryIsMapped ? this.firmware : OLDEST_FIRMWARE;
    this.editor.screenIsDirty ||= !this.editor.firmware.has("screenCodes");
  }
}

export function hasId(error: unknown, id: string): boolean {
  return error instanceof Failure && error.diagnostics.some(({ message }) => message.id === id);
}

/** Connects and does the work. A failure after that also says what the board is left holding. */
export async function withSession<T>(
  connection: Connection,
  options: SessionOptions,
  expected: KnownBoard | undefined,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const editor = new Editor(new Wire(connection, options), OLDEST_FIRMWARE);
  if (options.method === "type") editor.spaceKeys(Infinity);
  let session: Session | undefined;
  try {
    options.onProgress?.({ phase: "connecting", done: 0, total: 0 });
    session = new Session(editor, await reachPrompt(editor, expected), options);
    if (!session.memoryIsMapped && session.identity !== expected?.identity) {
      const { versionNumber, mayBe } = session.identity;
      const message = serialMessages["unknown-firmware"](versionNumber, session.firmware.name, ...mayBe);
      options.onWarning?.({ severity: "warning", message });
    }
    return await work(session);
  } catch (error) {
    if (!(error instanceof Failure) || !(session || hasId(error, "interrupted"))) throw error;
    editor.wire.ignoreAbort();
    // The failure at hand is the one to report, whatever happens to these last keys.
    if (!hasId(error, "connection-lost")) await leaveTidy(editor).catch(() => undefined);
    const message = serialMessages[session?.state ?? "board-unchanged"]();
    throw new Failure([...error.diagnostics, { severity: "note", message }], error.blame);
  }
}
