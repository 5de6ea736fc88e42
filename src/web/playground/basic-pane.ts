import type { Line } from "../../basic/program.ts";
import type { Compilation } from "../../compiler/compilation.ts";
import type { SourceLine } from "../../debugger/subject.ts";
import type { Place } from "../../diagnostics/diagnostic.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { type Child, element } from "../dom.ts";
import { listingView } from "../listing-view.ts";
import { oneTabStop } from "./controls.ts";
import { words } from "./words.ts";

/** The BASIC that was made, each statement linked to its source. */
export class BasicPane {
  readonly element = element("div", { class: "basic" });
  readonly #linked = new Map<HTMLElement, Place>();

  constructor(private readonly reveal: (place: Place) => void) {}

  show(compilation: Compilation | undefined): void {
    this.#linked.clear();
    if (!compilation) {
      this.element.replaceChildren(element("p", { class: "hint" }, words.noBasic));
      return;
    }
    const { program, parts, mappings } = compilation;
    const spell = ({ number, text }: Line, slot?: number): Child[] => {
      const starts = mappings.filter((each) => each.line === number && (each.slot ?? slot) === slot);
      const pieces = starts.map(({ offset, place }, at) =>
        this.#piece(text.slice(offset, starts[at + 1]?.offset), place),
      );
      return [toUnicode(text.slice(0, starts[0]?.offset)), ...pieces];
    };
    this.element.replaceChildren(listingView(parts.length > 0 ? parts : [{ program }], spell));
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

  #piece(text: string, place: Place): HTMLElement {
    const piece = element("a", { href: "#", title: `${place.line}: ${place.lineText.trim()}` }, toUnicode(text));
    piece.addEventListener("click", (event) => {
      event.preventDefault();
      this.reveal(place);
    });
    this.#linked.set(piece, place);
    return piece;
  }
}
