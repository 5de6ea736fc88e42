import type { Below, Run } from "./line-writer.ts";
import type { Vertex } from "./pieces.ts";

/** One way to write a line, given what stands below it. */
export interface Draft {
  readonly head: Vertex;
  readonly below: Below;
  readonly run: Run | undefined;
  /** Infinite when it cannot be written. */
  readonly length: number;
  /** The heads whose line numbers it names. */
  readonly jumpsTo: readonly Vertex[];
  /** How much it wants its place: the bytes saved by falling through. */
  readonly gain: number;
}

export interface Drafts {
  readonly alone: Draft;
  readonly falling: readonly Draft[];
}

/**
 * Orders lines so that the most valuable fall-throughs happen, and the chains that are named most often get
 * one-digit numbers. The first of `lines` is the entry. `slots` is the number of vertices.
 */
export function orderLines(lines: readonly Drafts[], slots: number): Draft[] {
  const END = slots;
  const entry = (lines[0] as Drafts).alone.head.index;
  const chosen = new Array<Draft | undefined>(slots);
  const hasAbove = new Uint8Array(slots + 1);
  // The two ends of each chain name each other. The end of the program is chained to the entry, as in a ring.
  const otherEnd = new Int32Array(slots + 1);
  const wishes: Draft[] = [];
  for (const { alone, falling } of lines) {
    chosen[alone.head.index] = alone;
    otherEnd[alone.head.index] = alone.head.index;
    for (const draft of falling) wishes.push(draft);
  }
  otherEnd[END] = entry;
  otherEnd[entry] = END;
  hasAbove[entry] = 1;

  const slotOf = (below: Below): number => (below === "end" ? END : (below?.index ?? -1));
  let chains = lines.length;
  const grant = (draft: Draft): void => {
    const from = draft.head.index;
    const to = slotOf(draft.below);
    if (chosen[from]?.below !== undefined || hasAbove[to] || (otherEnd[from] === to && chains > 1)) return;
    const first = otherEnd[from] as number;
    const last = otherEnd[to] as number;
    otherEnd[first] = last;
    otherEnd[last] = first;
    chosen[from] = draft;
    hasAbove[to] = 1;
    chains--;
  };
  wishes.sort((a, b) => b.gain - a.gain).forEach(grant);
  if (chains === 1) wishes.forEach(grant);

  const mentions = new Uint16Array(slots);
  for (const { alone } of lines) {
    for (const { index } of chosen[alone.head.index]?.jumpsTo ?? []) mentions[index] = (mentions[index] as number) + 1;
  }
  const ranked: { drafts: Draft[]; rank: number }[] = [];
  for (const { alone } of lines) {
    const start = alone.head.index;
    if (hasAbove[start] && start !== entry) continue;
    const drafts: Draft[] = [];
    let mentioned = 0;
    for (
      let draft = chosen[start];
      draft;
      draft = draft.below === undefined ? undefined : chosen[slotOf(draft.below)]
    ) {
      drafts.push(draft);
      mentioned += mentions[draft.head.index] as number;
    }
    const endsProgram = drafts.at(-1)?.below === "end";
    ranked.push({ drafts, rank: start === entry ? Number.MAX_VALUE : endsProgram ? -1 : mentioned / drafts.length });
  }
  const ordered: Draft[] = [];
  for (const { drafts } of ranked.sort((a, b) => b.rank - a.rank)) for (const draft of drafts) ordered.push(draft);
  return ordered;
}
