// The page's entry: the list of programs, kept current by asking the server again and again.
import {
  ADD_ONS,
  type AddOn,
  type Endpoint,
  fetchLines,
  HTTP_PORT,
  isLoopback,
  OLDEST_FOR_ADD_ONS,
  postLines,
} from "./add-ons.ts";
import { Card } from "./card.ts";
import { fetchIndex } from "./client.ts";
import { choice, element, linesToType, present } from "./dom.ts";
import { type Index, PAGE_PREFIX } from "./protocol.ts";
import { language, words } from "./words.ts";

const POLL_MS = 1000;
/** Up to this many programs need no search box. */
const FEW_PROGRAMS = 5;

const cards = new Map<string, Card>();
const settings = element("div", { class: "settings" });
const search = element("input", { type: "search", placeholder: words.search, "aria-label": words.search });
const notice = element("p", { class: "notice", role: "status", hidden: true });
const list = element("div", { class: "programs" });
const handIn = element("section", { class: "hand-in", hidden: true });

let addOn: AddOn = "MixJuice";
let chosenHost: string | undefined;
let latest: Index | undefined;

/** The address that reached this page will reach a board too, unless it is one that only a browser can use. */
function endpointsOf({ hosts, port }: Index): Endpoint[] {
  const { hostname, protocol } = location;
  if (isLoopback(hostname) || protocol !== "http:") return hosts.map((host) => ({ host, port }));
  return [{ host: hostname, port: Number(location.port) || HTTP_PORT }];
}

function endpoint(): Endpoint {
  const endpoints = latest ? endpointsOf(latest) : [];
  return endpoints.find(({ host }) => host === chosenHost) ?? endpoints[0] ?? { host: "", port: HTTP_PORT };
}

function showNotice(text: string | false): void {
  notice.hidden = !text;
  notice.textContent = text || "";
}

function showSettings(index: Index): void {
  const hosts = endpointsOf(index).map(({ host }) => host);
  const addOns = choice(words.addOn, ADD_ONS, addOn, (chosen) => {
    addOn = chosen;
    showPrograms();
  });
  const addresses = choice(words.address, hosts, endpoint().host, (chosen) => {
    chosenHost = chosen;
    showPrograms();
  });
  settings.replaceChildren(
    ...present([endpoint().port !== HTTP_PORT && addOns, hosts.length > 1 && addresses, search]),
  );
}

function showHandIn({ hasInbox }: Index): void {
  handIn.hidden = !hasInbox;
  const lines = linesToType(postLines(addOn, endpoint(), "NAME"));
  if (handIn.lastChild?.isEqualNode(lines)) return;
  handIn.replaceChildren(element("h2", {}, words.handIn), element("p", {}, words.handInHow), lines);
}

function showPrograms(): void {
  if (!latest) return;
  const { programs } = latest;
  for (const [name, card] of cards) {
    if (programs.some((program) => program.name === name)) continue;
    card.element.remove();
    cards.delete(name);
  }
  search.hidden = programs.length <= FEW_PROGRAMS;
  for (const [position, program] of programs.entries()) {
    const card = cards.get(program.name) ?? new Card(program, (path) => fetchLines(addOn, endpoint(), path));
    cards.set(program.name, card);
    if (list.children[position] !== card.element) list.insertBefore(card.element, list.children[position] ?? null);
    card.element.hidden = !search.hidden && !card.matches(search.value);
    card.update(program);
  }
  showHandIn(latest);
  showNotice(programs.length === 0 ? words.empty : isLoopback(endpoint().host) && words.loopback);
}

async function poll(): Promise<void> {
  const index = await fetchIndex().catch(() => undefined);
  setTimeout(poll, POLL_MS);
  if (!index) return showNotice(words.offline);
  const moved = String(index.hosts) !== String(latest?.hosts);
  latest = index;
  if (moved) showSettings(index);
  showPrograms();
}

function masthead(): HTMLElement {
  const other = language === "ja" ? "en" : "ja";
  return element(
    "header",
    { class: "masthead" },
    element("img", { src: `${PAGE_PREFIX}icon.svg`, alt: "" }),
    element("div", {}, element("h1", {}, words.title), element("p", {}, words.lead)),
    element("a", { href: `?lang=${other}`, lang: other }, words.otherLanguage),
  );
}

document.documentElement.lang = language;
document.title = words.title;
search.addEventListener("input", showPrograms);
document.body.append(
  masthead(),
  element("main", {}, settings, notice, list, handIn),
  element("footer", {}, words.oldBoards(OLDEST_FOR_ADD_ONS.release)),
);
void poll();
