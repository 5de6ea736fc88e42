import type { Span } from "../basic/syntax.ts";
import { editorWords } from "../diagnostics/catalogue/editor.ts";
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";
import { lineStarts, offsetOf } from "../listing/patch.ts";
import type { Draft, Finding } from "./assistant.ts";

/** Finds places in the draft. Undefined where its text does not spell the line out, as in a link. */
export function spanFinder({ file, text }: Draft): (place: Place | undefined) => Span | undefined {
  const starts = lineStarts(text);
  return (place) => {
    if (place?.file !== file) return undefined;
    const start = offsetOf(place, text, starts);
    return start === undefined ? undefined : { start, end: Math.min(text.length, start + place.length) };
  };
}

export function toFindings(draft: Draft, diagnostics: readonly Diagnostic[]): Finding[] {
  const spanOf = spanFinder(draft);
  return diagnostics.map(({ fix, ...diagnostic }) => {
    const finding = { ...diagnostic, span: spanOf(diagnostic.place) };
    const replaced = spanOf(fix?.place);
    if (!fix || !replaced) return finding;
    const title = editorWords.replace(draft.text.slice(replaced.start, replaced.end).trim(), fix.text.trim());
    return { ...finding, fix: { title, edits: [{ ...replaced, text: fix.text }] } };
  });
}
