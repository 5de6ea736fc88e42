// The list of programs, kept current by asking the server again and again.
import { fetchLines, isLoopback, OLDEST_FOR_ADD_ONS, postLines } from "./add-ons.ts";
import { languageLink, pageAddress } from "./address.ts";
import { Card, type Choices } from "./card.ts";
import { fetchIndex, siteUrl } from "./client.ts";
import { element, linesToType, show } from "./dom.ts";
import { keepOffline } from "./keep-offline.ts";
import { keptCopies } from "./kept-copies.ts";
import { unfinishedNotice } from "./notice.ts";
import { type Index, PAGE_PREFIX, type Summary } from "./protocol.ts";
import { Settings } from "./settings.ts";
import { words } from "./words.ts";

const POLL_MS = 1000;
/** Up to this many programs need no search box. */
const FEW_PROGRAMS = 5;

/** A card outlasts its file's absence, which may be only the moment of a save or of a restart. */
const cards = new Map<string, Card>();
const settings = new Settings();
const search = element("input", { type: "search", placeholder: words.search, "aria-label": words.search });
const controls = element("div", { class: "settings", hidden: true }, ...settings.switches, search);
const offline = element("p", { class: "notice offline", role: "alert" });
const notice = element("p", { class: "notice", role: "status" });
const list = element("div", { class: "programs" });
const handIn = element("section", { class: "hand-in" });
const footer = element("footer", {}, words.oldBoards(OLDEST_FOR_ADD_ONS.release));

let latest: Index | undefined;

function showCards(programs: readonly Summary[], choices: Choices): void {
  const listed = programs.map((program) => {
    const card = cards.get(program.name) ?? new Card(program, choices);
    cards.set(program.name, card);
    card.update(program, choices);
    card.element.hidden = !search.hidden && !card.matches(search.value);
    return card.element;
  });
  for (const { element } of cards.values()) if (!listed.includes(element)) element.remove();
  for (const [position, card] of listed.entries()) {
    if (list.children[position] !== card) list.insertBefore(card, list.children[position] ?? null);
  }
}

function showPage(): void {
  if (!latest) return;

  const { programs, hasInbox } = latest;
  const { target, addOn, endpoint } = settings.read(latest);
  controls.hidden = false;
  search.hidden = programs.length <= FEW_PROGRAMS;
  showCards(programs, { target, linesFor: (path, ending) => fetchLines(addOn, endpoint, path, ending) });
  const handInLines = linesToType(postLines(addOn, endpoint, "NAME", target.platform));
  show(handIn, ...(hasInbox ? [element("h2", {}, words.handIn), element("p", {}, words.handInHow), handInLines] : []));
  if (programs.length === 0) show(notice, words.empty);
  else if (!list.querySelector("article:not([hidden])")) show(notice, words.noMatch(search.value));
  else show(notice, isLoopback(endpoint.host) ? words.loopback : latest.isStatic && words.typeExactly);
}

async function poll(): Promise<void> {
  const index = await fetchIndex().catch(() => undefined);
  if (index?.isStatic) footer.append(" ", keepOffline());
  else setTimeout(poll, POLL_MS);
  show(offline, !index && words.offline);
  latest = index ?? latest;
  showPage();
}

function masthead(): HTMLElement {
  return element(
    "header",
    { class: "masthead" },
    element("img", { src: siteUrl(`${PAGE_PREFIX}icon.svg`).href, alt: "" }),
    element("div", {}, element("h1", {}, words.title), element("p", {}, words.lead)),
    element("a", { href: pageAddress({ edit: "" }), class: "button primary" }, words.write),
    languageLink(),
  );
}

export function showList(): void {
  document.title = words.title;
  search.addEventListener("input", showPage);
  controls.addEventListener("change", showPage);
  const main = element("main", {}, unfinishedNotice(words.unfinished), keptCopies(), controls, notice, list, handIn);
  document.body.append(offline, masthead(), main, footer);
  void poll();
}
