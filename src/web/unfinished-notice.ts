import { button, element, show } from "./dom.ts";
import { unfinishedTitle } from "./unfinished.ts";
import { words } from "./words.ts";

/** Warns that a flash was cut short, until it is dismissed or done again. */
export class UnfinishedNotice {
  readonly #text = element("p");
  readonly element = element("div", { class: "notice unfinished", hidden: true }, this.#text);

  constructor(private readonly wording = words.unfinished) {
    const dismiss = (): void => {
      unfinishedTitle.value = "";
      this.update();
    };
    this.element.append(button(words.dismiss, dismiss));
  }

  update(): void {
    const title = unfinishedTitle.value;
    // While the dialog is open, it has the last word on the flash.
    this.element.hidden = !title || document.querySelector("dialog[open]") !== null;
    show(this.#text, this.wording(title));
  }
}
