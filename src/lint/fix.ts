/** Applies the sure cures to a listing's file: all of them, or none. */
import { wordNamed } from "../basic/dictionary.ts";
import { listedLine } from "../basic/program.ts";
import { callsIn } from "../basic/tree.ts";
import { fixMessages } from "../diagnostics/catalogue/lint.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { toUnicode } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Listing } from "../listing/listing.ts";
import { patchFile } from "../listing/patch.ts";
import { type ReadOptions, readListing } from "../listing/read.ts";
import { findingsIn } from "./lint.ts";
import { type Edit, edited } from "./rule.ts";
import { examine, type Subject } from "./subject.ts";

interface FixOptions extends ReadOptions {
  readonly targets: readonly Firmware[];
  readonly disabled: readonly string[];
  /** The file is one part of a program, whose others may enter it at any line. */
  readonly isPart?: boolean;
}

interface Fixing {
  /** The new file. Absent when it is to stay as it is. */
  readonly bytes?: Uint8Array;
  /** What was changed, or why nothing was. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A line gets one cure in a round, since a cure may show or mend another fault. */
const MOST_ROUNDS = 50;
const SIZE_RULES = ["out-of-memory", "line-too-long"];

/** The first cure of each line, for the first target that has any. */
function curesFor({ program }: Listing, { targets, disabled, isPart }: FixOptions): Map<number, Edit> {
  const cures = new Map<number, Edit>();
  for (const target of targets) {
    for (const { line, fix } of findingsIn(examine(program.lines, target, isPart), disabled).toReversed()) {
      if (fix) cures.set(line.number, fix);
    }
    if (cures.size > 0) break;
  }
  return cures;
}

/** A string's address moves with the string, but an address written as a number does not. */
function mayReadItself({ flow, target }: Subject): boolean {
  const { program, programEnd } = target.platform.memory;
  return (
    flow.steps.some(({ statement }) =>
      callsIn(statement).some(({ word }) => word !== "PLAY" && wordNamed(word).addresses),
    ) &&
    flow.steps.some(({ expressions }) =>
      expressions.some((it) => it.kind === "number" && it.value >= program && it.value < programEnd),
    )
  );
}

function sizeFaults({ program, diagnostics }: Listing, target: Firmware): number {
  const found = findingsIn(examine(program.lines, target), []).filter(({ message }) => SIZE_RULES.includes(message.id));
  return found.length + diagnostics.filter(({ message }) => message.id === "data-overlaps-program").length;
}

export function fixFile(original: Uint8Array, options: FixOptions): Fixing {
  const { file, targets } = options;
  const holdBack = (reason: "fix-not-in-place" | "fix-moves-text" | "fix-does-not-fit"): Fixing => ({
    diagnostics: [{ severity: "warning", message: fixMessages[reason](file) }],
  });
  const read = (bytes: Uint8Array): Listing => readListing(bytes, { ...options, platform: targets[0]?.platform });
  const before = read(original);
  const diagnostics: Diagnostic[] = [];
  let [bytes, listing] = [original, before];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const cures = curesFor(listing, options);
    if (cures.size === 0) break;
    const patches = [...cures].flatMap(([line, { span, text }]) => {
      const place = listing.placeOf(line, span);
      return place ? [{ place, text }] : [];
    });
    const meant = listing.program.lines.map(({ number, text }) => {
      const cure = cures.get(number);
      if (!cure) return listedLine({ number, text });
      const message = fixMessages.fixed(toUnicode(text.slice(cure.span.start, cure.span.end)).trim(), cure.text.trim());
      diagnostics.push({ severity: "note", message, basicLine: number });
      return listedLine({ number, text: edited(text, cure) });
    });
    const patched = listing.encoding && patchFile(bytes, listing.encoding, patches);
    if (!patched) return holdBack("fix-not-in-place");
    [bytes, listing] = [patched, read(patched)];
    if (listing.program.lines.map(listedLine).join("\n") !== meant.join("\n")) return holdBack("fix-not-in-place");
  }
  if (bytes === original) return { diagnostics };
  if (targets.some((target) => mayReadItself(examine(listing.program.lines, target))))
    return holdBack("fix-moves-text");
  if (targets.some((target) => sizeFaults(listing, target) > sizeFaults(before, target)))
    return holdBack("fix-does-not-fit");
  return { bytes, diagnostics: diagnostics.toSorted((a, b) => (a.basicLine ?? 0) - (b.basicLine ?? 0)) };
}
