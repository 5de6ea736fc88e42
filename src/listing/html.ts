// The lines of a web page as a reader sees them. Lessons often leave the < of `IF A<B` unescaped, and an HTML parser
// would swallow the rest of that line, so only what is plainly a tag counts as one.
import { decodeHTMLStrict } from "entities/decode";
import { type FileLine, OUTSIDE } from "./rows.ts";

const PAGE_LINE = /^\s*<(!doctype|html|body|pre|textarea|code)\b/i;
const MARKUP =
  /<!--|<[!?][a-z][^<>]{0,500}>|<(\/?)([a-z][a-z\d:-]{0,30})(?:\s+(?:[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)|[a-z-]{3,})){0,30}\s*\/?>/gi;
const FENCES = /^(pre|textarea|script)$/i;
const LESSON_LISTING = /^<(div|p) +class=["']?(ichigojam|ij)\b/i;
const IN_SCRIPT = /\/\*([\s\S]*?)(?:\*\/|$)|`([\s\S]*?)(?:(?<!\\)`|$)/g;
const BREAKS = /^(br|hr|p|div|li|tr|h\d|code|[uod]l|d[td]|table|section|article|blockquote|html|head|body)$/i;
const NEVER_CLOSED = /^(img|meta|link|input|wbr)$/i;
/** What holds no tags, up to its end. */
const RAW_TEXT = /^(style|title|textarea)$/i;

export function isPage(lines: readonly string[]): boolean {
  const first = lines.find((line) => line.trim() !== "") ?? "";
  return /^\s*<(div|p|h\d|head|meta|section|table)\b/i.test(first) || lines.some((line) => PAGE_LINE.test(line));
}

/** Each `pre`, `textarea` and `script`, and a listing of the vendor's lessons, is a block, as a code fence is. */
export function pageLines(source: readonly string[], file: string): FileLine[] {
  const html = source.join("\n");
  const closed = new Set(html.match(/(?<=<\/)[\w:-]+/g));
  const lines: FileLine[] = [];
  let [line, at, blocks, block, text] = [1, 0, 0, OUTSIDE, ""];
  /** The element that opened the block. */
  let fence: string | undefined;
  let justBroken = false;

  const endLine = (): void => {
    if (text !== "" || !justBroken) lines.push({ file, line, text, block });
    text = "";
  };
  /** Goes on to `end`, and shows what `shown` makes of each line on the way. */
  const advance = (end: number, shown: (part: string) => string): void => {
    for (const [index, part] of html.slice(at, end).split("\n").entries()) {
      if (index > 0) {
        endLine();
        justBroken = false;
        line++;
      }
      text += shown(part);
    }
    at = end;
  };
  const find = (pattern: string): number => {
    const search = new RegExp(pattern, "gi");
    search.lastIndex = at;
    return search.exec(html)?.index ?? html.length;
  };
  const hidden = (): string => "";
  const decoded = (part: string): string => decodeHTMLStrict(part).replaceAll("\u00a0", " ");
  /** The vendor's lessons keep listings in the comments and template strings of scripts. */
  const readScript = (end: number): void => {
    const start = at;
    for (const { 1: comment, 2: template, index } of html.slice(start, end).matchAll(IN_SCRIPT)) {
      const from = start + index + (comment === undefined ? 1 : 2);
      advance(from, hidden);
      advance(from + (comment ?? template ?? "").length, (part) =>
        comment ? part : part.replace(/\\([\\`$])/g, "$1"),
      );
      endLine();
    }
    advance(end, hidden);
  };

  for (const { 0: markup, 1: closes, 2: name, index } of html.matchAll(MARKUP)) {
    const breaks = name !== undefined && (FENCES.test(name) || BREAKS.test(name));
    const isText = name !== undefined && !breaks && !closed.has(name) && !NEVER_CLOSED.test(name);
    if (index < at || isText) continue;
    advance(index, decoded);
    advance(markup === "<!--" ? find("(?<=-->)") : index + markup.length, hidden);
    if (name === undefined) continue;
    if (breaks) {
      justBroken ||= name.toLowerCase() !== "br";
      endLine();
      justBroken = true;
    }
    if (closes && name.toLowerCase() === fence) [block, fence] = [OUTSIDE, undefined];
    if (closes) continue;
    if (FENCES.test(name) || LESSON_LISTING.test(markup)) [block, fence] = [++blocks, name.toLowerCase()];
    if (/^script$/i.test(name)) readScript(find("</script"));
    else if (RAW_TEXT.test(name)) advance(find(`</${name}`), FENCES.test(name) ? decoded : hidden);
  }
  advance(html.length, decoded);
  endLine();
  return lines;
}
