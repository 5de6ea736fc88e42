import type { IncomingMessage } from "node:http";
import { unescape as percentDecoded } from "node:querystring";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { PAGE_PREFIX } from "../web/protocol.ts";
import { menu } from "./menu.ts";
import { assetReply, pageReply } from "./page-routes.ts";
import { within } from "./patience.ts";
import { programReply } from "./program-routes.ts";
import { type Client, commentReply, messageReply, Refusal, type Reply } from "./reply.ts";
import type { Site } from "./site.ts";

/** MicJack gives up after 5 s without a reply. */
const ADD_ON_PATIENCE_MS = 4000;

/** What to send for a request. Throws a Refusal where that is a message. */
export async function route(request: IncomingMessage, client: Client, site: Site): Promise<Reply> {
  const [path = "", query] = (request.url ?? "").split("?");
  const segments = path.split("/").filter(Boolean);

  if (request.method === "POST") {
    if (!site.inbox) throw new Refusal(403, addOnMessages["post-no-inbox"]());
    return messageReply(await site.inbox.accept(request, percentDecoded(segments.at(-1) ?? "")), client);
  }
  if (request.method !== "GET" && request.method !== "HEAD") throw new Refusal(501, addOnMessages["bad-method"]());

  if (segments.length === 0) {
    if (!client.isAddOn && request.headers.accept?.includes("text/html")) return assetReply("index.html");
    return commentReply(menu(await site.library.summaries(), Number(query), client.language), client);
  }
  if (!client.isAddOn && path.startsWith(PAGE_PREFIX)) return pageReply(path, site);

  const names = segments.map((segment) => percentDecoded(segment));
  const program = programReply(names, client, site);
  if (!client.isAddOn) return program;
  return (await within(ADD_ON_PATIENCE_MS, program)) ?? messageReply(addOnMessages["still-building"](), client, 503);
}
