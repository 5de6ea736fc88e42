import { accessSync, constants, readdirSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { programBytes } from "../basic/program.ts";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import { errorCode, makeFolder, writeWhole } from "../host/files.ts";
import type { Receipt } from "../web/protocol.ts";
import { isBasic, type Work, workFrom } from "../web/work.ts";
import { realFolder } from "./folder.ts";
import { foldName, storablePart } from "./names.ts";
import { readPosted, type Sender } from "./posted.ts";
import { isAddOn, Refusal } from "./reply.ts";

export interface InboxEvents {
  received(path: string, bytes: number, from: string): void;
}

const MOST_KILOBYTES = 16;
/** TypeScript, with its comments, is far longer than its BASIC. */
const MOST_KILOBYTES_FROM_PAGE = 128;
const MOST_FILES = 1000;
const LONGEST_LABEL = 24;

function readBody(request: IncomingMessage, kilobytes = MOST_KILOBYTES): Promise<Buffer> {
  const most = kilobytes * 1024;
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new Refusal(413, addOnMessages["post-too-large"](kilobytes)));
    if (Number(request.headers["content-length"]) > most) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > most) refuse();
      else chunks.push(chunk);
    });
    // Neither half a program is stored, nor one whose sender has been told already that it came too late.
    const giveUp = (): void => reject(new Refusal(408, addOnMessages["request-too-slow"]()));
    request.on("end", () => (request.socket.writableEnded ? giveUp() : resolve(Buffer.concat(chunks))));
    request.on("error", giveUp);
  });
}

function senderOf(request: IncomingMessage): Sender {
  if (/micjack/i.test(request.headers["user-agent"] ?? "")) return "MicJack";
  return isAddOn(request) ? "board" : "computer";
}

/**
 * Another site can point its own name at this machine, and its pages then pass for ours. It cannot do that with an address,
 * with a name that only a local network knows, or under HTTPS, where the browser adds Sec-Fetch-Site.
 */
function isFromOwnPage({ headers: { origin, host = "", "sec-fetch-site": site } }: IncomingMessage): boolean {
  if (site !== undefined) return site === "same-origin";
  return origin === `http://${host}` && /^([\d.]+|\[.*\]|[^.]+|.+\.local)(:\d+)?$/i.test(host);
}

function readWork(body: Buffer): Work | undefined {
  try {
    return workFrom(JSON.parse(String(body)));
  } catch {
    return undefined;
  }
}

/** The last part of a path: a pupil's name, say. */
export function labelOf(url: string): string {
  const [path = ""] = url.split("?");
  const last = percentDecoded(path.split("/").findLast(Boolean) ?? "").replace(/\.(bas|bin|txt)$/i, "");
  return [...foldName(last)].slice(0, LONGEST_LABEL).join("");
}

/** The folder where posted programs are kept, numbered in order of arrival. */
export class Inbox {
  readonly realPath: string;
  readonly #path: string;
  readonly #events: InboxEvents;
  /** The address from which each name first came. */
  readonly #owners = new Map<string, string>();

  constructor(path: string, events: InboxEvents) {
    try {
      makeFolder(path);
      accessSync(path, constants.W_OK);
    } catch (error) {
      throw callFailure(commonMessages["file-unwritable"](path, errorCode(error)));
    }
    this.realPath = realFolder(path);
    this.#path = path;
    this.#events = events;
  }

  /** Stores the request's program, mistakes and all. The path's label goes into the file's name. */
  async accept(request: IncomingMessage): Promise<Message> {
    // Otherwise any site that a pupil visits could fill the inbox.
    if (request.headers.origin !== undefined) throw new Refusal(403, addOnMessages["post-from-page"]());
    const from = request.socket.remoteAddress ?? "";
    const { program, text } = readPosted(await readBody(request), senderOf(request));
    const { number, stem } = this.#placeFor(request);
    const path = `${stem}.bas`;
    writeWhole(path, text, { replace: false });
    this.#events.received(path, programBytes(program.lines), from);
    return addOnMessages["post-saved"](number, programBytes(program.lines));
  }

  /** Stores what the playground hands in, as it was typed and without reading it. Several files get a folder. */
  async acceptWork(request: IncomingMessage): Promise<Receipt> {
    if (!isFromOwnPage(request)) throw new Refusal(403, addOnMessages["post-from-page"]());
    const body = await readBody(request, MOST_KILOBYTES_FROM_PAGE);
    const work = readWork(body);
    if (!work) throw new Refusal(422, addOnMessages["post-unreadable"]());
    const { number, stem } = this.#placeFor(request);
    const lone = work.files.length === 1 && `${stem}${isBasic(work) ? ".bas" : ".ts"}`;
    for (const { name, text } of work.files) writeWhole(lone || join(stem, name), text, { replace: false });
    const bytes = Buffer.byteLength(work.files.map(({ text }) => text).join(""));
    this.#events.received(lone || stem, bytes, request.socket.remoteAddress ?? "");
    return { number };
  }

  #placeFor({ url = "", socket }: IncomingMessage): { number: number; stem: string } {
    const number = this.#nextNumber();
    const suffix = this.#nameFor(labelOf(url), socket.remoteAddress ?? "");
    return { number, stem: join(this.#path, `${String(number).padStart(3, "0")}-${suffix}`) };
  }

  /** A second pupil of one name is told apart by the address. */
  #nameFor(label: string, from: string): string {
    const name = storablePart(label) || "program";
    if (!this.#owners.has(name)) this.#owners.set(name, from);
    return this.#owners.get(name) === from ? name : `${name}-from-${storablePart(from)}`;
  }

  /** Counted afresh each time, since the teacher may empty or remove the folder during a lesson. */
  #nextNumber(): number {
    makeFolder(this.#path);
    const files = readdirSync(this.#path);
    if (files.length >= MOST_FILES) throw new Refusal(507, addOnMessages["post-inbox-full"]());
    return 1 + Math.max(0, ...files.map((file) => Number(/^(\d{3,9})-/.exec(file)?.[1] ?? 0)));
  }
}
