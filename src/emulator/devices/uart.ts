import { Control } from "../../firmware/charset.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { DEFAULT_BAUD_RATE } from "../../firmware/memory.ts";
import type { Clock } from "./clock.ts";
import type { Keyboard } from "./keyboard.ts";

const BITS_PER_BYTE = 10;

/** The low two bits of `UART n`. */
const Format = { Silent: 0, Text: 1, ScreenCodes: 2, CrLf: 3 } as const;
const ECHO = 4;
const NO_SCREEN = 8;
const IGNORE_ESCAPE = 2;
const CR_IS_LF = 4;

/** Hears each byte that the board sends, with the modelled time at which its last bit leaves. */
export type SerialListener = (byte: number, seconds: number) => void;

/** The serial port and its modes. Sending blocks the processor. */
export class Uart {
  sendMode: number;
  receiveMode = 1;
  baudRate = DEFAULT_BAUD_RATE;

  constructor(
    private readonly firmware: Firmware,
    private readonly clock: Clock,
    private readonly keyboard: Keyboard,
    private readonly listener: SerialListener,
  ) {
    this.sendMode = firmware.has("screenCodes") ? Format.ScreenCodes : Format.Text;
  }

  setModes(send: number, receive: number): void {
    const missing = (this.firmware.has("uartEcho") ? 0 : ECHO) | (this.firmware.has("uartExtraModes") ? 0 : NO_SCREEN);
    this.sendMode = send & 0xff & ~missing;
    this.receiveMode = receive & 0xff;
  }

  get echoes(): boolean {
    return (this.sendMode & ECHO) !== 0;
  }

  get printsOnScreen(): boolean {
    return (this.sendMode & NO_SCREEN) === 0;
  }

  sendText(byte: number): void {
    if ((this.sendMode & 3) !== Format.Silent) this.send(byte);
  }

  /** Tells a terminal what CLS, LOCATE or SCROLL did. */
  sendScreenCodes(...bytes: number[]): void {
    if ((this.sendMode & 3) === Format.ScreenCodes) for (const byte of bytes) this.send(byte);
  }

  send(byte: number): void {
    if (byte === Control.NewLine && (this.sendMode & 3) === Format.CrLf) this.send(Control.Return);
    this.clock.now = this.clock.settle() + BITS_PER_BYTE / this.baudRate;
    this.listener(byte, this.clock.now);
  }

  receive(byte: number): void {
    const options = this.receiveOptions();
    if (!this.firmware.has("namedReceiveModes") && (this.receiveMode & 1) === 0) {
      // ESC is looked at before the byte is dropped.
      this.keyboard.escaped ||= byte === Control.Escape && options === 0;
      return;
    }
    if (this.receiveMode === 0) return;
    const key = options & CR_IS_LF && byte === Control.Return ? Control.NewLine : byte;
    this.keyboard.push(key, (options & IGNORE_ESCAPE) === 0);
  }

  /** A mode that the release does not know receives in the usual way. */
  private receiveOptions(): number {
    const mode = this.receiveMode;
    if (!this.firmware.has("namedReceiveModes")) return mode & IGNORE_ESCAPE;
    if (mode === CR_IS_LF) return this.firmware.has("uartCrToLf") ? mode : 0;
    if (mode === (CR_IS_LF | IGNORE_ESCAPE)) return this.firmware.has("uartExtraModes") ? mode : 0;
    return mode === IGNORE_ESCAPE ? mode : 0;
  }
}
