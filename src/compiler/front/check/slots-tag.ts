import type TS from "typescript";
import { lackedSlot, parseSlots } from "../../../basic/parts.ts";
import { partMessages } from "../../../diagnostics/catalogue/parts.ts";
import { programFailure } from "../../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../../firmware/firmware.ts";
import { placeIn, type TypeScript } from "./places.ts";

/** The slots that a `@slots 0-3` comment names, outside any function of the entry file. */
export function readSlotsTag(ts: TypeScript, entry: TS.SourceFile, target?: Firmware): number[] | undefined {
  const comments = [...entry.statements, entry.endOfFileToken].flatMap(
    ({ pos }) => ts.getLeadingCommentRanges(entry.text, pos) ?? [],
  );
  for (const { pos, end } of comments) {
    const tag = /^(\/\*\*(?:[\s\S]*?[\s*])?)@slots\b([^\n*@]*)/.exec(entry.text.slice(pos, end));
    if (!tag) continue;
    const [whole, before = "", named = ""] = tag;
    const place = placeIn(entry, pos + before.length, pos + whole.trimEnd().length);
    const slots = parseSlots(named);
    if (!slots) throw programFailure(partMessages["bad-slots"](named.trim()), place);
    const lacked = target && lackedSlot(slots, target);
    if (lacked) throw programFailure(lacked, place);
    return slots;
  }
  return undefined;
}
