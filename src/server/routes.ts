import type { IncomingMessage } from "node:http";
import { unescape as percentDecoded } from "node:querystring";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { findFirmware } from "../firmware/firmware.ts";
import { HAND_IN_PATH, PAGE_PREFIX } from "../web/protocol.ts";
import { menu } from "./menu.ts";
import { assetReply, jsonReply, pageReply } from "./page-routes.ts";
import { within } from "./patience.ts";
import { programReply } from "./program-routes.ts";
import { type Client, commentReply, compressed, messageReply, Refusal, type Reply } from "./reply.ts";
import type { Site } from "./site.ts";

/** MicJack gives up after 5 s without a reply. */
const ADD_ON_PATIENCE_MS = 4000;

/** Programs as add-ons were sent them, by address. A whole class asks for the same few. */
const sent = new WeakMap<object, Map<string, Reply>>();
const MOST_ADDRESSES_KEPT = 256;

function sentAlready({ library: { edition } }: Site): Map<string, Reply> {
  const replies = sent.get(edition) ?? new Map<string, Reply>();
  if (replies.size >= MOST_ADDRESSES_KEPT) replies.clear();
  sent.set(edition, replies);
  return replies;
}

/** What to send for a request. Throws a Refusal where that is a message. */
export async function route(request: IncomingMessage, client: Client, site: Site): Promise<Reply> {
  const { url = "" } = request;
  const replies = client.isAddOn && request.method === "GET" ? sentAlready(site) : undefined;
  const known = replies?.get(url);
  if (known) return known;

  const [path = "", query] = url.split("?");
  const segments = path.split("/").filter(Boolean);

  if (request.method === "POST") {
    if (!site.inbox) throw new Refusal(403, addOnMessages["post-no-inbox"]());
    if (!client.isAddOn && path.startsWith(HAND_IN_PATH)) return jsonReply(await site.inbox.acceptWork(request));
    return messageReply(await site.inbox.accept(request), client);
  }
  if (request.method !== "GET" && request.method !== "HEAD") throw new Refusal(501, addOnMessages["bad-method"]());

  // A wrong name is told to end the address with a slash, so that works after a firmware too.
  const onlyFirmware = segments.length === 1 && path.endsWith("/") && findFirmware(segments[0] ?? "") !== undefined;
  if (segments.length === 0 || onlyFirmware) {
    if (!client.isAddOn && request.headers.accept?.includes("text/html")) return assetReply("index.html");
    return commentReply(menu(await site.library.summaries(), Number(query), client.language), client);
  }
  if (!client.isAddOn && path.startsWith(PAGE_PREFIX)) return compressed(await pageReply(path, site), request);

  const names = segments.map((segment) => percentDecoded(segment));
  const program = programReply(names, client, site);
  if (!client.isAddOn) return program;
  const reply = await within(ADD_ON_PATIENCE_MS, program);
  if (!reply) throw new Refusal(503, addOnMessages["still-building"]());
  replies?.set(url, reply);
  return reply;
}
