import type { Edit, Report } from "../../assist/assistant.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import { button, element, show } from "../dom.ts";
import { findingsList } from "../findings.ts";
import { memoryMeter } from "../memory-meter.ts";
import { language } from "../words.ts";
import { words } from "./words.ts";

const MOST_LISTED = 30;

interface Actions {
  reveal(place: Place): void;
  edit(edits: readonly Edit[]): void;
  add(file: string): void;
}

/** The memory meter and the findings, below the editor. They fade while they are of an older text. */
export class ReportView {
  readonly meter = element("div", { class: "memory" }, ...memoryMeter(undefined, 0));
  readonly #summary = element("p", { class: "verdict", role: "status" });
  readonly #list = element("div");
  readonly findings = element("section", { class: "report", "aria-label": words.checks }, this.#summary, this.#list);

  constructor(private readonly actions: Actions) {}

  /** With words to show meanwhile, all that is shown goes. */
  wait(meanwhile?: string): void {
    this.meter.ariaBusy = this.findings.ariaBusy = "true";
    if (meanwhile === undefined) return;
    this.meter.replaceChildren(...memoryMeter(undefined, 0));
    this.#list.replaceChildren();
    this.#summary.className = "verdict hint";
    show(this.#summary, meanwhile);
  }

  showFindings({ findings, imports = [] }: Report, files: readonly string[]): void {
    this.findings.ariaBusy = "false";
    this.#summary.className = findings.length > 0 ? "verdict unseen" : "verdict clean";
    show(this.#summary, findings.length > 0 ? words.findings(findings.length) : words.noFindings);
    const listed = findings
      .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
      .slice(0, MOST_LISTED);
    const list = findingsList(listed.map(({ severity, message }) => ({ severity, message })));
    const missing = imports.find((path) => !files.includes(path)) ?? "";
    const lacking = listed.findIndex(({ message }) => message.id === "import-not-found");
    for (const [at, { place, basicLine, fix }] of listed.entries()) {
      const isCurrent = (): boolean => this.findings.ariaBusy === "false";
      const file = files.length > 1 ? `${place?.file} ` : "";
      const where = basicLine === undefined ? words.sourceLine(place?.line ?? 0) : words.line(basicLine);
      const buttons = [
        place && button(file + where, () => this.actions.reveal(place), { class: "small" }),
        fix && button(fix.title[language], () => isCurrent() && this.actions.edit(fix.edits), { class: "small fix" }),
        at === lacking
          ? button(words.addFile(missing), () => isCurrent() && this.actions.add(missing), { class: "small fix" })
          : undefined,
      ];
      list.children[at]?.firstElementChild?.append(...buttons.filter((each) => each !== undefined));
    }
    this.#list.replaceChildren(list);
  }

  showSize({ size, parts }: Report): void {
    this.meter.ariaBusy = "false";
    const slots = parts?.length ?? 0;
    this.meter.replaceChildren(
      ...memoryMeter(size?.bytes, size?.limit ?? 0, slots > 1 ? words.inSlots(slots) : undefined),
    );
  }
}
