// Runs in the browser before the page does: a `navigator.serial` with the virtual board on its one port.
import { runInRealTime } from "../../src/virtual-board/real-time.ts";
import { VirtualBoard } from "../../src/virtual-board/virtual-board.ts";

class VirtualPort {
  readable = null;
  writable = null;
  #live;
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
    this.#live = runInRealTime(this.virtual, (bytes) => this.#controller?.enqueue(bytes));
    let writes = 0;
    const write = (bytes) => {
      if (this.#runsBasic) this.#live.write(bytes);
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
    this.#live.stop();
    this.readable = this.writable = null;
  }

  /** As in Web Serial, a framing error ends the stream and a new one takes its place. */
  framingError() {
    this.#controller.error(new DOMException("framing", "FramingError"));
    this.#newStream();
  }

  unplug() {
    this.#live.stop();
    this.#controller.error(new DOMException("lost", "NetworkError"));
    this.readable = this.#controller = null;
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
