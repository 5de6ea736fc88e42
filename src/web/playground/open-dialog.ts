import { ask, openDialog } from "../dialog.ts";
import { button, type Child, element, statusLine } from "../dom.ts";
import { failureView } from "../findings.ts";
import { whyNoSerial } from "../flasher.ts";
import { keptCopies } from "../kept-copies.ts";
import { type Index, titleOf } from "../protocol.ts";
import { language } from "../words.ts";
import { isBasic, type Work } from "../work.ts";
import { tile } from "./controls.ts";
import { allDrafts, type Draft, drafts } from "./drafts.ts";
import type { Opened } from "./read-files.ts";
import { examples, fresh, fromBoard, fromFiles, listed } from "./starts.ts";
import { words } from "./words.ts";

const when = new Intl.DateTimeFormat(language, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });
const copies = keptCopies();

function section(title: string, kind: string, ...content: Child[]): HTMLElement {
  return element("section", {}, element("h3", {}, title), element("div", { class: kind }, ...content));
}

/** Everything that can be opened, in one dialog. */
export function showPrograms(index: Index | undefined, currentId: string, open: (opened: Opened) => void): void {
  const closed = new AbortController();
  const status = statusLine();
  let isBusy = false;
  const take = async (get: () => Work | Opened | Promise<Work | Opened>, meanwhile?: string): Promise<void> => {
    if (isBusy) return;
    isBusy = true;
    status.replaceChildren(...(meanwhile ? [element("progress"), element("p", {}, meanwhile)] : []));
    try {
      const got = await get();
      if (closed.signal.aborted) return;
      dialog.close();
      open("works" in got ? got : { works: [got] });
    } catch (error) {
      status.replaceChildren(failureView(error));
      status.scrollIntoView({ block: "nearest" });
    }
    isBusy = false;
  };

  const picker = element("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length > 0) void take(() => fromFiles(files));
  });
  const readBoard = (): void => {
    const obstacle = whyNoSerial();
    if (obstacle) status.replaceChildren(element("p", { class: "notice" }, obstacle));
    else void take(() => fromBoard(closed.signal), words.reading);
  };
  const starts = [
    tile(words.newTypeScript, words.newTypeScriptNote, () => take(() => fresh("ts"))),
    tile(words.newBasic, words.newBasicNote, () => take(() => fresh("bas"))),
    tile(words.openFile, ".ts .bas .txt .bin .img …", () => picker.click()),
    tile(words.fromBoard, words.fromBoardNote, readBoard),
  ];

  const mine = element("ul", { class: "drafts" });
  const draftRow = (draft: Draft): HTMLElement => {
    const name = draft.name || words.unnamed;
    const remove = async (): Promise<void> => {
      if (!(await ask(words.removeDraft(name), words.remove))) return;
      // If the storage refuses, the row stays, which is the truth.
      await drafts.change((table) => table.delete(draft.id)).catch(() => {});
      starts[0]?.focus();
    };
    const note = `${when.format(draft.savedAt)} · ${isBasic(draft) ? "BASIC" : "TypeScript"}`;
    const last =
      draft.id === currentId
        ? element("span", { class: "badge ready" }, words.isOpen)
        : button(words.remove, remove, { class: "quiet", "aria-label": `${words.remove}: ${name}` });
    return element(
      "li",
      {},
      tile(name, note, () => take(() => draft)),
      last,
    );
  };
  const showDrafts = async (): Promise<void> => {
    const all = await allDrafts();
    mine.replaceChildren(...(all.length > 0 ? all.map(draftRow) : [element("li", { class: "hint" }, words.noDrafts)]));
  };
  drafts.watch(showDrafts, closed.signal);
  void showDrafts();

  const shipped = element("div", { class: "tiles" });
  examples().then(
    (all) =>
      shipped.append(
        ...all.map(({ work, help }) =>
          tile(work.name, help.brief.split("\n")[0]?.replaceAll("`", "") ?? "", () => take(() => work)),
        ),
      ),
    (error) => shipped.append(failureView(error)),
  );
  const onList = (index?.programs ?? []).map((program) =>
    tile(titleOf(program, language), program.files.join(", "), () => take(() => listed(program.name))),
  );
  const content = element(
    "div",
    { class: "programs-dialog stack" },
    element("div", { class: "tiles starts" }, ...starts, picker),
    status,
    element(
      "div",
      { class: "stack" },
      section(words.myPrograms, "stack", mine, element("p", { class: "hint" }, words.draftsWhere)),
      copies,
    ),
    element(
      "div",
      { class: "stack" },
      onList.length > 0 && section(words.onList, "tiles", ...onList),
      section(words.examples, "", shipped),
    ),
  );
  const dialog = openDialog(words.open, { element: content, dispose: () => closed.abort() });
  starts[0]?.focus();
}
