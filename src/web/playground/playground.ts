import { diagnosticsOf } from "../../assist/failures.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { languageLink, pageAddress } from "../address.ts";
import { fetchIndex, siteUrl } from "../client.ts";
import { ask } from "../dialog.ts";
import { button, element, show } from "../dom.ts";
import { findingsList } from "../findings.ts";
import { openFlasher } from "../flasher.ts";
import { keepOffline } from "../keep-offline.ts";
import { Notice, unfinishedNotice } from "../notice.ts";
import { type Index, PAGE_PREFIX } from "../protocol.ts";
import { isBasic, LONGEST_NAME, type Work } from "../work.ts";
import { allDrafts, type DraftEvents, isSameWork, OpenDraft, type SaveState } from "./drafts.ts";
import { fromFragment } from "./link.ts";
import { showPrograms } from "./open-dialog.ts";
import type { Opened } from "./read-files.ts";
import { showDownloads, showHandIn, showLink } from "./sharing.ts";
import { fresh, fromFiles, listed } from "./starts.ts";
import { slow } from "./thread.ts";
import { words } from "./words.ts";
import { Workbench } from "./workbench.ts";

const SAVE_WORDS = { saving: words.draftSaving, saved: words.draftSaved, failed: words.draftFailed };
const UNHEARD: DraftEvents = { state() {}, followed() {}, parted() {} };
const INDEX_RETRY_MS = 5000;

const notice = new Notice();
const notSaved = new Notice();
const name = element("input", { type: "text", maxlength: String(LONGEST_NAME), "aria-label": words.name });
const saveState = element("span", { class: "save-state hint" });
const otherLanguage = element("span");
const handIn = button(words.handInNow, () => showHandIn(draft.work), { hidden: true });
const workbench = new Workbench({ changed, tell });

/** The page is inert until there is one. */
let draft: OpenDraft;
let index: Index | undefined;

function tell(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0) notice.show(findingsList(diagnostics));
}

function changed(change: Partial<Work>): void {
  void draft.save({ ...draft.work, ...change });
}

function showSaveState(state: SaveState): void {
  saveState.dataset.state = state;
  show(saveState, SAVE_WORDS[state]);
  if (state === "failed" && !notSaved.element.hasChildNodes())
    notSaved.show(words.notSaved, button(words.download, offerDownloads));
  if (state !== "saved") return;
  notSaved.clear();
  document.title = `${draft.work.name} · ${words.playground}`;
  // Until now the address keeps the link, which a reload can open again.
  const address = pageAddress({ edit: draft.id });
  if (address !== location.pathname + location.search + location.hash) history.replaceState(null, "", address);
  show(otherLanguage, languageLink({ edit: draft.id }));
}

const DRAFT_EVENTS: DraftEvents = {
  state: showSaveState,
  parted: () => notice.show(words.parted),
  followed(work) {
    name.value = work.name;
    workbench.open(work, true);
  },
};

/** Work that is not yet a draft becomes a new one, unless one holds exactly that already. */
async function open({ works, diagnostics = [] }: Opened, isFirst = false): Promise<void> {
  if (!isFirst && !(await draft.save()) && !(await ask(words.loseUnsaved, words.throwAway))) return;
  const stored = await allDrafts();
  const isIt = (work: Work, each: Work & { id: string }): boolean =>
    "id" in work ? work.id === each.id : isSameWork(work, each);
  const [first, ...rest] = works.map((work) => stored.find((each) => isIt(work, each)) ?? work);
  for (const work of rest) {
    const other = new OpenDraft(work, UNHEARD);
    await other.save();
    other.close();
  }
  if (!first) return;
  if (!isFirst) draft.close();
  draft = new OpenDraft(first, DRAFT_EVENTS);
  name.value = first.name;
  if (!isFirst) notice.clear();
  tell(diagnostics);
  workbench.open(first);
  document.body.inert = false;
  workbench.focus();
  await draft.save();
}

/** What the address asks for. Failing that, the latest draft. */
async function firstWork(): Promise<Work> {
  const query = new URLSearchParams(location.search);
  try {
    if (location.hash.length > 1) return await fromFragment(location.hash);
    if (query.has("from")) return await listed(query.get("from") ?? "");
  } catch (error) {
    tell(diagnosticsOf(error));
  }
  const stored = await allDrafts();
  const asked = stored.find(({ id }) => id === query.get("edit"));
  if (!asked && query.get("edit") && !notice.element.hasChildNodes()) notice.show(words.draftGone);
  return asked ?? stored[0] ?? fresh("ts");
}

async function readIndex(): Promise<void> {
  const first = !index;
  index = (await fetchIndex().catch(() => undefined)) ?? index;
  handIn.hidden = !index?.hasInbox;
  if (!index) setTimeout(readIndex, INDEX_RETRY_MS);
  else if (first && index.isStatic) saveState.after(keepOffline());
}

function offerDownloads(): void {
  showDownloads(draft.work, workbench.built());
}

function offerFlash(): void {
  // Run leads to the error.
  if (workbench.isBroken) workbench.run();
  else flashDraft();
}

function flashDraft(): void {
  const { work } = draft;
  const programFor = async (firmware: Firmware, signal: AbortSignal) => {
    const subject = { files: work.files, target: firmware.name };
    const { program, parts, findings } = await slow.ask("build", [subject], signal);
    if (!program) throw new Failure(findings.map(({ fix, ...diagnostic }) => diagnostic));
    return { program, parts };
  };
  openFlasher({ title: work.name || words.unnamed, isListing: isBasic(work), programFor });
}

function bar(): HTMLElement {
  const icon = element("img", { src: siteUrl(`${PAGE_PREFIX}icon.svg`).href, alt: "" });
  const offerPrograms = (): void => {
    showPrograms(index, draft.id, open);
    void readIndex();
  };
  return element(
    "header",
    { class: "bar actions" },
    element(
      "a",
      { href: pageAddress(), title: words.toList, class: "home" },
      icon,
      element("h1", {}, words.playground),
    ),
    button(words.open, offerPrograms),
    element("div", { class: "title" }, name, saveState),
    button(words.share, () => showLink(draft.work)),
    button(words.download, offerDownloads),
    handIn,
    button(words.flash, offerFlash, { class: "outlined" }),
    otherLanguage,
  );
}

function onKey(event: KeyboardEvent): void {
  // Ctrl+S is a habit, and would offer to save the page itself.
  const action = { enter: () => workbench.run(), e: () => workbench.focus(), s: () => draft.save() }[
    event.key?.toLowerCase()
  ];
  // On a Mac, Ctrl+E belongs to the text field.
  if (
    !action ||
    event.defaultPrevented ||
    event.altKey ||
    !(event.ctrlKey || event.metaKey) ||
    document.querySelector("dialog[open]")
  )
    return;
  event.preventDefault();
  action();
}

function onDrop(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") fromFiles([...event.dataTransfer.files]).then(open, (error) => tell(diagnosticsOf(error)));
}

export async function showPlayground(): Promise<void> {
  document.title = words.playground;
  document.body.className = "playground";
  show(otherLanguage, languageLink({ edit: "" }));
  document.body.append(bar(), unfinishedNotice(words.unfinished), notSaved.element, notice.element, workbench.element);
  document.body.inert = true;
  void readIndex();
  const opening = open({ works: [await firstWork()] }, true);
  name.addEventListener("input", () => changed({ name: name.value }));
  addEventListener("keydown", onKey);
  for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrop, true);
  addEventListener("hashchange", () =>
    fromFragment(location.hash).then(
      (work) => open({ works: [work] }),
      (error) => tell(diagnosticsOf(error)),
    ),
  );
  await opening;
}
