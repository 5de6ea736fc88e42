import { type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Language, Message } from "../diagnostics/message.ts";
import { type BoardText, toUnicode } from "../firmware/charset.ts";
import { messageAsComments } from "./comments.ts";

/** An add-on always gets 200, so the real status travels in this header, for `push` to read. */
export const STATUS_HEADER = "ichigo-status";

/** Closing on unread input resets the connection, which can lose the reply. The sender gets this long to finish. */
const LINGER_MS = 2000;
const SLOWEST_READER_MS = 30_000;

export interface Client {
  /** It types whatever it is sent into a board. */
  readonly isAddOn: boolean;
  readonly language: Language;
}

export interface Reply {
  readonly status: number;
  readonly headers: OutgoingHttpHeaders;
  /** A byte a character. Node sends such a string in the same write as the headers. */
  readonly body: string;
}

/** Thrown to answer with a message instead of what was asked for. */
export class Refusal {
  constructor(
    readonly status: number,
    readonly message: Message,
  ) {}
}

/** No browser speaks HTTP/1.0, so an unknown client that does is taken for a clone: that is the safe mistake. */
export function isAddOn({ headers, httpVersion }: IncomingMessage): boolean {
  return httpVersion !== "1.1" || /mixjuice|micjack/i.test(headers["user-agent"] ?? "");
}

export function bytesReply(body: BoardText, type = "application/octet-stream", extra?: OutgoingHttpHeaders): Reply {
  const headers = { "Content-Type": type, "Content-Length": body.length, Connection: "close" };
  return { status: 200, headers: { ...headers, "Cache-Control": "no-store", ...extra }, body };
}

export function textReply(text: string, type: string, extra?: OutgoingHttpHeaders): Reply {
  const headers = { "X-Content-Type-Options": "nosniff", ...extra };
  return bytesReply(Buffer.from(text).toString("latin1"), `${type}; charset=utf-8`, headers);
}

const gzipped = new WeakMap<Reply, Promise<Buffer>>();
const WORTH_COMPRESSING_BYTES = 16_384;

/** For the page's scripts: a whole class fetches megabytes of them at once. */
export async function compressed(reply: Reply, { headers }: IncomingMessage): Promise<Reply> {
  if (reply.body.length < WORTH_COMPRESSING_BYTES || !/\bgzip(?!;)/.test(`${headers["accept-encoding"]}`)) return reply;
  const packing = gzipped.get(reply) ?? promisify(gzip)(Buffer.from(reply.body, "latin1"));
  gzipped.set(reply, packing);
  const body = (await packing).toString("latin1");
  const packed = { "Content-Encoding": "gzip", "Content-Length": body.length, Vary: "Accept-Encoding" };
  return { ...reply, headers: { ...reply.headers, ...packed }, body };
}

export function commentReply(comments: BoardText, client: Client, status = 200): Reply {
  if (client.isAddOn) return bytesReply(comments, "text/plain", { [STATUS_HEADER]: status });
  return { ...textReply(comments.split("\n").map(toUnicode).join("\n"), "text/plain"), status };
}

export function messageReply(message: Message, client: Client, status = 200): Reply {
  return commentReply(messageAsComments(message, client.language), client, status);
}

/** One write: MicJack takes the first moment with no byte waiting for the end of the body. */
export function send(response: ServerResponse, { status, headers, body }: Reply): void {
  const request = response.req;
  response.writeHead(status, headers);
  if (request.method !== "POST" || request.complete) {
    response.end(body, "latin1");
    // Most replies go out at once. For the rest, a client that stops reading is dropped.
    if (response.writableLength > 0) response.setTimeout(SLOWEST_READER_MS);
    return;
  }
  response.write(body, "latin1");
  const timer = setTimeout(() => response.end(), LINGER_MS).unref();
  request.resume().once("close", () => {
    clearTimeout(timer);
    response.end();
  });
}

/** Answers on a connection whose request Node's parser gave up on. */
export function sendUnparsed(socket: Duplex, { status, headers, body }: Reply): void {
  const head = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${head.join("")}\r\n${body}`, "latin1");
  setTimeout(() => socket.destroy(), LINGER_MS).unref();
}
