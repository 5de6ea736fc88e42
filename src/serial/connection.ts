/** The serial line as the uploader sees it. Either method rejects once the far end is gone. */
interface ByteStream {
  write(bytes: Uint8Array): Promise<void>;
  /** What has arrived, as soon as there is any. Empty when the time runs out first. */
  read(timeoutMs: number): Promise<Uint8Array>;
}

export interface Clock {
  /** Milliseconds from any fixed moment. */
  now(): number;
}

/** The uploader waits only inside `read`, so a stream that moves its own clock runs it in virtual time. */
export interface Connection {
  readonly stream: ByteStream;
  readonly clock: Clock;
}

export const realClock: Clock = { now: () => performance.now() };

/** A running program may print for hours while nobody reads. Only the newest bytes are kept. */
const INBOX_BYTES = 64 * 1024;

/** Turns bytes that are pushed, as by an event, into the `read` of a ByteStream in real time. */
export class Inbox {
  private bytes: number[] = [];
  private closedBy: Error | undefined;
  private wake: (() => void) | undefined;

  push(bytes: Iterable<number>): void {
    for (const byte of bytes) this.bytes.push(byte);
    if (this.bytes.length > 2 * INBOX_BYTES) this.bytes = this.bytes.slice(-INBOX_BYTES);
    this.wake?.();
  }

  close(cause: Error): void {
    this.closedBy ??= cause;
    this.wake?.();
  }

  async read(timeoutMs: number): Promise<Uint8Array> {
    if (this.bytes.length === 0 && !this.closedBy) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, timeoutMs);
      });
      clearTimeout(timer);
    }
    if (this.bytes.length === 0 && this.closedBy) throw this.closedBy;
    return Uint8Array.from(this.bytes.splice(0));
  }
}
