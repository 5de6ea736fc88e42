import { parseSlots } from "../basic/parts.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { type Listing, readListing, requireDataFits } from "../listing/read.ts";
import type { Draft } from "./assistant.ts";

export interface DraftPart {
  /** Absent for a listing that names no slot. */
  readonly slot?: number;
  readonly listing: Listing;
}

/** As a listing of several parts heads each. */
export const SLOT_HEADING = /^' slot (\d+)\r?$/gm;

/** Throws a Failure unless the draft holds one listing. */
export function readDraft({ file, text, target }: Draft): Listing {
  const { platform } = requireFirmware(target);
  const listing = readListing(new TextEncoder().encode(text), { file, encoding: "utf-8", platform });
  requireDataFits(listing, platform);
  return listing;
}

/** The listing under each slot's heading, or the only one. Throws a Failure if any cannot be read. */
export function readDraftParts(draft: Draft): [DraftPart, ...DraftPart[]] {
  const { text } = draft;
  const headings = [...text.matchAll(SLOT_HEADING)];
  const parts = parseSlots(headings.map(([, slot]) => slot).join())?.map((slot, at) => {
    const [start, end] = [at && headings[at]?.index, headings[at + 1]?.index];
    // Empty lines stand for the earlier parts, so that places are those of the whole text.
    return {
      slot,
      listing: readDraft({ ...draft, text: text.slice(0, start).replace(/[^\r\n]/g, "") + text.slice(start, end) }),
    };
  });
  return (parts ?? [{ listing: readDraft(draft) }]) as [DraftPart];
}
