/** A board's cell is square and a terminal's is not, so each takes two columns. That also suits kana and emoji. */
import { displayWidth } from "../../diagnostics/render.ts";
import { asBraille, type Look } from "../../emulator/font/look.ts";
import { toUnicode } from "../../firmware/charset.ts";
import { padded } from "../columns.ts";

export const CELL_COLUMNS = 2;
const FULL_WIDTH_OFFSET = 0xfee0;
/** By the bits for its upper and lower half. */
const HALF_BLOCKS = " ▀▄█";
const REACHES_RIGHT = "━╋┣┻┳┏┗";
const WIDE_FORMS: Readonly<Record<string, string>> = { ﾞ: "゛", ﾟ: "゜", "¥": "￥", " ": "  " };

function wideCharacter(code: number): string {
  const character = toUnicode(String.fromCharCode(code));
  if (WIDE_FORMS[character]) return WIDE_FORMS[character];
  if (code < 0x80) return String.fromCodePoint(code + FULL_WIDTH_OFFSET);
  if (code < 0x90) return [code, code >> 1].map((bits) => HALF_BLOCKS[(bits & 1) | ((bits >> 1) & 2)]).join("");
  if (REACHES_RIGHT.includes(character)) return `${character}━`;
  return padded(character.normalize("NFKC"), CELL_COLUMNS);
}

function reversed(text: string): string {
  return `\x1b[7m${text}\x1b[27m`;
}

/** A cell for the terminal. `screenInverted` is VIDEO 2. */
export function terminalCell(
  { glyph, code, inverted }: Look,
  screenInverted: boolean,
  columns: 1 | 2 = CELL_COLUMNS,
): string {
  const character =
    code === undefined ? "" : columns === 1 ? toUnicode(String.fromCharCode(code)) : wideCharacter(code);
  const text = character && (columns > 1 || displayWidth(character) === 1) ? character : asBraille(glyph, columns);
  return inverted === screenInverted ? text : reversed(text);
}
