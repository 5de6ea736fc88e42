import { button, type Child, element } from "../dom.ts";
import { words } from "./words.ts";

/** A message above the panes, with a button that dismisses it or does what it asks. */
export class Notice {
  readonly element = element("div", { class: "notice banner", role: "alert" });

  show(content: Child, action = button(words.dismiss, () => this.clear())): void {
    this.element.replaceChildren(element("div", {}, content), action);
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
