import type { Completion } from "../../assist/assistant.ts";
import { element, show } from "../dom.ts";
import { markdown } from "../markdown.ts";
import { language } from "../words.ts";
import { isBasic } from "../work.ts";
import { helpView } from "./assistance.ts";
import { quick } from "./thread.ts";
import { words } from "./words.ts";
import type { Subject } from "./worker.ts";

/** Help without a mouse to hover with: for the word at the cursor, for every word of the board, and for the keys. */
export class HelpPane {
  readonly #current = element("div", { class: "at-cursor", "aria-live": "polite" });
  readonly #search = element("input", { type: "search", placeholder: words.findWord, "aria-label": words.findWord });
  readonly #list = element("div", { class: "word-list" });
  readonly #keys = element("details", {}, element("summary", {}, words.keys), markdown(words.keyList, "brief"));
  readonly element = element("div", { class: "stack" }, this.#current, this.#keys, this.#search, this.#list);
  #words: Completion[] = [];
  #listed = "";
  #asking = new AbortController();

  constructor() {
    this.#search.addEventListener("input", () => this.#showWords());
  }

  async follow(subject: Subject, offset: number): Promise<void> {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const at = (offset: number) => quick.ask("hover", [subject, offset], signal).catch(() => undefined);
    const help = (await at(offset)) ?? (await at(Math.max(0, offset - 1)));
    if (signal.aborted) return;
    show(this.#current, help ? helpView(help) : element("p", { class: "hint" }, words.helpHow));
    await this.#listWords(subject);
  }

  /** They are what completion offers in an empty file. */
  async #listWords({ files, target }: Subject): Promise<void> {
    const name = isBasic({ files }) ? "a.bas" : "a.ts";
    if (this.#listed === name + target) return;
    const found = await quick.ask("complete", [{ files: [{ name, text: "" }], target }, 0]).catch(() => undefined);
    if (!found) return;
    this.#listed = name + target;
    this.#words = found.options.filter(({ about, edits }) => about && (edits || isBasic({ files })));
    if (isBasic({ files })) this.#words.sort((a, b) => a.label.localeCompare(b.label));
    this.#showWords();
  }

  #showWords(): void {
    const query = this.#search.value.normalize("NFKC").trim().toLowerCase();
    const matches = this.#words.filter(({ signature, about }) =>
      `${signature} ${about?.[language]}`.toLowerCase().includes(query),
    );
    this.#list.replaceChildren(...matches.map(helpView));
  }
}
