// Controls that the playground's panes share.
import { button, element } from "../dom.ts";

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
