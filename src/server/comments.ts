import type { Language, Message } from "../diagnostics/message.ts";
import { type BoardText, byteOfCharacter } from "../firmware/charset.ts";

/** Characters after the `'`. One column of the 32 stays empty, because the editor joins a full row to the next. */
export const COMMENT_WIDTH = 30;
/** A reply must fit the screen with the line that asked for it. */
const MOST_MESSAGE_ROWS = 8;

export function withoutControls(text: string): BoardText {
  const bytes = Array.from(text, (character) => byteOfCharacter(character) ?? 0);
  return bytes.map((byte) => (byte < 0x20 || byte === 0x7f ? "?" : String.fromCharCode(byte))).join("");
}

/** Breaks at a space where there is one. */
function wrap(text: BoardText): BoardText[] {
  const row = new RegExp(`[^ ].{0,${COMMENT_WIDTH - 1}}(?= |$)|[^ ]{${COMMENT_WIDTH}}`, "g");
  return text.length <= COMMENT_WIDTH ? [text] : (text.match(row) ?? []);
}

/** Any text as rows that the editor ignores. All that an add-on types, other than a program, passes through here. */
export function commentRows(text: string): BoardText[] {
  return text.split("\n").flatMap((line) => wrap(withoutControls(line)).map((row) => `'${row}\n`));
}

export function messageAsComments({ text, advice }: Message, language: Language): BoardText {
  const adviceRows = advice ? commentRows(advice[language]) : [];
  return [...commentRows(text[language]).slice(0, MOST_MESSAGE_ROWS), ...adviceRows].join("");
}
