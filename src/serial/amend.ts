/** Where every key costs a frame, a small change to a long line is made as a person would: LIST it, edit it, LF. */
import { type Line, listedLine } from "../basic/program.ts";
import { type BoardText, Control } from "../firmware/charset.ts";
import { changedLines } from "./changes.ts";
import { type Editor, expectReply } from "./editor.ts";
import { keys } from "./screen-codes.ts";

/** What clearing the screen and listing a line cost, in keys. */
const LISTING_KEYS = 20;

interface Amendment {
  readonly old: Line;
  readonly keys: BoardText;
}

function replacing(columns: number, offset: number, count: number, text: BoardText): BoardText {
  // The LIST command has the top row.
  const locate = keys(Control.Locate, 0x20 + (offset % columns), 0x21 + Math.floor(offset / columns));
  return locate + keys(Control.Delete).repeat(count) + text;
}

function editingKeys(old: BoardText, fresh: BoardText, columns: number): BoardText {
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const inOnePiece = replacing(columns, head, old.length - head - tail, fresh.slice(head, fresh.length - tail));
  if (old.length !== fresh.length) return inOnePiece;
  // A changed constant may stand in several places.
  const oneByOne = [...fresh]
    .map((byte, offset) => (byte === old[offset] ? "" : replacing(columns, offset, 1, byte)))
    .join("");
  return oneByOne.length < inOnePiece.length ? oneByOne : inOnePiece;
}

/** Undefined unless every change is to an existing line, and editing them takes fewer keys than typing them. */
export function planAmendments(
  held: readonly Line[],
  wanted: readonly Line[],
  columns: number,
): Amendment[] | undefined {
  const plan: Amendment[] = [];
  let saved = 0;
  for (const line of changedLines(held, wanted)) {
    const old = held.find(({ number }) => number === line.number);
    if (!old || line.text === "") return undefined;
    const editing = editingKeys(listedLine(old), listedLine(line), columns);
    plan.push({ old, keys: editing });
    saved += listedLine(line).length - editing.length - LISTING_KEYS;
  }
  return saved > 0 ? plan : undefined;
}

export async function amend(editor: Editor, amendment: Amendment): Promise<void> {
  const { old } = amendment;
  editor.screenIsDirty = true;
  expectReply(await editor.ask(`LIST${old.number},${old.number}`), [listedLine(old)]);
  await editor.storeLine(amendment.keys);
  editor.screenIsDirty = true;
}
