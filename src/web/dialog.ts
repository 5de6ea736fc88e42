import { button, type Child, element } from "./dom.ts";
import { words } from "./words.ts";

/** What a dialog holds, and has to say about being left. */
export interface Content {
  readonly element: HTMLElement;
  /** Whether leaving now would lose something. The browser then asks before a reload. */
  isAtRisk?(): boolean;
  /** Called in place of closing while it is at risk. True closes after all. */
  mayClose?(): Promise<boolean>;
  dispose?(): void;
}

function showModal(dialog: HTMLDialogElement): void {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** A question with a risky answer. Esc, and the signal, give the safe one. */
export function ask(question: string, risky: string, signal?: AbortSignal): Promise<boolean> {
  const answers: Child[] = [
    button(words.goBack, () => dialog.close(), { class: "primary", autofocus: true }),
    button(risky, () => dialog.close("yes")),
  ];
  const dialog = element(
    "dialog",
    { role: "alertdialog", "aria-label": question },
    element("p", {}, question),
    element("div", { class: "actions" }, ...answers),
  );
  signal?.addEventListener("abort", () => dialog.close());
  showModal(dialog);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** Shows a modal dialog, which leaves the page when it closes. */
export function openDialog(title: string, content: Content): HTMLDialogElement {
  const requestClose = async (): Promise<void> => {
    if (!content.isAtRisk?.() || (await content.mayClose?.())) dialog.close();
  };
  const header = element("header", {}, element("h2", {}, title), button(words.close, requestClose, { class: "quiet" }));
  const dialog = element("dialog", { "aria-label": title }, header, content.element);
  const intercept = (event: Event): void => {
    if (event.defaultPrevented || (event as KeyboardEvent).isComposing || !content.isAtRisk?.()) return;
    event.preventDefault();
    void requestClose();
  };
  const open = new AbortController();
  const { signal } = open;
  // A browser lets `cancel` be refused only once, so Esc is caught before that, wherever the focus has gone.
  addEventListener("keydown", (event) => event.key === "Escape" && isTopmost(dialog) && intercept(event), { signal });
  dialog.addEventListener("cancel", intercept);
  addEventListener("beforeunload", (event) => content.isAtRisk?.() && event.preventDefault(), { signal });
  dialog.addEventListener("close", () => {
    open.abort();
    content.dispose?.();
  });
  showModal(dialog);
  return dialog;
}

export function isTopmost(dialog: HTMLDialogElement): boolean {
  return [...document.querySelectorAll("dialog[open]")].at(-1) === dialog;
}
