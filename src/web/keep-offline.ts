import { siteUrl } from "./client.ts";
import { element } from "./dom.ts";
import { OFFLINE_SCRIPT } from "./protocol.ts";
import { words } from "./words.ts";

/** The copy includes the compiler, so it waits until the page has what it needs now. */
const DELAY_MS = 3000;

/** Has the browser keep a static site. The element says so once it does. */
export function keepOffline(): HTMLElement {
  const note = element("span", { class: "kept-offline hint" });
  // Plain HTTP has no service workers, and some private windows refuse them. The page works all the same.
  setTimeout(() => navigator.serviceWorker?.register(siteUrl(`/${OFFLINE_SCRIPT}`)).catch(() => {}), DELAY_MS);
  void navigator.serviceWorker?.ready.then(
    ({ scope }) => scope === siteUrl("/").href && note.append(words.worksOffline),
  );
  return note;
}
