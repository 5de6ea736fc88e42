import { eeprom } from "../emulator/add-ons/eeprom.ts";
import { Board, type BoardOptions } from "../emulator/board.ts";
import { Queue } from "../emulator/devices/queue.ts";
import { DEFAULT_BAUD_RATE } from "../firmware/memory.ts";
import { type FaultRates, Faults } from "./faults.ts";

export interface VirtualBoardOptions extends Omit<BoardOptions, "onSerial"> {
  /** The adapter's delay in each direction. The default makes the 16 ms round trip of a common adapter. */
  readonly latencyMs?: number;
  /** Up to this much more, drawn anew for each write and each burst of replies. */
  readonly jitterMs?: number;
  /** The host's speed. If the board's differs, each end reads noise. */
  readonly baudRate?: number;
  readonly faults?: FaultRates;
}

const DEFAULT_LATENCY_MS = 8;
/** USB hands over what has arrived once a millisecond. */
const POLL_MS = 1;
const BITS_PER_BYTE = 10;

/**
 * The emulator at the far end of a modelled serial line. It is a Connection whose time passes only inside `read`, as
 * fast as it can be computed. The board has its firmware's key buffer and pace, so sending too fast loses bytes.
 */
export class VirtualBoard {
  readonly board: Board;
  readonly faults: Faults;
  readonly clock = { now: (): number => this.catchUp() };
  readonly stream = {
    write: async (bytes: Uint8Array): Promise<void> => this.write(bytes),
    read: async (timeoutMs: number): Promise<Uint8Array> => this.read(timeoutMs),
  };
  private now = 0;
  private plugged = true;
  private readonly latencyMs: number;
  private readonly baudRate: number;
  private readonly toHost = new Queue<{ readonly byte: number; readonly at: number }>();
  /** When the last byte in each direction arrives. No byte overtakes another. */
  private lastToBoard = 0;
  private lastToHost = 0;

  constructor(private readonly options: VirtualBoardOptions = {}) {
    this.latencyMs = options.latencyMs ?? DEFAULT_LATENCY_MS;
    this.baudRate = options.baudRate ?? DEFAULT_BAUD_RATE;
    this.faults = new Faults(options.faults ?? { seed: 0 });
    this.board = new Board({ ...options, onSerial: (byte, seconds) => this.carryToHost(byte, seconds * 1000) });
  }

  /** From now on the stream fails, as when the adapter is pulled out. */
  unplug(): void {
    this.plugged = false;
  }

  write(bytes: Uint8Array): void {
    this.requirePlugged();
    this.catchUp();
    const earliest = this.now + this.delayMs();
    for (const sent of bytes) {
      if (this.faults.strikes("reset")) this.board.reset();
      for (const byte of this.carry(sent)) {
        const start = Math.max(earliest, this.lastToBoard) + this.faults.delayMs();
        const isLost = start === this.lastToBoard && this.faults.strikes("overrun");
        this.lastToBoard = start + (BITS_PER_BYTE * 1000) / this.baudRate;
        if (!isLost) this.board.receive(byte, this.lastToBoard / 1000);
      }
    }
  }

  /** Lets time pass until something has arrived, or for `timeoutMs`. */
  read(timeoutMs: number): Uint8Array {
    this.requirePlugged();
    this.catchUp();
    const deadline = this.now + timeoutMs;
    const nextArrival = (): number => this.toHost.first?.at ?? Infinity;
    while (nextArrival() > this.now && this.now < deadline) {
      // Nothing that the board sends from now on can arrive sooner than the latency.
      this.now = Math.min(deadline, Math.max(this.now + POLL_MS, Math.min(nextArrival(), this.now + this.latencyMs)));
      this.board.runUntil(this.now / 1000);
    }
    const bytes: number[] = [];
    for (let next = this.toHost.first; next && next.at <= this.now; next = this.toHost.first) {
      bytes.push(next.byte);
      this.toHost.shift();
    }
    return Uint8Array.from(bytes);
  }

  private requirePlugged(): void {
    if (!this.plugged) throw new Error("the virtual adapter is unplugged");
  }

  /** The board may have been run directly since the stream was last used. */
  private catchUp(): number {
    this.now = Math.max(this.now, this.board.seconds * 1000 - this.latencyMs);
    return this.now;
  }

  private carryToHost(sent: number, sentAt: number): void {
    for (const byte of this.carry(sent)) {
      const inBurst = sentAt + this.latencyMs < this.lastToHost + POLL_MS;
      const earliest = sentAt + (inBurst ? this.latencyMs : this.delayMs());
      this.lastToHost = Math.max(earliest, this.lastToHost) + this.faults.delayMs();
      this.toHost.push({ byte, at: this.lastToHost });
    }
  }

  private carry(byte: number): number[] {
    if (this.board.port.baudRate === this.baudRate) return this.faults.damage(byte);
    return [Math.floor(this.faults.fraction() * 0x100)];
  }

  private delayMs(): number {
    return this.latencyMs + (this.options.jitterMs ? this.faults.fraction() * this.options.jitterMs : 0);
  }
}

/** The board that `--virtual` gives. It has an EEPROM, so that every slot can be tried. */
export function trialBoard(options: VirtualBoardOptions): VirtualBoard {
  const virtual = new VirtualBoard(options);
  virtual.board.attach(eeprom());
  return virtual;
}
