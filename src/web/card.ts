import { spellSlots } from "../basic/parts.ts";
import { programBytes } from "../basic/program.ts";
import { type Firmware, MAIN_TARGETS, releasesFrom, seriesHas } from "../firmware/firmware.ts";
import { EXTENSIONS, FORMATS } from "../listing/listing.ts";
import { pageAddress } from "./address.ts";
import { fetchBuild, fetchProgram, siteUrl } from "./client.ts";
import { button, type Child, download, element, linesToType, show } from "./dom.ts";
import { findingsList } from "./findings.ts";
import { describeRange } from "./firmware-range.ts";
import { openFlasher } from "./flasher.ts";
import { type Listed, listingView } from "./listing-view.ts";
import { markdown } from "./markdown.ts";
import { memoryMeter } from "./memory-meter.ts";
import { openPlayer } from "./player.ts";
import { type Build, INSTALL_ENDING, type Summary, titleOf } from "./protocol.ts";
import { preview } from "./screen.ts";
import { language, words } from "./words.ts";
import { isTypeScriptFile } from "./work.ts";

/** What the page's settings mean for a card. */
export interface Choices {
  readonly target: Firmware;
  /** The lines that fetch a path. */
  linesFor(path: string, ending?: string): string[];
}

function meterOf(parts: readonly Listed[], { limits }: Firmware): HTMLElement[] {
  const sizes = parts.flatMap(({ program }) => [
    programBytes(program.lines),
    ...program.data.map(({ bytes }) => bytes.length),
  ]);
  return memoryMeter(
    sizes.reduce((sum, size) => sum + size),
    limits.programBytes * parts.length,
  );
}

/** A `details` that stays open, and keeps the focus, when what it holds changes. */
class Fold {
  readonly #summary = element("summary");
  readonly #content = element("div");
  readonly element: HTMLDetailsElement;

  constructor(kind: string) {
    this.element = element("details", { class: kind, hidden: true }, this.#summary, this.#content);
  }

  show(summary: string, content: Child): void {
    this.element.hidden = !content;
    show(this.#summary, summary);
    show(this.#content, content);
  }
}

/** Width, case, composition and the two kinds of kana make no difference to a search. */
function searchable(text: string): string {
  const toKatakana = (kana: string): string => String.fromCharCode(kana.charCodeAt(0) + 0x60);
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\u3041-\u3096]/g, toKatakana)
    .trim();
}

/** A browser sends a download past the service worker, which is all that answers offline. */
async function downloadKept(event: Event, link: HTMLAnchorElement): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  event.preventDefault();
  download(link.download, await (await fetch(link.href)).blob());
}

/** One program on the page. Its controls stay in place through edits, and it asks for its build only once in view. */
export class Card {
  readonly element: HTMLElement;
  readonly #heading = element("h2", { translate: "no" });
  readonly #badge = element("span");
  readonly #screen = element("div", { class: "preview" });
  readonly #brief = element("div");
  readonly #toType = element("div");
  readonly #memory = element("div", { class: "memory" });
  readonly #play = button(words.play, () => this.#openPlayer(), { class: "primary play" });
  readonly #links = FORMATS.map((format) => element("a", { title: words[format] }, EXTENSIONS[format]));
  readonly #edit = element("a", { class: "button edit" }, words.edit);
  readonly #offer: HTMLElement;
  readonly #listing = new Fold("listing");
  readonly #checks = new Fold("checks");
  readonly #clean = element("p", { class: "clean", hidden: true }, words.noFindings);
  #summary: Summary;
  #choices: Choices;
  #inView = false;
  /** The keys of the build that has been asked for, and of the one that is shown. */
  #asked = "";
  #shown: { readonly key: string; readonly build: Build } | undefined;

  constructor(summary: Summary, choices: Choices) {
    this.#summary = summary;
    this.#choices = choices;
    const flash = (): void =>
      openFlasher({
        title: titleOf(this.#summary, language),
        isListing: !this.#summary.files.some(isTypeScriptFile),
        programFor: (target, stop) => fetchProgram(summary.name, target, stop),
      });
    const downloads = element("span", { class: "downloads" }, element("span", { class: "caption" }, words.download));
    downloads.append(...this.#links);
    for (const link of this.#links) link.addEventListener("click", (event) => downloadKept(event, link));
    const actions = element("div", { class: "actions" }, this.#play, button(words.flash, flash), downloads);
    this.#offer = element("div", { class: "offer", hidden: true }, this.#memory, actions);
    const header = element("header", {}, this.#heading, this.#badge, this.#edit);
    this.element = element(
      "article",
      { "data-name": summary.name },
      this.#screen,
      element("div", { class: "body" }, header, this.#brief, this.#toType, this.#offer),
      element("div", { class: "details" }, this.#listing.element, this.#checks.element, this.#clean),
    );
    this.#screen.addEventListener("click", () => this.#openPlayer());
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        this.#inView = true;
        this.update(this.#summary, this.#choices);
      },
      { rootMargin: "100%" },
    );
    observer.observe(this.element);
  }

  matches(query: string): boolean {
    const { name, title, files } = this.#summary;
    return searchable([name, title?.en, title?.ja, ...files].join("\n")).includes(searchable(query));
  }

  update(summary: Summary, choices: Choices): void {
    this.#summary = summary;
    this.#choices = choices;
    const { name, state } = summary;
    const { target } = choices;
    this.element.dataset.state = state;
    this.#edit.href = pageAddress({ edit: "", from: name });
    this.#edit.hidden = state === "clash";
    this.#badge.className = `badge ${state}`;
    show(this.#heading, titleOf(this.#summary, language));
    show(
      this.#badge,
      state === "ready" ? describeRange(summary, language) : state === "building" ? words.building : words.broken,
    );
    // A file that is being built again most likely keeps its lines.
    if (state !== "building") show(this.#toType, ...(state === "ready" ? this.#howToFetch() : []));
    for (const link of this.#links) {
      link.href = siteUrl(`/${target.name}/${name}${link.text}`).pathname;
      link.download = `${titleOf(summary)}-${target.name}${link.text}`;
    }
    const isStale = this.#shown?.key !== this.#key;
    this.element.ariaBusy = this.#play.ariaDisabled = String(isStale);
    if (isStale && this.#inView && state !== "building" && this.#asked !== this.#key) void this.#load(this.#key);
  }

  get #key(): string {
    return [this.#summary.revision, this.#summary.files, this.#choices.target.name].join();
  }

  #howToFetch(): Child[] {
    const { name, oldest, preferred, unfit } = this.#summary;
    const { target, linesFor } = this.#choices;
    if (unfit.includes(target.name)) return [element("p", {}, words.doesNotFit(target.name))];
    const isCutDown = releasesFrom(target).some((later) => later !== target && later.name === preferred);
    const cutDown = isCutDown && element("p", { class: "hint" }, words.cutDown(preferred ?? ""));
    if (!seriesHas(target, "mixJuice")) {
      return [element("p", { class: "hint" }, words.useFlash(target.name)), cutDown];
    }
    const slots =
      this.#shown?.key === this.#key ? this.#shown.build.parts?.map(({ slot }) => slot) : this.#summary.slots;
    const path = target.name === oldest && MAIN_TARGETS.includes(target) ? name : `${target.name}/${name}`;
    const lines = linesFor(path, slots && INSTALL_ENDING);
    const warning = slots && element("p", { class: "notice" }, words.installErases(spellSlots(slots)));
    return [element("span", { class: "caption" }, words.typeThis), linesToType(lines), warning, cutDown];
  }

  async #load(key: string): Promise<void> {
    this.#asked = key;
    const { target } = this.#choices;
    const build = await fetchBuild(this.#summary.name, target).catch(() => undefined);
    if (this.#asked === key) this.#asked = "";
    if (!build || this.#key !== key) return;
    this.#shown = { key, build };
    const { program, parts, diagnostics, help } = build;
    this.element.classList.toggle("unplayable", !program);
    this.#offer.hidden = !program;
    this.#screen.replaceChildren(program ? preview(program, target, parts) : "");
    const listed = parts ?? (program ? [{ program }] : []);
    this.#memory.replaceChildren(...(program ? meterOf(listed, target) : []));
    show(this.#brief, help && markdown(help[language].brief, "brief"));
    this.#listing.show(
      words.listing(listed.flatMap((part) => part.program.lines).length),
      program && listingView(listed),
    );
    // What to type would only be the comments that say how to install.
    for (const link of this.#links) link.hidden = parts !== undefined && link.text === EXTENSIONS.bin;
    this.#checks.show(words.findings(diagnostics.length), diagnostics.length > 0 && findingsList(diagnostics));
    this.#checks.element.open ||= !program;
    this.#clean.hidden = diagnostics.length > 0;
    this.update(this.#summary, this.#choices);
  }

  #openPlayer(): void {
    const { program, parts, help } = (this.#shown?.key === this.#key && this.#shown.build) || {};
    if (program)
      openPlayer(titleOf(this.#summary, language), {
        program,
        parts,
        firmware: this.#choices.target,
        help: help?.[language],
      });
  }
}
