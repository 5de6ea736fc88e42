import { accessSync, constants, readdirSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { type Program, programBytes } from "../basic/program.ts";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { commonMessages } from "../diagnostics/catalogue/common.ts";
import { callFailure, Failure } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import { errorCode, makeFolder, writeWhole } from "../host/files.ts";
import { readListing } from "../listing/read.ts";
import { listingText } from "../listing/write.ts";
import { realFolder } from "./folder.ts";
import { typablePart } from "./names.ts";
import { isAddOn, Refusal } from "./reply.ts";

export interface InboxEvents {
  received(path: string, bytes: number): void;
}

const MOST_KILOBYTES = 16;
const MOST_FILES = 1000;
const LONGEST_LABEL = 24;

function readBody(request: IncomingMessage): Promise<Buffer> {
  const most = MOST_KILOBYTES * 1024;
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new Refusal(413, addOnMessages["post-too-large"](MOST_KILOBYTES)));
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

function readPosted(body: Uint8Array, fromBoard: boolean): { program: Program; text: string } {
  try {
    // A board's kana can happen to be valid UTF-8, so for a board the encoding is not guessed.
    const { program } = readListing(body, { file: "POST", encoding: fromBoard ? "raw" : undefined });
    return { program, text: listingText(program) };
  } catch (error) {
    throw error instanceof Failure ? new Refusal(422, addOnMessages["post-unreadable"]()) : error;
  }
}

/** The folder where posted programs are kept, numbered in order of arrival. */
export class Inbox {
  readonly realPath: string;
  readonly #path: string;
  readonly #events: InboxEvents;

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

  /** Stores the request's program, mistakes and all. The label, a pupil's name say, goes into the file's name. */
  async accept(request: IncomingMessage, label: string): Promise<Message> {
    // Otherwise any site that a pupil visits could fill the inbox.
    if (request.headers.origin !== undefined) throw new Refusal(403, addOnMessages["post-from-page"]());
    const { program, text } = readPosted(await readBody(request), isAddOn(request));
    const number = this.#nextNumber();
    const suffix = typablePart(label.replace(/\.(bas|bin|txt)$/i, "").slice(0, LONGEST_LABEL)) || "program";
    const path = join(this.#path, `${String(number).padStart(3, "0")}-${suffix}.bas`);
    writeWhole(path, text, { replace: false });
    this.#events.received(path, programBytes(program.lines));
    return addOnMessages["post-saved"](number, programBytes(program.lines));
  }

  /** Counted afresh each time, since the teacher may empty or remove the folder during a lesson. */
  #nextNumber(): number {
    makeFolder(this.#path);
    const files = readdirSync(this.#path);
    if (files.length >= MOST_FILES) throw new Refusal(507, addOnMessages["post-inbox-full"]());
    return 1 + Math.max(0, ...files.map((file) => Number(/^(\d{3,9})-/.exec(file)?.[1] ?? 0)));
  }
}
