import { spellSlots } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Connection } from "../serial/connection.ts";
import { type Flashable, flash } from "../serial/flash.ts";
import type { Occupied } from "../serial/install.ts";
import { hasId, type Progress } from "../serial/session.ts";
import { copyLink, copyView } from "./copy-link.ts";
import { copyOf, storeCopy } from "./copy-store.ts";
import { ask, type Content, openDialog } from "./dialog.ts";
import { button, element, statusLine } from "./dom.ts";
import { failureView, failWith, findingsList } from "./findings.ts";
import { pageJournal, unfinishedTitle } from "./unfinished.ts";
import { choosePort, withPort } from "./web-serial.ts";
import { words } from "./words.ts";

/** The build for the firmware that the board reports. Throws a Failure if there is none. */
interface Offer {
  readonly title: string;
  readonly isListing: boolean;
  programFor(firmware: Firmware, signal: AbortSignal): Flashable | Promise<Flashable>;
}

function progressView({ phase, done, total, slot }: Progress): HTMLElement[] {
  const bar = element("progress", total > 0 ? { max: String(total), value: String(done) } : {});
  return [bar, element("p", {}, slot === undefined ? words[phase] : words.inSlot(slot, words[phase]))];
}

async function mayReplace(slots: readonly Occupied[], signal: AbortSignal): Promise<true> {
  const rows = slots.map(({ slot, title }) => words.inSlot(slot, title ?? words.dataInSlot));
  const question = [words.replaceSlots, ...rows].join("\n");
  return (await ask(question, words.replace, signal)) || failWith("slots-kept");
}

/** Sends a program through Web Serial, to one board after another. Nothing is erased until its copy is safe. */
class Flasher implements Content {
  readonly element: HTMLElement;
  readonly #offer: Offer;
  readonly #run = element("input", { type: "checkbox", checked: true });
  readonly #start = button(words.choosePort, () => this.#send(), { class: "primary", autofocus: true });
  readonly #status = statusLine();
  readonly #warnings = element("div");
  readonly #copies = element("div", { class: "copies", hidden: true }, element("p", {}, words.backup));
  /** The ids of the copies on offer here. */
  readonly #offered = new Set<string>();
  /** The ids of those that the browser would not store, and that the user has found among the downloads. */
  readonly #vouchedFor = new Set<string>();
  #unstored = "";
  #attempt: AbortController | undefined;

  constructor(offer: Offer) {
    this.#offer = offer;
    this.element = element(
      "div",
      { class: "stack" },
      element("p", {}, words.flashHow),
      element("p", { class: "hint" }, words.flashWarning),
      element("label", {}, this.#run, words.run),
      this.#start,
      this.#status,
      this.#warnings,
      this.#copies,
    );
  }

  isAtRisk(): boolean {
    return this.#attempt !== undefined;
  }

  /** Even after a stop it stays, to say what the board is left holding. */
  async mayClose(): Promise<boolean> {
    const attempt = this.#attempt;
    if (attempt && !attempt.signal.aborted && (await ask(words.stopFlashing, words.stop, attempt.signal)))
      attempt.abort();
    return false;
  }

  dispose(): void {
    this.#attempt?.abort();
  }

  async #send(chosen?: SerialPort, takesCopy = true): Promise<void> {
    if (this.#attempt) return;
    const attempt = new AbortController();
    this.#attempt = attempt;
    this.#start.ariaDisabled = "true";
    this.#status.replaceChildren();
    this.#warnings.replaceChildren();
    let port = chosen;
    try {
      port ??= await choosePort();
      const done = await withPort(port, (connection) => this.#flash(connection, takesCopy, attempt.signal));
      this.#status.replaceChildren(element("p", { class: "done" }, done));
    } catch (error) {
      this.#showFailure(error, port);
    }
    this.#attempt = undefined;
    this.#start.ariaDisabled = null;
    // A question that is still open has lost its point.
    attempt.abort();
  }

  async #flash(connection: Connection, takesCopy: boolean, signal: AbortSignal): Promise<string> {
    const { programBytes, dataBytes, firmware, parts } = await flash(connection, {
      program: (target) => this.#offer.programFor(target, signal),
      isListing: this.#offer.isListing,
      backup: takesCopy ? (found, target, slot) => this.#keep(found, target, slot) : undefined,
      confirmOverwrite: (slots) => mayReplace(slots, signal),
      journal: pageJournal,
      run: this.#run.checked,
      signal,
      onProgress: (progress) => {
        if (progress.phase === "sending") unfinishedTitle.value = this.#offer.title;
        this.#status.replaceChildren(...progressView(progress));
      },
      onWarning: (warning) => this.#warnings.append(findingsList([warning])),
    });
    unfinishedTitle.value = "";
    const slots = parts.map(({ slot }) => slot);
    const kept = slots[0] === undefined ? "" : ` ${words.keptInSlots(spellSlots(slots), slots[0])}`;
    return words.flashed(programBytes + dataBytes, firmware.release) + kept;
  }

  /** In two places: a page cannot tell that a download arrived, nor that a private window will forget its storage. */
  async #keep(program: Program, firmware: Firmware, slot?: number): Promise<void> {
    const copy = copyOf(program, firmware, slot);
    if (!this.#offered.has(copy.id)) {
      this.#offered.add(copy.id);
      this.#copies.hidden = false;
      this.#copies.append(copyView(copy));
      copyLink(copy).click();
    }
    await storeCopy(copy).catch(() => {
      this.#unstored = copy.id;
      if (!this.#vouchedFor.has(copy.id)) failWith("copy-not-stored");
    });
  }

  #showFailure(error: unknown, port: SerialPort | undefined): void {
    this.#status.replaceChildren(failureView(error));
    const goOn = (): Promise<void> => {
      this.#vouchedFor.add(this.#unstored);
      return this.#send(port);
    };
    if (hasId(error, "copy-not-stored")) this.#status.append(button(words.haveFile, goOn));
    if (hasId(error, "unreadable-program"))
      this.#status.append(button(words.withoutCopy, () => this.#send(port, false)));
  }
}

export function whyNoSerial(): string | undefined {
  // Chrome hides the API on such an address, so the address has to be looked at first.
  if (!isSecureContext) return words.insecure(`http://localhost${location.port && `:${location.port}`}/`);
  return navigator.serial ? undefined : words.unsupported;
}

/** Offers to flash a program, or says why this browser cannot. */
export function openFlasher(offer: Offer): void {
  const obstacle = whyNoSerial();
  const excuse = [element("p", { class: "notice" }, obstacle), element("p", {}, words.otherWays)];
  const content = obstacle ? { element: element("div", { class: "stack" }, ...excuse) } : new Flasher(offer);
  openDialog(words.flashTitle(offer.title), content);
}
