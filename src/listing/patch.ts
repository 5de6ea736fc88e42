// Changes a few characters of a listing's file, and leaves every other byte as it is.
import type { Diagnostic, Place } from "../diagnostics/diagnostic.ts";
import { fromBytes, toBytes, toUnicode } from "../firmware/charset.ts";
import { LINE_END } from "./encoding.ts";
import type { TextEncoding } from "./listing.ts";

/** Its text is ASCII. */
type Patch = NonNullable<Diagnostic["fix"]>;

function byteLength(text: string, encoding: TextEncoding): number {
  if (encoding === "raw") return [...text].length;
  if (encoding === "utf-8") return new TextEncoder().encode(text).length;
  if (encoding.startsWith("utf-16")) return 2 * text.length;
  return text.length + text.replace(encoding === "shift_jis" ? /[\0-\x7f｡-ﾟ]/g : /[\0-\x7f]/g, "").length;
}

function encodeAscii(text: string, encoding: TextEncoding): string {
  if (encoding === "utf-16le") return text.replace(/./g, "$&\0");
  return encoding === "utf-16be" ? text.replace(/./g, "\0$&") : text;
}

export function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(new RegExp(LINE_END, "g")), (end) => end.index + end[0].length)];
}

/** Where a place starts in its file's text. Undefined when the text does not spell its line out. */
export function offsetOf(
  { line, column, lineText }: Place,
  text: string,
  starts: readonly number[],
): number | undefined {
  // A tag or a quote mark may stand before the line.
  const shown = lineText.trimStart();
  const lineStart = starts[line - 1] ?? text.length;
  const indent = text.slice(lineStart, starts[line]).indexOf(shown);
  return indent < 0 ? undefined : lineStart + Math.max(0, indent + column - 1 - (lineText.length - shown.length));
}

/**
 * The patches must not overlap. Undefined when the file does not spell one of their lines out, as in a link. The caller
 * reads the result back.
 */
export function patchFile(
  bytes: Uint8Array,
  encoding: TextEncoding,
  patches: readonly Patch[],
): Uint8Array | undefined {
  const raw = fromBytes(bytes);
  const text =
    encoding === "raw"
      ? raw.replace(/[\x80-\xff]+/g, toUnicode)
      : new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const starts = lineStarts(text);
  let [result, textAt, rawAt] = ["", 0, 0];
  for (const { place, text: replacement } of patches.toSorted(
    (a, b) => a.place.line - b.place.line || a.place.column - b.place.column,
  )) {
    const start = offsetOf(place, text, starts);
    if (start === undefined || start < textAt) return undefined;
    const from = rawAt + byteLength(text.slice(textAt, start), encoding);
    result += raw.slice(rawAt, from) + encodeAscii(replacement, encoding);
    textAt = start + place.length;
    rawAt = from + byteLength(text.slice(start, textAt), encoding);
  }
  return toBytes(result + raw.slice(rawAt));
}
