// Two Wi-Fi add-ons, each wired to an emulated board. Whatever host the board names, they connect only to loopback.
import { once } from "node:events";
import { connect } from "node:net";
import { Board } from "../../src/emulator/board.ts";

export const MIXJUICE = {
  name: "MixJuice",
  agent: "MixJuice-1.0.2",
  secondsPerByte: 0.03,
  portInAddress: true,
  showsPostReply: true,
  reading: { bufferBytes: Infinity, secondsPerByte: 0 },
  // Accounts differ on other statuses, so take the one that would hide a message.
  typed: ({ status, body }) => (status === 200 ? body : ""),
};

export const MICJACK = {
  name: "MicJack",
  agent: "MixJuice-1.3.0 MicJack-1.3.0b1",
  secondsPerByte: 0.018,
  portInAddress: false,
  showsPostReply: false,
  reading: { bufferBytes: 256, secondsPerByte: 0.001 },
  // Whatever the status, and only as far as the first moment with no byte waiting.
  typed: ({ firstRead }) => bodyOf(firstRead).replace(/[\0\r]/g, ""),
};

export const MODELS = [MIXJUICE, MICJACK];

/** Each key is put on its way this early, so that a slow statement cannot hold it back. */
const AHEAD_SECONDS = 0.1;

const bodyOf = (reply) => reply.slice(reply.indexOf("\r\n\r\n") + 4);

/** Sends these bytes as they are, and reads until the server closes. */
export async function exchange(port, request, localAddress = undefined) {
  const socket = connect({ port, host: "127.0.0.1", localAddress }).setEncoding("latin1");
  const reads = [];
  socket.on("data", (text) => reads.push(text)).write(request, "latin1");
  await once(socket, "end");
  socket.destroy();
  const whole = reads.join("");
  const head = whole.slice(0, whole.indexOf("\r\n\r\n"));
  return { status: Number(head.split(" ")[1]), head, body: bodyOf(whole), firstRead: reads[0] ?? "" };
}

export function addOnRequest(path, { body = undefined, agent = MIXJUICE.agent } = {}) {
  const length = body === undefined ? "" : `Content-Length: ${body.length}\r\n`;
  const method = body === undefined ? "GET" : "POST";
  return `${method} ${path} HTTP/1.0\r\nHost: 127.0.0.1\r\nUser-Agent: ${agent}\r\n${length}\r\n${body ?? ""}`;
}

/** A board with an add-on that watches what it prints. */
export class Desk {
  #port = 80;
  #posting;
  #heard = "";
  /** When the add-on will have read all that is in its buffer. */
  #drainedAt = 0;
  #deafUntil = 0;

  constructor(model, serverPort, firmware = "1.4", seed = undefined, speed = 1) {
    this.model = model;
    this.serverPort = serverPort;
    this.board = new Board({ firmware, seed, speed, onSerial: (byte, seconds) => this.#read(byte, seconds) });
  }

  /** Types lines on the keyboard, and lets the add-on do all that they ask. */
  async enter(...lines) {
    for (const line of lines) {
      if (!this.#posting) this.#heard = "";
      this.board.type(`${line}\n`).run();
      const printed = this.#heard.split("\n");
      this.#heard = printed.pop();
      for (const each of printed) await this.#hear(each);
    }
  }

  /** What the board has printed since the add-on last acted. */
  get serial() {
    return this.#heard;
  }

  /** A full buffer loses the byte in silence. */
  #read(byte, seconds) {
    const { bufferBytes, secondsPerByte } = this.model.reading;
    if ((this.#drainedAt - seconds) / secondsPerByte >= bufferBytes) return;
    this.#drainedAt = Math.max(this.#drainedAt, seconds) + secondsPerByte;
    this.#heard += String.fromCharCode(byte);
    // The emulator's SAVE takes no time. A real one erases flash memory, and hears nothing meanwhile.
    if (this.#heard.endsWith("Saved")) this.#deafUntil = seconds + 0.5;
  }

  async #hear(line) {
    const [, command, argument] = /^MJ (GET|PORT|POST START|POST END) ?(.*)$/s.exec(line) ?? [];
    if (command === "POST END") {
      const { address, body } = this.#posting;
      this.#posting = undefined;
      const reply = await this.#request(address, body);
      if (this.model.showsPostReply) this.type(reply);
    } else if (this.#posting) this.#posting.body += `${line}\n`;
    else if (command === "POST START") this.#posting = { address: argument, body: "" };
    else if (command === "GET") this.type(await this.#request(argument));
    else if (command === "PORT" && !this.model.portInAddress) this.#port = Number(argument);
  }

  async #request(address, body = undefined) {
    const [, port, path] = /^[^/:]+(?::(\d+))?(\/.*)$/s.exec(address);
    if (port && !this.model.portInAddress) throw new Error(`${this.model.name} cannot take a port in the address`);
    if (Number(port ?? this.#port) !== this.serverPort) throw new Error("the lines do not lead to the server's port");
    return this.model.typed(await exchange(this.serverPort, addOnRequest(path, { body, agent: this.model.agent })));
  }

  /** At its own pace, into a buffer that overflows in silence. */
  type(text) {
    let due = this.board.seconds + AHEAD_SECONDS;
    for (const byte of Buffer.from(text, "latin1")) {
      this.board.runUntil(due - AHEAD_SECONDS);
      if (due >= this.#deafUntil) this.board.receive(byte, due);
      due += this.model.secondsPerByte;
    }
    this.board.runFor(1);
  }
}
