import { type Program, programBytes } from "../basic/program.ts";
import { toUnicode } from "../firmware/charset.ts";
import { DEFAULT_TARGET, type Firmware, findFirmware, firmwareOf, seriesHas, TARGETS } from "../firmware/firmware.ts";
import { EXTENSIONS, FORMATS } from "../listing/listing.ts";
import { fetchBuild } from "./client.ts";
import { button, choice, element, linesToType, present } from "./dom.ts";
import { findingsList } from "./findings.ts";
import { openFlasher } from "./flasher.ts";
import { openPlayer, preview } from "./player.ts";
import type { Build, Summary } from "./protocol.ts";
import { language, words } from "./words.ts";

/** The lines that fetch a path, for the add-on and address now chosen. */
type LinesFor = (path: string) => string[];

function memoryMeter({ lines, data }: Program, { limits }: Firmware): HTMLElement {
  const used = programBytes(lines) + data.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const all = limits.programBytes;
  const figure = words.bytesUsed(
    used.toLocaleString(language),
    all.toLocaleString(language),
    Math.max(0, all - used).toLocaleString(language),
  );
  const range = { "aria-valuemax": String(all), "aria-valuenow": String(used) };
  const meter = element("div", { class: "meter", role: "meter", "aria-label": words.memory, ...range });
  meter.style.setProperty("--used", `${(100 * used) / all}%`);
  return element(
    "div",
    { class: "memory" },
    element("span", { class: "caption" }, words.memory),
    element("span", { class: "figure" }, figure),
    meter,
  );
}

function downloads(name: string, target: Firmware): HTMLElement {
  const links = FORMATS.map((format) => {
    const extension = EXTENSIONS[format];
    const href = `/${target.name}/${name}${extension}`;
    return element(
      "a",
      { href, download: `${name}-${target.name}${extension}`, title: words.formats[format] },
      extension,
    );
  });
  return element("span", { class: "downloads" }, element("span", { class: "caption" }, words.download), ...links);
}

function listing({ lines }: Program): HTMLElement {
  const rows = lines.map(({ number, text }) =>
    element("div", {}, element("span", {}, `${number} `), element("span", {}, toUnicode(text))),
  );
  const summary = element("summary", {}, words.listing(lines.length));
  return element("details", { class: "listing" }, summary, element("pre", { translate: "no" }, ...rows));
}

function findings({ program, diagnostics }: Build): HTMLElement {
  if (diagnostics.length === 0) return element("p", { class: "clean" }, words.noFindings);
  const summary = element("summary", {}, words.findings(diagnostics.length));
  return element("details", { class: "checks", open: !program }, summary, findingsList(diagnostics));
}

/** One program on the page. It asks for its build only once it is in view. */
export class Card {
  readonly element: HTMLElement;
  readonly #linesFor: LinesFor;
  readonly #badge = element("span");
  readonly #screen = element("div", { class: "preview" });
  readonly #toType = element("div");
  readonly #firmwares: HTMLElement;
  readonly #actions = element("div", { class: "offer" });
  readonly #details = element("div", { class: "details" });
  readonly #title: string;
  #summary: Summary;
  #chosen: Firmware | undefined;
  #inView = false;
  /** What the card shows or has asked for. */
  #shown = "";

  constructor(summary: Summary, linesFor: LinesFor) {
    this.#summary = summary;
    this.#linesFor = linesFor;
    this.#title = summary.title?.[language] ?? summary.files[0]?.replace(/\.\w+$/, "") ?? summary.name;
    const names = TARGETS.map(({ name }) => name);
    this.#firmwares = choice(words.firmware, names, this.#target.name, (name) => {
      this.#chosen = findFirmware(name);
      this.update(this.#summary);
    });
    const header = element("header", {}, element("h2", { translate: "no" }, this.#title), this.#badge);
    const body = element("div", { class: "body" }, header, this.#toType, this.#firmwares, this.#actions);
    this.element = element("article", { "data-name": summary.name }, this.#screen, body, this.#details);
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        this.#inView = true;
        this.update(this.#summary);
      },
      { rootMargin: "100%" },
    );
    observer.observe(this.element);
  }

  matches(query: string): boolean {
    return `${this.#title} ${this.#summary.name}`.toLowerCase().includes(query.trim().toLowerCase());
  }

  update(summary: Summary): void {
    this.#summary = summary;
    const { state, oldest = "", unfit } = summary;
    this.element.dataset.state = state;
    this.#badge.className = `badge ${state}`;
    const labels = {
      ready: words.andLater(oldest),
      building: words.building,
      broken: words.broken,
      clash: words.broken,
    };
    this.#badge.textContent = labels[state];
    for (const input of this.#firmwares.querySelectorAll("input")) {
      input.checked = input.value === this.#target.name;
      input.parentElement?.classList.toggle("unfit", unfit.includes(input.value));
    }
    this.#showLines();
    const wanted = [summary.revision, summary.files, this.#target.name].join();
    if (this.#inView && state !== "building" && wanted !== this.#shown) void this.#load(wanted);
  }

  get #target(): Firmware {
    const { preferred, oldest = "" } = this.#summary;
    return this.#chosen ?? findFirmware(preferred ?? oldest) ?? firmwareOf(DEFAULT_TARGET);
  }

  #showLines(): void {
    const { name, state, oldest, unfit } = this.#summary;
    const target = this.#target;
    const tooOld = this.#chosen && !seriesHas(target, "mixJuice");
    const lines = this.#linesFor(target.name === oldest ? name : `${target.name}/${name}`);
    const caption = element("span", { class: "caption" }, tooOld ? words.useFlash : words.typeThis);
    const content = element("div", {}, caption, linesToType(lines));
    if (unfit.includes(target.name)) content.replaceChildren(element("p", {}, words.doesNotFit(target.name)));
    if (state !== "ready") content.replaceChildren();
    // Left alone when unchanged, or a selection in it would be lost at every poll.
    if (!content.isEqualNode(this.#toType)) this.#toType.replaceChildren(...content.childNodes);
  }

  async #load(wanted: string): Promise<void> {
    this.#shown = wanted;
    const target = this.#target;
    // Until the build arrives, Play and the downloads would give the one before.
    this.#screen.inert = this.#actions.inert = true;
    const build = await fetchBuild(this.#summary.name, target.name).catch(() => undefined);
    if (this.#shown !== wanted) return;
    if (build) this.#show(build, target);
    else this.#shown = "";
  }

  #show(build: Build, target: Firmware): void {
    const { program } = build;
    const listingWasOpen = this.#details.querySelector(".listing[open]") !== null;
    this.#details.replaceChildren(...present([program && listing(program), findings(build)]));
    this.#details.querySelector(".listing")?.toggleAttribute("open", listingWasOpen);
    this.#screen.inert = this.#actions.inert = false;
    this.#screen.replaceChildren();
    this.#actions.replaceChildren();
    if (!program) return;

    const { name, title } = this.#summary;
    const play = (): void => openPlayer(this.#title, program, target, title && words.rules[name]);
    const picture = preview(program, target);
    picture.addEventListener("click", play);
    this.#screen.append(picture);
    this.#actions.append(
      memoryMeter(program, target),
      element(
        "div",
        { class: "actions" },
        button(words.play, play, { class: "primary play" }),
        button(words.flash, () => openFlasher(this.#title, name)),
        downloads(name, target),
      ),
    );
  }
}
