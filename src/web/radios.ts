import { element } from "./dom.ts";

/** A row of radio buttons drawn as one switch, which the arrow keys move along. Hidden while there is no choice. */
export class Radios {
  readonly element: HTMLElement;

  constructor(
    private readonly name: string,
    label: string,
    onChoose: (value: string) => void,
  ) {
    this.element = element("div", { class: "options", role: "radiogroup", "aria-label": label });
    this.element.addEventListener("change", ({ target }) => onChoose((target as HTMLInputElement).value));
  }

  /** The buttons stay, with the focus, while the values are the same. */
  offer(values: readonly string[], chosen: string): void {
    const option = (value: string): HTMLElement =>
      element("label", {}, element("input", { type: "radio", name: this.name, value }), value);
    if (this.element.textContent !== values.join("")) this.element.replaceChildren(...values.map(option));
    for (const input of this.element.querySelectorAll("input")) input.checked = input.value === chosen;
    this.element.hidden = values.length < 2;
  }
}
