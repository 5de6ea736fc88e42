import { requireFirmware } from "../diagnostics/target.ts";
import { type Listing, readListing, readPartsAsText, requireDataFits } from "../listing/read.ts";
import type { Draft } from "./assistant.ts";

export interface DraftPart {
  /** Absent for a listing that names no slot. */
  readonly slot?: number;
  readonly listing: Listing;
}

/** Throws a Failure unless the draft holds one listing. */
export function readDraft({ file, text, target }: Draft): Listing {
  const { platform } = requireFirmware(target);
  const listing = readListing(new TextEncoder().encode(text), { file, encoding: "utf-8", platform });
  requireDataFits(listing, platform);
  return listing;
}

/** The listing under each slot's heading, or the only one. Throws a Failure if any cannot be read. */
export function readDraftParts(draft: Draft): [DraftPart, ...DraftPart[]] {
  const { file, text, target } = draft;
  const { platform } = requireFirmware(target);
  const parts = readPartsAsText(new TextEncoder().encode(text), { file, encoding: "utf-8", platform });
  for (const { listing } of parts ?? []) requireDataFits(listing, platform);
  return (parts ?? [{ listing: readDraft(draft) }]) as [DraftPart];
}
