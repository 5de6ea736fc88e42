import type { Line, Program } from "../basic/program.ts";
import { toUnicode } from "../firmware/charset.ts";
import { dataCommands } from "../listing/write.ts";
import { type Child, element } from "./dom.ts";
import { words } from "./words.ts";

export interface Listed {
  readonly slot?: number;
  readonly program: Program;
}

/** Each part's lines and data, under its slot. `spell` gives what follows a line's number. */
export function listingView(
  parts: readonly Listed[],
  spell: (line: Line, slot?: number) => Child[] = ({ text }) => [toUnicode(text)],
): HTMLElement {
  const row = (number: string, ...pieces: Child[]): HTMLElement =>
    element("div", {}, element("span", {}, number), element("span", {}, ...pieces));
  const rows = parts.flatMap(({ slot, program }) => [
    slot !== undefined && element("h3", {}, words.slot(slot)),
    ...program.lines.map((line) => row(`${line.number} `, ...spell(line, slot))),
    ...dataCommands(program).map((command) => row("", command)),
  ]);
  return element("pre", { class: "lines", translate: "no" }, ...rows);
}
