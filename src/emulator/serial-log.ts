import { type BoardText, fromBytes } from "../firmware/charset.ts";

/** A program may print for ever, so only this much of the latest output is kept. */
const KEPT_BYTES = 1 << 20;

/** What the board has sent, within a fixed amount of memory. */
export class SerialLog {
  private bytes = new Uint8Array(64);
  private length = 0;
  private total = 0;

  add(byte: number): void {
    if (this.length === this.bytes.length) this.makeRoom();
    this.bytes[this.length++] = byte;
    this.total++;
  }

  /** How many older bytes `text` lacks. */
  get dropped(): number {
    return Math.max(0, this.total - KEPT_BYTES);
  }

  get text(): BoardText {
    return fromBytes(this.bytes.subarray(Math.max(0, this.length - KEPT_BYTES), this.length));
  }

  clear(): void {
    this.length = 0;
    this.total = 0;
  }

  private makeRoom(): void {
    if (this.length < 2 * KEPT_BYTES) {
      const larger = new Uint8Array(this.length * 2);
      larger.set(this.bytes);
      this.bytes = larger;
    } else {
      this.bytes.copyWithin(0, KEPT_BYTES);
      this.length = KEPT_BYTES;
    }
  }
}
