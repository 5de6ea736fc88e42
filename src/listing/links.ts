// Programs that links hold after their `#`, as the vendor's web emulator shares them.
import { splitLines } from "./encoding.ts";
import type { FileLine } from "./rows.ts";

/** By the character before the link. */
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "<": ">", "'": "'", "「": "」", "（": "）" };
/** Spaces end a link, and so does the next Markdown link. */
const BETWEEN_LINKS = /\s|\](?=\(https?:)/;
const ESCAPES = /(%[\da-f]{2})+/gi;

/** Links are written by `encodeURIComponent`, and older ones by `escape`. */
function unescapeLink(fragment: string): string {
  const character = (code: string): string => String.fromCharCode(Number.parseInt(code.replace(/%u?/, ""), 16));
  try {
    return fragment.replace(ESCAPES, (run) => decodeURIComponent(run)).replace(/%u[\da-f]{4}/gi, character);
  } catch {
    return fragment.replace(/%(u[\da-f]{4}|[\da-f]{2})/gi, character);
  }
}

/** What stands after the `#`, without the sentence that goes on behind it. */
function fragmentIn(word: string): string | undefined {
  const start = word.search(/https?:\/\//);
  const hash = word.indexOf("#", start);
  if (start < 0 || hash < 0) return undefined;
  const [opener, rest] = [word.charAt(start - 1), word.slice(hash + 1)];
  if (opener === '"') return rest.split('"')[0];
  const closer = CLOSERS[opener];
  if (closer && rest.includes(closer)) return rest.slice(0, rest.lastIndexOf(closer));
  // Outside a string or a comment, no program holds Japanese or ends in a full stop.
  const lastLine = Math.max(0, rest.lastIndexOf("%0A"), rest.lastIndexOf("%0a"));
  let inString = false;
  for (const { 0: mark, index } of rest.slice(lastLine).matchAll(/"|%22|'|%27|REM|[^ -~]|\.$/gi)) {
    if (mark === '"' || mark === "%22") inString = !inString;
    else if (!inString) return /'|%27|REM/i.test(mark) ? rest : rest.slice(0, lastLine + index);
  }
  return rest;
}

/** The lines of each program that a link holds, as a block of its own. */
export function inLinks(lines: readonly FileLine[]): FileLine[] {
  let block = 0;
  return lines.flatMap((line) =>
    line.text.split(BETWEEN_LINKS).flatMap((word) => {
      const program = unescapeLink(fragmentIn(word) ?? "");
      // An ordinary anchor such as #1-setup is not a program.
      if (!/^\d+ *[A-Z?'@[]/im.test(program) || !/[\s?=:]/.test(program)) return [];
      block++;
      return splitLines(program).map((text) => ({ ...line, text, block }));
    }),
  );
}
