import { type BoardText, Control } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { ScreenSize } from "../firmware/platforms.ts";
import { keys } from "./screen-codes.ts";
import { Garbled, type Wire } from "./wire.ts";

/** A video frame, and so the time the editor takes over a key, with 2% to spare. */
const NTSC_KEY_MS = 17;
const PAL_KEY_MS = 20.4;
const SLOWEST_KEY_MS = 36;
/**
 * Keys sent ahead of the editor. Few, even where the buffer is large: the firmware shifts the buffer down
 * without locking out the receiver, so a long queue invites damage.
 */
const KEYS_AHEAD = 4;
/** Left after a line on firmware that then empties the key buffer. It covers an adapter's uneven delays. */
const LINE_GAP_MS = 70;
/** Longer than USB gathers bytes into one packet. */
const FIRST_KEY_GAP_MS = 2;
const MEASURED_FRAMES = 20;
/** Longer than LIST's pause of 40 frames on a board at half speed. */
const REPLY_GAP_MS = 1600;
/** For each byte that the board can hold. On a small screen, LIST pauses every few lines. */
const REPLY_LIMIT_MS = { usual: 40, small: 120 };

export const CLEAR_SCREEN: BoardText = keys(Control.Home, Control.ClearBelow);
/** What the bulk route's loader takes at the top of the screen. */
export const LOADER_ROWS = 2;

/** Types into the board's screen editor no faster than it takes keys, and reads the replies to commands. */
export class Editor {
  /** Whether old text may stand where the next line is typed, and so join it. */
  screenIsDirty = false;
  keyMs = PAL_KEY_MS;
  /**
   * The time between keys for an editor that takes them as fast as they come. Its receiver may lose a key that arrives
   * while it takes another, so after a mishap they go one by one.
   */
  keyGapMs = 0;
  /** Set where the screen is smaller than the platform's. */
  smallScreen: ScreenSize | undefined;
  /** Whether the bulk route's loader has been read back, and is to stay on the screen. Commands then go below it. */
  keepsLoader = false;
  private paceIsMeasured = false;
  /** When the editor will have taken all that was sent, at the latest. */
  private idleAt = 0;

  constructor(
    readonly wire: Wire,
    public firmware: Firmware,
  ) {}

  get screen(): ScreenSize {
    return this.smallScreen ?? this.firmware.platform.screen;
  }

  async type(text: BoardText): Promise<void> {
    // What fits in the buffer cannot overflow it, however slow the editor proves to be.
    const fits = text.length <= this.firmware.limits.receiveBuffer && this.idleAt <= this.wire.now();
    const isPaced = this.firmware.has("editorPaced");
    const step = fits ? (isPaced ? NTSC_KEY_MS : this.keyGapMs) : this.keyMs;
    const ahead = isPaced || this.keyGapMs === 0 ? KEYS_AHEAD : 1;
    const start = Math.max(this.wire.now(), this.idleAt);
    let due = start - ahead * step;
    for (let sent = 0; sent < text.length; ) {
      await this.wire.waitUntil(due + step);
      // Time lost to a busy host is not made up for in one burst.
      due = Math.max(due, this.wire.now() - ahead * step);
      const count = step === 0 ? text.length : Math.max(1, Math.floor((this.wire.now() - due) / step + 0.01));
      const piece = text.slice(sent, sent + count);
      await this.wire.send(piece);
      sent += piece.length;
      due += piece.length * step;
    }
    this.idleAt = Math.max(start + text.length * this.keyMs, due + ahead * step);
  }

  /** Types the rest of a program line and its LF. A stored line gets no reply. */
  async storeLine(text: BoardText, gapMs = LINE_GAP_MS): Promise<void> {
    await this.type(`${text}\n`);
    if (!this.firmware.has("storedLineKeepsKeys")) await this.waitUntilIdle(gapMs);
  }

  async waitUntilIdle(gapMs = 0): Promise<void> {
    await this.wire.waitUntil(this.idleAt + gapMs);
  }

  async clearIfDirty(): Promise<void> {
    if (!this.screenIsDirty) return;
    this.screenIsDirty = false;
    if (this.keepsLoader) await this.type(keys(Control.Locate, 0x20, 0x20 + LOADER_ROWS, Control.ClearBelow));
    else if (this.firmware.has("screenCodes") || this.smallScreen) await this.type(CLEAR_SCREEN);
    else await this.run(`${keys(Control.DeleteLine)}CLS`);
  }

  dropLoader(): void {
    this.screenIsDirty ||= this.keepsLoader;
    this.keepsLoader = false;
  }

  /** Types a direct command without waiting for its reply. */
  async start(command: BoardText): Promise<void> {
    // Older firmware runs a command from the screen, where it must not scroll. Nor may the loader.
    this.screenIsDirty ||= this.smallScreen !== undefined || this.keepsLoader;
    await this.clearIfDirty();
    await this.type(`${command}\n`);
  }

  async ask(command: BoardText): Promise<BoardText[]> {
    await this.start(command);
    return this.reply();
  }

  /** Runs a command that prints nothing. */
  async run(command: BoardText): Promise<void> {
    expectReply(await this.ask(command), []);
  }

  /** The lines before the next OK. */
  async reply(): Promise<BoardText[]> {
    const limit =
      this.wire.now() + this.firmware.limits.programBytes * REPLY_LIMIT_MS[this.smallScreen ? "small" : "usual"];
    const lines: BoardText[] = [];
    while (this.wire.now() < limit) {
      const line = await this.nextLine();
      if (line === "OK") return lines;
      lines.push(line);
    }
    throw new Garbled("the reply does not end");
  }

  async nextLine(): Promise<BoardText> {
    const line = await this.wire.line(this.deadline(REPLY_GAP_MS));
    if (line === undefined) throw new Garbled("no reply");
    this.markIdle();
    return line;
  }

  deadline(patienceMs: number): number {
    return Math.max(this.wire.now(), this.idleAt) + patienceMs;
  }

  /** A reply shows that the editor has taken every key. */
  markIdle(): void {
    this.idleAt = 0;
  }

  /** Times some video frames between two replies, so that the adapter's latency cancels out. */
  async measurePace(): Promise<void> {
    if (this.paceIsMeasured) return;
    await this.start(`?:WAIT${MEASURED_FRAMES}`);
    expectReply([await this.nextLine()], [""]);
    const start = this.wire.now();
    expectReply(await this.reply(), []);
    const frameMs = (this.wire.now() - start) / MEASURED_FRAMES;
    if (frameMs < 18) this.keyMs = NTSC_KEY_MS;
    else this.keyMs = frameMs < 21.5 ? PAL_KEY_MS : Math.min(SLOWEST_KEY_MS, frameMs * 1.1);
    this.paceIsMeasured = true;
    this.wire.note(`a frame takes ${frameMs.toFixed(1)} ms`);
  }

  /** A little more each time, up to a key a frame. */
  spaceKeys(gapMs = Math.max(FIRST_KEY_GAP_MS, 2 * this.keyGapMs)): void {
    this.keyGapMs = Math.min(NTSC_KEY_MS, gapMs);
  }

  slowDown(): void {
    this.keyMs = Math.max(this.keyMs, Math.min(SLOWEST_KEY_MS, this.keyMs * 1.2));
  }
}

export function expectReply(reply: readonly BoardText[], expected: readonly BoardText[]): void {
  if (reply.length !== expected.length || reply.some((line, index) => line !== expected[index])) {
    throw new Garbled(`expected ${JSON.stringify(expected)}`);
  }
}

/** A reply that is `count` numbers, one a line. */
export function numbersIn(reply: readonly BoardText[], count: number): number[] {
  if (reply.length !== count || !reply.every(isNumber)) throw new Garbled(`expected ${count} numbers`);
  return reply.map(Number);
}

export function isNumber(line: BoardText): boolean {
  return /^(0|-?[1-9]\d{0,4})$/.test(line);
}
