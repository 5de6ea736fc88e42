import { button, type Child, element } from "./dom.ts";
import { unfinishedTitle } from "./unfinished.ts";
import { words } from "./words.ts";

/** A message at the top of the page, with a button that dismisses it or does what it asks. */
export class Notice {
  readonly element = element("div", { class: "notice banner", role: "alert" });

  show(content: Child, action = button(words.dismiss, () => this.clear())): void {
    this.element.replaceChildren(element("div", {}, content), action);
  }

  clear(): void {
    this.element.replaceChildren();
  }
}

/** Warns that a flash was cut short, until it is dismissed or done again. */
export function unfinishedNotice(wording: (title: string) => string): HTMLElement {
  const notice = new Notice();
  const dismiss = button(words.dismiss, () => {
    unfinishedTitle.value = "";
    notice.clear();
  });
  const update = (): void =>
    unfinishedTitle.value ? notice.show(wording(unfinishedTitle.value), dismiss) : notice.clear();
  // While its dialog is open, that has the last word on a flash.
  addEventListener("close", () => document.querySelector("dialog[open]") || update(), true);
  addEventListener("storage", update);
  update();
  notice.element.classList.add("unfinished");
  return notice.element;
}
