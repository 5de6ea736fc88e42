/** Formats or renumbers a listing where it stands, leaving the prose around it and the spelling of its strings alone. */

import { parseLine } from "../basic/parser.ts";
import { type Line, listedLine, type Program } from "../basic/program.ts";
import type { Span } from "../basic/syntax.ts";
import { editorMessages } from "../diagnostics/catalogue/editor.ts";
import { type Diagnostic, programFailure } from "../diagnostics/diagnostic.ts";
import { requireFirmware } from "../diagnostics/target.ts";
import { toUnicode } from "../firmware/charset.ts";
import { format, renumberConfirmed } from "../minify/format.ts";
import { applyEdits, type Draft, type Edit } from "./assistant.ts";
import { attempt } from "./failures.ts";
import { spanFinder } from "./findings.ts";
import { readDraft } from "./read-draft.ts";

export interface Rewrite {
  readonly edits: readonly Edit[];
  /** Where it held back. With an error, there are no edits. */
  readonly diagnostics: readonly Diagnostic[];
}

const identity = ({ lines, data }: Program): string => JSON.stringify([lines.map(listedLine), data]);

function rewriteOrFail(draft: Draft, how: "format" | "renumber"): Rewrite {
  const [listing, target] = [readDraft(draft), requireFirmware(draft.target)];
  const options = { target, locate: listing.placeOf };
  const { program, diagnostics } =
    how === "format"
      ? format(listing.program, options)
      : { program: renumberConfirmed(listing.program, options), diagnostics: [] };
  const notInPlace = programFailure(editorMessages["not-in-place"]());
  const spanOf = spanFinder(draft);
  const find = ({ number }: Line, span?: Span): Span => {
    const found = spanOf(listing.placeOf(number, span));
    if (!found) throw notInPlace;
    return found;
  };
  const textsOf = ({ text }: Line): Span[] =>
    parseLine(text, target).tokens.filter(({ kind, start, end }) => /string|comment/.test(kind) && end > start);

  const edits = listing.program.lines.flatMap((old, index): Edit[] => {
    const line = program.lines[index] as Line;
    if (listedLine(line) === listedLine(old)) return [];
    const written = textsOf(old).map((span) => find(old, span));
    let [text, at] = [`${line.number} `, 0];
    for (const [nth, { start, end }] of textsOf(line).entries()) {
      text += toUnicode(line.text.slice(at, start)) + draft.text.slice(written[nth]?.start, written[nth]?.end);
      at = end;
    }
    const { end } = find(old, { start: 0, end: old.text.length });
    return [{ start: find(old).start, end, text: text + toUnicode(line.text.slice(at)) }];
  });
  const readsBack = attempt(
    () => identity(readDraft({ ...draft, text: applyEdits(draft.text, edits) }).program) === identity(program),
    () => false,
  );
  if (!readsBack) throw notInPlace;
  return { edits, diagnostics };
}

export function rewrite(draft: Draft, how: "format" | "renumber"): Rewrite {
  return attempt(
    () => rewriteOrFail(draft, how),
    ({ diagnostics }) => ({ edits: [], diagnostics }),
  );
}
