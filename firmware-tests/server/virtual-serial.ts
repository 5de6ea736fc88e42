// Runs in the browser before the page does: a `navigator.serial` with the virtual board on its one port.
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";

const { setTimeout: realTimeout } = globalThis;
const realNow = performance.now.bind(performance);
/** The uploader's reads wait no longer than this, and the page's own timers all do. */
const LONGEST_READ_MS = 100;

class VirtualPort {
  readable = null;
  writable = null;
  #dawdles = false;
  #runsBasic = false;
  #controller;
  #signals;

  /** The board holds a listing or an image. `mishap` names the method that strikes at the third write. */
  constructor(firmware, holding, mishap) {
    this.mishap = mishap;
    this.virtual = new VirtualBoard({ firmware });
    this.board = this.virtual.board;
    if (typeof holding === "string") this.board.type(holding).run();
    else this.board.load(Uint8Array.from(holding));
  }

  async open({ baudRate }) {
    if (this.writable || baudRate !== 115_200) throw new DOMException("cannot open", "InvalidStateError");
    this.#signals = { dataTerminalReady: true, requestToSend: true };
    this.#newStream();
    this.#takeOverTime();
    let writes = 0;
    const write = (bytes) => {
      if (this.#runsBasic) this.virtual.write(bytes);
      if (++writes === 3 && this.mishap) this[this.mishap]();
    };
    this.writable = new WritableStream({ write });
  }

  /** The board is wired for firmware updates: DTR holds it in reset, and RTS at that moment picks the boot loader. */
  async setSignals(signals) {
    const wasInReset = this.#signals.dataTerminalReady;
    this.#signals = { ...this.#signals, ...signals };
    if (wasInReset) this.#runsBasic = !this.#signals.dataTerminalReady && !this.#signals.requestToSend;
  }

  async close() {
    if (this.readable?.locked || this.writable?.locked) throw new TypeError("a stream is locked");
    this.#giveBackTime();
    this.readable = this.writable = null;
  }

  /** As in Web Serial, a framing error ends the stream and a new one takes its place. */
  framingError() {
    this.#controller.error(new DOMException("framing", "FramingError"));
    this.#newStream();
  }

  unplug() {
    this.#giveBackTime();
    this.#controller.error(new DOMException("lost", "NetworkError"));
    this.readable = this.#controller = null;
  }

  /** From when the board holds a line 1, a read takes its real time, so that a test can step in. */
  dawdle() {
    this.#dawdles = true;
  }

  /** While the port is open, the page has the board's clock, and a read ends as soon as it has been computed. */
  #takeOverTime() {
    const { virtual } = this;
    const origin = realNow() - virtual.clock.now();
    performance.now = () => origin + virtual.clock.now();
    globalThis.setTimeout = (wake, ms, ...values) => {
      if (!(ms <= LONGEST_READ_MS)) return realTimeout(wake, ms, ...values);
      const start = virtual.clock.now();
      const bytes = virtual.read(ms);
      const delay = this.#dawdles && this.board.image[0] === 1 ? virtual.clock.now() - start : 0;
      // Unlike timers, tasks are not held to 4 ms apiece.
      scheduler.postTask(() => (bytes.length > 0 && this.#controller ? this.#controller.enqueue(bytes) : wake()), {
        delay,
      });
    };
  }

  #giveBackTime() {
    performance.now = realNow;
    globalThis.setTimeout = realTimeout;
  }

  #newStream() {
    this.readable = new ReadableStream({
      start: (controller) => {
        this.#controller = controller;
      },
      cancel: () => {
        this.#controller = null;
      },
    });
  }
}

globalThis.plugIn = (firmware, holding, mishap) => {
  globalThis.port = new VirtualPort(firmware, holding, mishap);
};

Object.defineProperty(navigator, "serial", {
  value: { requestPort: async () => globalThis.port ?? Promise.reject(new DOMException("none", "NotFoundError")) },
});
