import type { Program } from "../../basic/program.ts";
import type { Compilation, Mapping } from "../../compiler/compilation.ts";
import type { SourceLine } from "../../debugger/subject.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { dataCommands } from "../../listing/write.ts";
import { element } from "../dom.ts";
import { oneTabStop } from "./controls.ts";
import { words } from "./words.ts";

/** The BASIC that was made, each statement linked to its source. */
export class BasicPane {
  readonly element = element("div", { class: "basic", translate: "no" });
  readonly #reveal: (place: Place) => void;
  #linked = new Map<HTMLElement, Place>();

  constructor(reveal: (place: Place) => void) {
    this.#reveal = reveal;
  }

  show(compilation: Compilation | undefined): void {
    this.#linked = new Map();
    if (!compilation) {
      this.element.replaceChildren(element("p", { class: "hint" }, words.noBasic));
      return;
    }
    const { program, parts, mappings } = compilation;
    const ofParts = parts.flatMap(({ slot, program }) => [
      element("h3", {}, words.slot(slot)),
      ...this.#rows(
        program,
        mappings.filter((each) => (each.slot ?? slot) === slot),
      ),
    ]);
    this.element.replaceChildren(...(parts.length > 0 ? ofParts : this.#rows(program, mappings)));
    oneTabStop(this.element, [...this.#linked.keys()]);
  }

  /** Marks what came from this line. */
  follow({ file, line }: SourceLine): void {
    for (const [piece, place] of this.#linked)
      piece.classList.toggle("current", place.file === file && place.line === line);
    const first = this.element.querySelector<HTMLElement>(".current");
    const pane = this.element.parentElement;
    // `scrollIntoView` would scroll a tablet's page away from the editor.
    if (
      first &&
      pane &&
      Math.abs(first.offsetTop - pane.scrollTop - pane.clientHeight / 2) > pane.clientHeight / 2 - 20
    )
      pane.scrollTop = first.offsetTop - pane.clientHeight / 2;
  }

  #rows(program: Program, mappings: readonly Mapping[]): HTMLElement[] {
    const row = (number: string, ...pieces: (HTMLElement | string)[]): HTMLElement =>
      element("div", { class: "row" }, element("span", {}, number), element("span", {}, ...pieces));
    const lines = program.lines.map(({ number, text }) => {
      const starts = mappings.filter(({ line }) => line === number);
      const pieces = starts.map(({ offset, place }, at) =>
        this.#piece(text.slice(offset, starts[at + 1]?.offset), place),
      );
      return row(`${number} `, toUnicode(text.slice(0, starts[0]?.offset)), ...pieces);
    });
    return [...lines, ...dataCommands(program).map((command) => row("", command))];
  }

  #piece(text: string, place: Place): HTMLElement {
    const piece = element("a", { href: "#", title: `${place.line}: ${place.lineText.trim()}` }, toUnicode(text));
    piece.addEventListener("click", (event) => {
      event.preventDefault();
      this.#reveal(place);
    });
    this.#linked.set(piece, place);
    return piece;
  }
}
