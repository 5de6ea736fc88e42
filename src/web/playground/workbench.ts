// The three panes, and what passes between them: the editor, what stands beside it, and the board.
import { redo, undo } from "@codemirror/commands";
import type { Report } from "../../assist/assistant.ts";
import { diagnosticsOf } from "../../assist/failures.ts";
import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import type { Diagnostic, Place } from "../../diagnostics/diagnostic.ts";
import { RELEASES, TARGETS } from "../../firmware/firmware.ts";
import { button, element, show } from "../dom.ts";
import { Radios } from "../radios.ts";
import { isBasic, LARGEST_WORK, targetOf, type Work, workFrom } from "../work.ts";
import { BasicPane } from "./basic-pane.ts";
import { Editor } from "./editor.ts";
import { HelpPane } from "./help-pane.ts";
import { toggleBreakpoint } from "./marks.ts";
import { palette } from "./palette.ts";
import { ReportView } from "./report-view.ts";
import { Runner } from "./runner.ts";
import { chosenBoard } from "./starts.ts";
import { quick, slow } from "./thread.ts";
import { words } from "./words.ts";

/** A gap between keystrokes that counts as a pause. */
const PAUSE_MS = 200;
const TOO_LARGE: Diagnostic[] = [{ severity: "error", message: playgroundMessages["work-too-large"](LARGEST_WORK) }];

interface WorkbenchEvents {
  changed(change: Partial<Work>): void;
  tell(diagnostics: readonly Diagnostic[]): void;
}

export class Workbench {
  readonly element: HTMLElement;
  /** Whether the text as it stands is known to have an error. */
  isBroken = false;
  readonly #kind = element("span", { class: "badge building" });
  readonly #target = element("select");
  readonly #editor = new Editor({
    target: () => this.#target.value,
    changed: () => this.#change({ files: this.#editor.subject.files }),
    moved: () => this.#follow(),
    tooLarge: () => this.events.tell(TOO_LARGE),
  });
  readonly #report = new ReportView({
    reveal: (place) => this.#goTo(place),
    edit: (edits) => this.#editor.edit(edits),
    add: (name) => this.#addFile(name),
  });
  readonly #basic = new BasicPane((place) => this.#goTo(place));
  readonly #help = new HelpPane();
  readonly #sides = new Map([
    ["BASIC", this.#basic.element],
    [words.help, this.#help.element],
    [words.characters, palette((text) => this.#insert(text))],
  ]);
  readonly #tabs = new Radios("side", words.beside, (label) => this.#showSide(label));
  readonly #rewrites = (["format", "renumber"] as const).map((how) => button(words[how], () => this.#rewrite(how)));
  readonly #runner = new Runner(this.#editor, {
    built: () => this.built(),
    wired: (devices) => this.events.changed({ devices }),
  });
  /** Aborted by the next change. */
  #version = new AbortController();
  #built: Promise<Report | undefined> | undefined;
  #helpTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly events: WorkbenchEvents) {
    const { view } = this.#editor;
    this.#target.addEventListener("change", () => {
      chosenBoard.value = this.#target.value;
      this.#change({ target: this.#target.value });
    });
    const tools = element(
      "div",
      { class: "tools actions" },
      button("↶", () => undo(view), { title: words.undo, "aria-label": words.undo }),
      button("↷", () => redo(view), { title: words.redo, "aria-label": words.redo }),
      button(words.breakpoint, () => toggleBreakpoint(view), { title: words.breakpointHow, class: "dotted" }),
      ...this.#rewrites,
      this.#kind,
    );
    const firmware = element("label", { class: "hint" }, words.firmware, this.#target);
    const foot = element("div", { class: "foot" }, this.#report.meter, firmware);
    const sides = element("div", { class: "scroll" }, ...this.#sides.values());
    this.element = element(
      "main",
      { class: "panes" },
      element("section", { class: "pane writing" }, tools, this.#editor.element, this.#report.findings, foot),
      element("section", { class: "pane side" }, this.#runner.variables, this.#tabs.element, sides),
      this.#runner.element,
    );
  }

  /** With `isSame`, it is a newer text of the program that is open. */
  open(work: Work, isSame = false): void {
    // A board may have a release, such as 1.2.1, that is not the first of its series.
    const target = targetOf(work);
    const offered = RELEASES.filter((each) => each === target || TARGETS.includes(each));
    this.#target.replaceChildren(...offered.map((each) => element("option", { selected: each === target }, each.name)));
    show(this.#kind, isBasic(work) ? "BASIC" : "TypeScript");
    // Emptying an imported file is the way to remove it.
    const [first, ...imported] = work.files;
    this.#editor.open({ ...work, files: [first, ...imported.filter(({ text }) => text !== "")] });
    this.#runner.wiring.choose(work.devices);
    if (!isSame) {
      this.#runner.reset();
      this.#report.wait(words.loading);
      this.#basic.element.replaceChildren();
      for (const each of this.#rewrites) each.hidden = !isBasic(work);
      this.#showSide(isBasic(work) ? words.help : "BASIC");
    }
    this.#analyse(0);
  }

  focus(): void {
    this.#editor.view.focus();
  }

  run(): void {
    void this.#runner.run();
  }

  /** The build of the text as it stands when that ends. It never rejects. */
  async built(): Promise<Report> {
    return (await this.#build()) ?? this.built();
  }

  /** Undefined if the text has changed meanwhile. */
  #build(): Promise<Report | undefined> {
    const { signal } = this.#version;
    const subject = this.#editor.program;
    this.#built ??= (isBasic(subject) ? quick : slow)
      .ask("build", [subject], signal)
      .catch((error): Report => {
        if (!signal.aborted) this.#built = undefined;
        return { findings: diagnosticsOf(error).map(({ severity, message }) => ({ severity, message })) };
      })
      .then((report) => {
        if (signal.aborted) return undefined;
        this.isBroken = !report.program;
        this.#showFindings(report);
        this.#report.showSize(report);
        // The parts of a program hold each other's line numbers.
        for (const each of this.#rewrites) each.disabled = (report.parts?.length ?? 0) > 1;
        this.#basic.show(report.compilation);
        this.#basic.element.ariaBusy = "false";
        this.#follow();
        return report;
      });
    return this.#built;
  }

  #change(change: Partial<Work>): void {
    this.events.changed(change);
    this.#analyse(PAUSE_MS);
  }

  #analyse(delayMs: number): void {
    this.#version.abort();
    this.#version = new AbortController();
    this.#built = undefined;
    this.isBroken = false;
    this.#report.wait();
    this.#basic.element.ariaBusy = "true";
    this.#runner.outdate();
    const { signal } = this.#version;
    setTimeout(async () => {
      if (signal.aborted) return;
      const subject = this.#editor.program;
      void this.#build();
      if (isBasic(subject)) return;
      const report = await quick.ask("check", [subject], signal).catch(() => undefined);
      if (report && !signal.aborted && this.#report.meter.ariaBusy === "true") this.#showFindings(report);
    }, delayMs);
  }

  #showFindings(report: Report): void {
    const files = this.#editor.program.files.map(({ name }) => name);
    this.#editor.whileShrinking(() => this.#report.showFindings(report, files));
    this.#editor.mark(report.findings);
  }

  #follow(): void {
    this.#basic.follow(this.#editor.cursor);
    this.#runner.updateBreakpoints();
    clearTimeout(this.#helpTimer);
    if (this.#help.element.hidden) return;
    const ask = (): Promise<void> =>
      this.#help.follow(this.#editor.subject, this.#editor.view.state.selection.main.head);
    this.#helpTimer = setTimeout(ask, 2 * PAUSE_MS);
  }

  #showSide(chosen: string): void {
    this.#tabs.offer([...this.#sides.keys()].slice(isBasic(this.#editor.program) ? 1 : 0), chosen);
    for (const [label, side] of this.#sides) side.hidden = label !== chosen;
    this.#follow();
  }

  #goTo(place: Place): void {
    this.#editor.reveal(place);
    this.focus();
  }

  #addFile(name: string): void {
    const { files, target } = this.#editor.program;
    const file = { name, text: "" };
    const work = workFrom({ name, target, files: [...files, file], devices: [] });
    if (!work) return void this.events.tell(TOO_LARGE);
    this.#editor.add(file);
    this.#change({ files: work.files });
    this.focus();
  }

  #insert(text: string): void {
    const { view } = this.#editor;
    view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input" });
    this.focus();
  }

  async #rewrite(how: "format" | "renumber"): Promise<void> {
    const { signal } = this.#version;
    const { edits, diagnostics } = await quick
      .ask("rewrite", [this.#editor.subject, how])
      .catch((error) => ({ edits: [], diagnostics: diagnosticsOf(error) }));
    if (signal.aborted) return;
    this.#editor.edit(edits);
    this.events.tell(diagnostics);
  }
}
