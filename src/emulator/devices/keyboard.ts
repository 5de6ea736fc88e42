import { Control } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Memory } from "./memory.ts";
import type { Queue } from "./queue.ts";

export const NO_KEY = -1;
export const KEY_X = 0x58;
/** The keys that BTN sees, in the order of their bits in BTN(-1). */
const WATCHED_KEYS: readonly number[] = [Control.Left, Control.Right, Control.Up, Control.Down, 0x20, KEY_X];

/** The key buffer, which the keyboard and the serial port share, and the keys that are held down. */
export class Keyboard {
  /** ESC has arrived since the present command began. */
  escaped = false;
  /** Set on a board that keeps the keys held out of PEEK's reach. */
  private hiddenMask: number | undefined;
  private readonly capacity: number;

  /** `script` holds the keys of a patient typist, who hands one over only when the board asks for it. */
  constructor(
    private readonly memory: Memory,
    firmware: Firmware,
    private readonly script: Queue<number>,
  ) {
    this.capacity = firmware.limits.receiveBuffer;
    this.hiddenMask = firmware.has("keysHeldInMemory") ? undefined : 0;
  }

  get hasKey(): boolean {
    return this.memory.read(this.memory.map.keyCount) > 0 || this.script.first !== undefined;
  }

  /** A full buffer loses the key without a word. */
  push(key: number, mayBreak: boolean): boolean {
    if (mayBreak && key === Control.Escape) this.escaped = true;
    const count = this.memory.read(this.memory.map.keyCount);
    if (count >= this.capacity) return false;
    this.memory.bytes[this.memory.map.keyBuffer + count] = key;
    this.memory.bytes[this.memory.map.keyCount] = count + 1;
    return true;
  }

  take(): number {
    const { keyCount, keyBuffer } = this.memory.map;
    const count = this.memory.read(keyCount);
    if (count === 0) {
      const key = this.script.shift() ?? NO_KEY;
      if (key === Control.Escape) this.escaped = true;
      return key;
    }
    const key = this.memory.read(keyBuffer);
    this.memory.bytes.copyWithin(keyBuffer, keyBuffer + 1, keyBuffer + count);
    this.memory.bytes[keyCount] = count - 1;
    return key;
  }

  takeBack(): void {
    const { keyCount } = this.memory.map;
    this.memory.bytes[keyCount] = Math.max(0, this.memory.read(keyCount) - 1);
  }

  clear(): void {
    this.memory.bytes[this.memory.map.keyCount] = 0;
  }

  get heldMask(): number {
    return this.hiddenMask ?? this.memory.read(this.memory.map.keysHeld);
  }

  isHeld(key: number): boolean {
    return (this.heldMask & bitOf(key)) !== 0;
  }

  hold(key: number, down: boolean): void {
    const mask = down ? this.heldMask | bitOf(key) : this.heldMask & ~bitOf(key);
    if (this.hiddenMask === undefined) this.memory.bytes[this.memory.map.keysHeld] = mask;
    else this.hiddenMask = mask;
  }
}

function bitOf(key: number): number {
  return WATCHED_KEYS.includes(key) ? 1 << WATCHED_KEYS.indexOf(key) : 0;
}
