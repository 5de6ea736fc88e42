import { copyLink, copyView } from "./copy-link.ts";
import { type Copy, deleteCopy, watchCopies } from "./copy-store.ts";
import { ask } from "./dialog.ts";
import { button, element } from "./dom.ts";
import { openFlasher } from "./flasher.ts";
import { words } from "./words.ts";

function copyRow(copy: Copy): HTMLElement {
  const name = copyLink(copy).download;
  const remove = async (): Promise<void> => {
    // If the storage refuses, the row stays, which is the truth.
    if (await ask(words.removeCopy(name), words.remove)) await deleteCopy(copy).catch(() => {});
  };
  const { program, slot } = copy;
  const parts = slot === undefined ? [] : [{ slot, program }];
  const putBack = button(words.putBack, () =>
    openFlasher({ title: name, isListing: true, programFor: () => ({ program, parts }) }),
  );
  return element("li", { class: "actions" }, copyView(copy), putBack, button(words.remove, remove, { class: "quiet" }));
}

/** The programs that Flash has replaced, for as long as the browser keeps them. Hidden while there are none. */
export function keptCopies(): HTMLElement {
  const summary = element("summary");
  const list = element("ul");
  const section = element("details", { class: "kept", open: true, hidden: true }, summary, list);
  watchCopies((copies) => {
    section.hidden = copies.length === 0;
    summary.textContent = words.copies(copies.length);
    list.replaceChildren(...copies.map(copyRow));
  });
  return section;
}
