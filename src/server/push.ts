import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { unescape as percentDecoded } from "node:querystring";
import { listedLine, type Program } from "../basic/program.ts";
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import { callFailure, type Failure, programFailure } from "../diagnostics/diagnostic.ts";
import { fromBytes, toBytes, toUnicode } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { unpacedDataCommands, writeListing } from "../listing/write.ts";
import { STATUS_HEADER } from "./reply.ts";

/** Sharing sites look for "MixJuice" here before they accept a program. */
const USER_AGENT = "MixJuice-1.0.2 (compatible; ichigo)";
const MOST_REPLY_BYTES = 4096;
const MOST_REPLY_LINES = 24;
/** Shorter parts of an address, such as `mj`, are too common in a reply to be struck out of it. */
const SHORTEST_KEY = 3;

export interface Answer {
  readonly status: number;
  /** The start of the reply, without anything from the address that could be a key. */
  readonly lines: readonly string[];
}

/** As on the board, `http://` may be left out. The failure does not repeat the text, which may hold a key. */
export function parseEndpoint(text: string): URL {
  const address = /^[^/?]*:\/\//.test(text) ? text : `http://${text}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  throw callFailure(serverMessages["push-bad-url"]());
}

/** What LIST would print, then the POKEs for any data that the program keeps beyond its lines. */
export function postedForm(program: Program, target: Firmware): Uint8Array {
  // The site will type it into boards, so it must be typable.
  writeListing(program, "bin", target);
  return toBytes(
    [...program.lines.map(listedLine), ...unpacedDataCommands(program, target)].map((line) => `${line}\n`).join(""),
  );
}

/** A key may stand anywhere but in the host's name, and a site may repeat it encoded or not. */
function withoutKeys(text: string, url: URL): string {
  const query = url.search.slice(1).split("&");
  const values = query.map((pair) => pair.slice(pair.indexOf("=") + 1));
  const keys = [url.username, url.password, ...url.pathname.split("/"), ...query, ...values]
    .concat([...url.searchParams.values()])
    .flatMap((key) => [key, percentDecoded(key), encodeURIComponent(percentDecoded(key))])
    .filter((key) => key.length >= SHORTEST_KEY)
    .sort((a, b) => b.length - a.length)
    .map((key) => key.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return keys.length === 0 ? text : text.replace(new RegExp(keys.join("|"), "gi"), "***");
}

/** Whole lines only, since half a key would not be recognised. */
async function readStart(response: IncomingMessage): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of response) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MOST_REPLY_BYTES) return bytes.subarray(0, bytes.lastIndexOf("\n", MOST_REPLY_BYTES) + 1);
  }
  return bytes;
}

/** A reply meant for a board's screen is in the board's characters; an error page is more often UTF-8. */
function decodeLines(bytes: Buffer): string[] {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).split(/\r?\n/);
  } catch {
    return fromBytes(bytes).split(/\r?\n/).map(toUnicode);
  }
}

function connectionFailure(url: URL, error: NodeJS.ErrnoException): Failure {
  // Only the code: Node's own message may repeat the address.
  const cause = error.code ?? error.name;
  const id = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(cause) ? "push-untrusted" : "push-unreachable";
  return programFailure(serverMessages[id](url.origin, cause));
}

/** Posts raw board bytes as `MJ POST` does: one request with a Content-Length, and no redirect followed. */
export async function post(url: URL, body: Uint8Array, timeoutSeconds: number): Promise<Answer> {
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  const headers = { "User-Agent": USER_AGENT, "Content-Length": body.length, Connection: "close" };
  try {
    const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, { method: "POST", headers, signal });
    // Once the reply has begun, reading it reports the same error.
    request.on("error", () => {}).end(body);
    const [response] = (await once(request, "response")) as [IncomingMessage];
    const lines = decodeLines(await readStart(response)).filter((line) => line.trim() !== "");
    return {
      status: Number(response.headers[STATUS_HEADER]) || (response.statusCode ?? 0),
      lines: lines.slice(0, MOST_REPLY_LINES).map((line) => withoutKeys(line, url)),
    };
  } catch (error) {
    if (signal.aborted) throw programFailure(serverMessages["push-timeout"](url.origin, timeoutSeconds));
    throw connectionFailure(url, error as NodeJS.ErrnoException);
  }
}

export function requireAccepted(url: URL, { status }: Answer): void {
  if (status >= 400) throw programFailure(serverMessages["push-refused"](url.origin, status));
  if (status >= 300) throw programFailure(serverMessages["push-redirected"](url.origin, status));
}
