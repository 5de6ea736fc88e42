// The ways out of the playground, other than Flash: a link, a file, and the teacher's inbox.
import type { Report } from "../../assist/assistant.ts";
import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { EXTENSIONS, FORMATS } from "../../listing/listing.ts";
import { writeListing, writeParts } from "../../listing/write.ts";
import { isLoopback } from "../add-ons.ts";
import { siteUrl } from "../client.ts";
import { openDialog } from "../dialog.ts";
import { button, type Child, download, element, show, statusLine } from "../dom.ts";
import { failureView } from "../findings.ts";
import { HAND_IN_PATH, type Receipt } from "../protocol.ts";
import { Remembered } from "../remembered.ts";
import { bareWork, isBasic, targetOf, type Work } from "../work.ts";
import { tile } from "./controls.ts";
import { toFragment } from "./link.ts";
import { words } from "./words.ts";

const HAND_IN_PATIENCE_MS = 15_000;
const REFUSALS: Readonly<Record<number, "hand-in-refused" | "hand-in-too-large" | "hand-in-full">> = {
  403: "hand-in-refused",
  413: "hand-in-too-large",
  507: "hand-in-full",
};

const done = (text: string): HTMLElement => element("p", { class: "done" }, text);

function offer(title: string, ...content: Child[]): void {
  openDialog(title, { element: element("div", { class: "stack" }, ...content) });
}

export async function showLink(work: Work): Promise<void> {
  const link = `${siteUrl("/")}?edit${await toFragment(work)}`;
  const field = element("input", { type: "text", readonly: true, value: link, "aria-label": words.link });
  const status = statusLine();
  const copy = async (): Promise<void> => {
    field.select();
    // Plain HTTP has only the older way.
    const isCopied = await (navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    show(status, isCopied ? done(words.copied) : words.copyByHand);
  };
  const local = isLoopback(location.hostname) && element("p", { class: "notice" }, words.linkIsLocal);
  const copier = button(words.copyLink, copy, { class: "primary", autofocus: true });
  offer(words.link, element("p", {}, words.linkHow), local, field, copier, status);
}

export function showDownloads(work: Work, built: Promise<Report>): void {
  const stem = work.name.trim() || words.unnamed;
  const status = statusLine();
  const row = (name: string, note: string, content: () => string | Uint8Array): HTMLElement =>
    tile(name, note, () => {
      try {
        download(name, content());
      } catch (error) {
        show(status, failureView(error));
      }
    });
  // Files that import each other keep their names.
  const sources = work.files.map(({ name, text }) =>
    row(work.files.length > 1 ? name : stem + (isBasic(work) ? ".bas" : ".ts"), words.asTyped, () => text),
  );
  const products = element("div", { class: "stack" }, element("progress"));
  offer(words.download, ...sources, products, status);
  void built.then(({ program, parts }) => {
    if (!program) return show(products, element("p", { class: "hint" }, words.fixToDownload));
    const target = targetOf(work);
    // Typing cannot fill slots, and a listing's text is above.
    const rows = FORMATS.filter((format) => (format === "bin" ? !parts : format !== "bas" || !isBasic(work))).map(
      (format) =>
        row(`${stem}-${target.name}${EXTENSIONS[format]}`, `BASIC · ${words[format]}`, () =>
          parts && format !== "bin" ? writeParts(parts, format, target) : writeListing(program, format, target),
        ),
    );
    products.replaceChildren(...rows);
  });
}

async function handIn(work: Work, pupil: string): Promise<Receipt> {
  const request = {
    method: "POST",
    body: JSON.stringify(bareWork(work)),
    signal: AbortSignal.timeout(HAND_IN_PATIENCE_MS),
  };
  const label = encodeURIComponent(pupil.replace(/[./\\]/g, " "));
  const response = await fetch(siteUrl(HAND_IN_PATH + label), request).catch(() => undefined);
  if (response?.ok) return response.json();
  throw programFailure(playgroundMessages[REFUSALS[response?.status ?? 0] ?? "hand-in-failed"]());
}

export function showHandIn(work: Work): void {
  const pupil = new Remembered("pupil");
  const name = element("input", {
    type: "text",
    value: pupil.value,
    required: true,
    pattern: ".*[\\p{L}\\p{N}].*",
    maxlength: "24",
    autofocus: true,
  });
  const send = element("button", { class: "primary" }, words.handInNow);
  const status = statusLine();
  const form = element("form", { class: "stack" }, element("label", { class: "field" }, words.yourName, name), send);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (send.ariaDisabled) return;
    send.ariaDisabled = "true";
    pupil.value = name.value;
    try {
      show(status, done(words.handedIn((await handIn(work, name.value)).number)));
    } catch (error) {
      show(status, failureView(error));
      send.ariaDisabled = null;
    }
  });
  name.addEventListener("input", () => send.removeAttribute("aria-disabled"));
  offer(words.handIn, element("p", {}, words.handInWhat(work.name || words.unnamed)), form, status);
}
