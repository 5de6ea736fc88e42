// The lines of a web page as a reader sees them. Lessons often leave the < of `IF A<B` unescaped, and an HTML parser
// would swallow the rest of that line, so only what is plainly a tag counts as one.
import { decodeHTMLStrict } from "entities/decode";
import { type FileLine, OUTSIDE } from "./rows.ts";

const PAGE_LINE = /^\s*<(!doctype|html|body|pre|textarea|code)\b/i;
const MARKUP =
  /<!--|<[!?][a-z][^<>]{0,500}>|<(\/?)([a-z][a-z\d:-]{0,30})(?:\s+(?:[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)|[a-z-]{3,})){0,30}\s*\/?>/gi;
const FENCES = /^(pre|textarea|script)$/i;
const BREAKS = /^(br|hr|p|div|li|tr|h\d|code|[uod]l|d[td]|table|section|article|blockquote|html|head|body)$/i;
const NEVER_CLOSED = /^(img|meta|link|input|wbr)$/i;
/** What holds no tags, up to its end. */
const RAW_TEXT = /^(script|style|title|textarea)$/i;

export function isPage(lines: readonly string[]): boolean {
  const first = lines.find((line) => line.trim() !== "") ?? "";
  return /^\s*<(div|p|h\d|head|meta|section|table)\b/i.test(first) || lines.some((line) => PAGE_LINE.test(line));
}

/** Each `pre`, `textarea` and `script` is a block, as a code fence is. */
export function pageLines(source: readonly string[], file: string): FileLine[] {
  const html = source.join("\n");
  const closed = new Set(html.match(/(?<=<\/)[\w:-]+/g));
  const lines: FileLine[] = [];
  let [line, at, blocks, block, text] = [1, 0, 0, OUTSIDE, ""];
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
  // The vendor's lessons keep their listings in comments of scripts.
  const ifNumbered = (part: string): string => (/^\s*\d+ +[^\s\d]/.test(part) ? part : "");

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
    if (FENCES.test(name)) block = closes ? OUTSIDE : ++blocks;
    if (closes || !RAW_TEXT.test(name)) continue;
    advance(find(`</${name}`), /script/i.test(name) ? ifNumbered : FENCES.test(name) ? decoded : hidden);
  }
  advance(html.length, decoded);
  endLine();
  return lines;
}
