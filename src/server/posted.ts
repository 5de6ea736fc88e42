// What a board printed between POST START and POST END, as a program. src/web/add-ons.ts has the lines that print it.
import { fromImage, type Program, programBytes } from "../basic/program.ts";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import { fromBytes } from "../firmware/charset.ts";
import { PLATFORMS, type Platform } from "../firmware/platforms.ts";
import { readListing } from "../listing/read.ts";
import { listingText } from "../listing/write.ts";
import { Refusal } from "./reply.ts";

export type Sender = "MicJack" | "board" | "computer";

/** MicJack reads far slower than LIST prints, and drops in silence what this buffer cannot hold. */
const MICJACK_BUFFER_BYTES = 256;
/** Longer than any line of a program. */
const HEX_DUMP = /[0-9A-F]{255,}/g;
/** The answer to `?FREE()`, before the listing. */
const FREE_BYTES = /^(?:OK\s+)*(\d{1,4})\r?\n/;

function refuse(id: "post-damaged" | "post-unpaced" | "post-unreadable"): never {
  throw new Refusal(422, addOnMessages[id]());
}

/** A post that accounts for a program area of a size that no board has must have lost something. */
function platformWith(room: number): Platform {
  return Object.values(PLATFORMS).find(({ capacity }) => capacity.programBytes === room) ?? refuse("post-damaged");
}

/** A dump has a fixed length, so any loss shows. Beyond the lines lie the remains of deleted ones. */
function fromDump(hex: string): Program {
  const lines = fromImage(Buffer.from(hex, "hex"), platformWith(hex.length / 2))?.lines ?? [];
  return lines.length > 0 ? { lines, data: [] } : refuse("post-unreadable");
}

function fromList(body: Uint8Array, sender: Sender): Program {
  if (sender === "MicJack" && body.length >= MICJACK_BUFFER_BYTES) refuse("post-unpaced");
  const free = sender === "computer" ? null : FREE_BYTES.exec(fromBytes(body));
  // A board's kana can happen to be valid UTF-8, so for a board the encoding is not guessed.
  const encoding = sender === "computer" ? undefined : "raw";
  const { program } = readListing(body.subarray(free?.[0].length), { file: "POST", encoding });
  const room = programBytes(program.lines) + Number(free?.[1]);
  if (free) platformWith(room);
  return program;
}

/** Throws a Refusal unless the post is one program, and whole as far as can be told. */
export function readPosted(body: Uint8Array, sender: Sender): { program: Program; text: string } {
  try {
    const dump = sender === "computer" ? undefined : fromBytes(body).match(HEX_DUMP)?.at(-1);
    const program = dump ? fromDump(dump) : fromList(body, sender);
    return { program, text: listingText(program) };
  } catch (error) {
    if (error instanceof Failure) refuse("post-unreadable");
    throw error;
  }
}
