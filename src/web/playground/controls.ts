// Controls that the playground's panes share.
import { button, element } from "../dom.ts";

/** Radio buttons drawn as tabs, which the arrow keys move between. Hidden while there is no choice. */
export class Tabs {
  readonly element: HTMLElement;
  readonly #name: string;

  constructor(name: string, label: string, onChoose: (index: number) => void) {
    this.#name = name;
    this.element = element("div", { class: "options tabs", role: "radiogroup", "aria-label": label });
    this.element.addEventListener("change", ({ target }) => onChoose(Number((target as HTMLInputElement).value)));
  }

  /** One without a label is left out, and the others keep their numbers. */
  offer(labels: readonly (string | false)[]): void {
    const tab = (label: string, value: string): HTMLElement =>
      element("label", {}, element("input", { type: "radio", name: this.#name, value }), label);
    this.element.replaceChildren(...labels.flatMap((label, index) => (label ? tab(label, String(index)) : [])));
    this.element.hidden = this.element.childElementCount < 2;
  }

  set chosen(index: number) {
    for (const input of this.element.querySelectorAll("input")) input.checked = input.value === String(index);
  }
}

export function tile(name: string, note: string, onClick: () => void): HTMLElement {
  const made = button("", onClick, { class: "tile", title: note });
  made.append(element("strong", {}, name), element("small", {}, note));
  return made;
}

/** Makes many controls one stop for Tab. The arrow keys move among them. */
export function oneTabStop(parent: HTMLElement, items: readonly HTMLElement[], columns = 1): void {
  const steps: Readonly<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
  };
  const stopAt = (stop: EventTarget | null | undefined): void => {
    for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  };
  stopAt(items[0]);
  for (const item of items) item.onfocus = () => stopAt(item);
  parent.onkeydown = (event) => {
    const [at, step] = [items.indexOf(event.target as HTMLElement), steps[event.key]];
    if (at < 0 || !step) return;
    event.preventDefault();
    items[at + step]?.focus();
  };
}
