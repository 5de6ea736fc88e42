/** A stand-in for the MixJuice Wi-Fi add-on. It has no way to reach a network: a function answers for the web. */
import { type BoardText, Control, toBytes } from "../../firmware/charset.ts";
import type { Device } from "./device.ts";

export interface Sent {
  /** The modelled time at which it was complete. */
  readonly seconds: number;
  /** In capitals: GET, GETS, POST, POSTS, or a setting such as APC. */
  readonly command: string;
  /** For a request, the host and path. */
  readonly argument: BoardText;
  /** Of a POST. */
  readonly body?: BoardText;
  /** For a request, whether there was a page. */
  answered?: boolean;
}

/** The page, a byte per character. Undefined where there is none. */
export type Pages = (request: Sent) => Uint8Array | BoardText | undefined;

/** Both are guesses. */
const SECONDS = { toConnect: 0.3, perByte: 0.03 } as const;
/** A program may print for ever, so everything that is kept has a limit. */
const MOST = { line: 1024, body: 65_536, sent: 1000, secondsBehind: 60 } as const;
const COMMAND = /^MJ +(\S+) *(.*)$/is;

export class MixJuice implements Device {
  readonly name = "mixjuice";
  /** The latest commands, oldest first. */
  readonly sent: Sent[] = [];
  private line = "";
  private post: { readonly argument: BoardText; body: BoardText } | undefined;
  private busyUntil = 0;

  constructor(private readonly pages?: Pages) {}

  hear(byte: number, seconds: number, reply: (byte: number, atSeconds: number) => void): void {
    if (byte !== Control.NewLine) {
      if (byte !== Control.Return && this.line.length < MOST.line) this.line += String.fromCharCode(byte);
      return;
    }
    const sent = this.takeLine(Number(seconds.toFixed(6)));
    if (!sent) return;
    if (this.sent.push(sent) > MOST.sent) this.sent.shift();
    if (!/^(GET|POST)S?$/.test(sent.command)) return;
    sent.answered = false;
    if (this.busyUntil > seconds + MOST.secondsBehind) return;
    this.busyUntil = Math.max(this.busyUntil, seconds) + SECONDS.toConnect;
    const page = this.pages?.(sent);
    sent.answered = page !== undefined;
    for (const each of typeof page === "string" ? toBytes(page) : (page ?? [])) {
      if (each === 0 || each === Control.Return) continue;
      this.busyUntil += SECONDS.perByte;
      reply(each, this.busyUntil);
    }
  }

  /** Gives the command that the line completes, if any. */
  private takeLine(seconds: number): Sent | undefined {
    const { line, post } = this;
    this.line = "";
    const [, word = "", argument = ""] = COMMAND.exec(line) ?? [];
    const command = word.toUpperCase();
    const [, stage = "", address = ""] = (/^POSTS?$/.test(command) && /^(\S*) *(.*)$/s.exec(argument)) || [];
    if (post && stage === "") {
      post.body = `${post.body}${line}\n`.slice(0, MOST.body);
      return undefined;
    }
    if (stage === "") return command === "" ? undefined : { seconds, command, argument };
    this.post = /^START$/i.test(stage) ? { argument: address, body: "" } : undefined;
    return post && /^END$/i.test(stage) ? { seconds, command, ...post } : undefined;
  }
}
