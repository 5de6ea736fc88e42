import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import { type BoardText, fromBytes, toBytes } from "../firmware/charset.ts";
import type { Connection } from "./connection.ts";
import { screenCodeLength } from "./screen-codes.ts";

/** The board did not answer as it should have. Getting back to the prompt and trying again may cure it. */
export class Garbled extends Error {}

export interface TraceEvent {
  /** Since the connection was first used. */
  readonly ms: number;
  readonly kind: "sent" | "received" | "note";
  readonly text: BoardText;
}

export interface WireOptions {
  readonly signal?: AbortSignal;
  readonly trace?: (event: TraceEvent) => void;
}

/** The longest that an abort goes unnoticed. */
const READ_SLICE_MS = 100;
const SAMPLE_BYTES = 512;

/** Text in and out of a connection, with deadlines. It knows nothing of the editor. */
export class Wire {
  /** The latest bytes received, as evidence for when nothing works. */
  heard: BoardText = "";
  private unread: BoardText = "";
  private signal: AbortSignal | undefined;
  private readonly start: number;

  constructor(
    private readonly connection: Connection,
    private readonly options: WireOptions,
  ) {
    this.signal = options.signal;
    this.start = connection.clock.now();
  }

  now(): number {
    return this.connection.clock.now() - this.start;
  }

  note(text: string): void {
    this.options.trace?.({ ms: this.now(), kind: "note", text });
  }

  /** For the few last keys that leave the board tidy. */
  ignoreAbort(): void {
    this.signal = undefined;
  }

  async send(text: BoardText): Promise<void> {
    await this.guarded(() => {
      this.options.trace?.({ ms: this.now(), kind: "sent", text });
      return this.connection.stream.write(toBytes(text));
    });
  }

  async waitUntil(time: number): Promise<void> {
    while (this.now() < time) await this.receive(time);
  }

  /** Throws away all that arrives until there is a gap of `gapMs`, or for `limitMs`. */
  async skipUntilQuiet(gapMs: number, limitMs: number): Promise<void> {
    const limit = this.now() + limitMs;
    let quietAt = this.now() + gapMs;
    while (this.now() < Math.min(quietAt, limit)) {
      if (await this.receive(quietAt)) quietAt = this.now() + gapMs;
    }
    this.unread = "";
  }

  /** The next line, without its ending or any screen codes before it. */
  async line(deadline: number): Promise<BoardText | undefined> {
    if (!(await this.waitFor(() => this.unread.includes("\n"), deadline))) return undefined;
    let line = this.cut(this.unread.indexOf("\n") + 1).replace(/\r?\n$/, "");
    while (screenCodeLength(line) > 0) line = line.slice(screenCodeLength(line));
    return line;
  }

  async take(count: number, deadline: number): Promise<BoardText | undefined> {
    return (await this.waitFor(() => this.unread.length >= count, deadline)) ? this.cut(count) : undefined;
  }

  private cut(count: number): BoardText {
    const text = this.unread.slice(0, count);
    this.unread = this.unread.slice(count);
    return text;
  }

  private async waitFor(ready: () => boolean, deadline: number): Promise<boolean> {
    while (!ready() && this.now() < deadline) await this.receive(deadline);
    return ready();
  }

  private async receive(deadline: number): Promise<boolean> {
    const timeout = Math.min(READ_SLICE_MS, Math.max(0.1, deadline - this.now()));
    const text = fromBytes(await this.guarded(() => this.connection.stream.read(timeout)));
    if (text === "") return false;
    this.options.trace?.({ ms: this.now(), kind: "received", text });
    this.unread += text;
    this.heard = (this.heard + text).slice(-SAMPLE_BYTES);
    return true;
  }

  private guarded<T>(action: () => Promise<T>): Promise<T> {
    if (this.signal?.aborted) throw programFailure(serialMessages.interrupted());
    return action().catch((error: unknown) => {
      this.note(`the port failed: ${String(error)}`);
      throw programFailure(serialMessages["connection-lost"]());
    });
  }
}
