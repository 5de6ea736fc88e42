import type { Program } from "../basic/program.ts";
import { Failure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { listingText } from "../listing/write.ts";
import { type FlashOptions, flash } from "../serial/flash.ts";
import type { Progress } from "../serial/session.ts";
import { fetchBuild } from "./client.ts";
import { button, element, openDialog } from "./dom.ts";
import { findingsList } from "./findings.ts";
import { openWebSerial } from "./web-serial.ts";
import { words } from "./words.ts";

/** A failure that the page words itself. */
class Mishap extends Error {}

function failWith(text: string): () => never {
  return () => {
    throw new Mishap(text);
  };
}

function whyNoSerial(): string | undefined {
  // Chrome hides the API on such an address, so the address has to be looked at first.
  if (!isSecureContext) return words.insecure(`http://localhost${location.port && `:${location.port}`}/`);
  return navigator.serial ? undefined : words.unsupported;
}

/** The build for the firmware that the board reports, whichever the card shows. */
async function programFor(name: string, firmware: Firmware): Promise<Program> {
  const { program, diagnostics } = await fetchBuild(name, firmware.name).catch(failWith(words.offline));
  if (!program) throw new Failure(diagnostics);
  return program;
}

async function flashChosenPort(options: FlashOptions): Promise<string> {
  const chosen = await navigator.serial.requestPort().catch(failWith(words.noPort));
  const port = await openWebSerial(chosen).catch(failWith(words.portFailed));
  try {
    const { programBytes, firmware } = await flash(port, options);
    return words.flashed(programBytes, firmware.release);
  } finally {
    await port.close();
  }
}

function backupLink(program: Program): HTMLElement {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(listingText(program))}`;
  return element("p", {}, element("a", { href, download: "backup.bas" }, words.backup));
}

function progressView({ phase, done, total }: Progress): HTMLElement[] {
  const bar = element("progress", total > 0 ? { max: String(total), value: String(done) } : {});
  return [bar, element("p", {}, words.phases[phase])];
}

function failureView(error: unknown): HTMLElement {
  if (error instanceof Failure) return findingsList(error.diagnostics);
  return element("p", { class: "notice" }, error instanceof Mishap ? error.message : String(error));
}

/** Offers to send a program through Web Serial, or says why this browser cannot. Closing the dialog stops it. */
export function openFlasher(title: string, name: string): void {
  const heading = words.flashTitle(title);
  const obstacle = whyNoSerial();
  if (obstacle) {
    openDialog(heading, words.close, element("p", { class: "notice" }, obstacle), element("p", {}, words.otherWays));
    return;
  }
  const abort = new AbortController();
  const run = element("input", { type: "checkbox", checked: true });
  const keep = element("input", { type: "checkbox", checked: true });
  const status = element("div", { role: "status" });
  const asides = element("div");

  const send = async (): Promise<void> => {
    start.disabled = true;
    try {
      const done = await flashChosenPort({
        program: (firmware) => programFor(name, firmware),
        backup: keep.checked ? (old) => asides.append(backupLink(old)) : undefined,
        run: run.checked,
        signal: abort.signal,
        onProgress: (progress) => status.replaceChildren(...progressView(progress)),
        onWarning: (warning) => asides.append(findingsList([warning])),
      });
      status.replaceChildren(element("p", { class: "done" }, done));
    } catch (error) {
      status.replaceChildren(failureView(error));
    }
    start.disabled = false;
  };
  const start = button(words.choosePort, send, { class: "primary", autofocus: true });

  const dialog = openDialog(
    heading,
    words.close,
    element("p", {}, words.flashHow),
    element("p", { class: "hint" }, words.flashWarning),
    element("label", {}, keep, words.keepCopy),
    element("label", {}, run, words.run),
    start,
    status,
    asides,
  );
  dialog.addEventListener("close", () => abort.abort());
}
