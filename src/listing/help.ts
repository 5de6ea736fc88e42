// The help that stands beside a program, as NAME.help.md. docs/mixjuice.md gives its form.
import { serverMessages } from "../diagnostics/catalogue/server.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { Language } from "../diagnostics/message.ts";
import { decodeText } from "./encoding.ts";

export const HELP_ENDING = ".help.md";

/** Said beside the screen while a row of it begins with `shown`. */
interface Caption {
  readonly shown: string;
  readonly text: string;
}

export interface Help {
  readonly title?: string;
  /** Markdown, up to the first heading after the title: the goal and the keys. */
  readonly brief: string;
  /** Markdown, from that heading on. */
  readonly rules: string;
  readonly captions: readonly Caption[];
}

export type Helps = Readonly<Record<Language, Help>>;

const MOST_KILOBYTES = 16;
const LANGUAGE_MARK = /^<!-- *(en|ja) *--> *$/im;
const TITLE = /^\s*#[^\S\n]+(.*)/;
const CAPTION = /^>[^\S\n]*`([^`\n]+)`[^\S\n]+(.+)$/gm;

/** Notepad saves game.bas as game.bas.txt, which is still the game. */
export function stemOf(path: string): string {
  return path.replace(/(\.bas)?\.\w+$/i, "");
}

export function helpFileOf(path: string): string {
  return stemOf(path) + HELP_ENDING;
}

function parse(markdown: string): Help {
  const body = markdown.replace(TITLE, "").replace(CAPTION, "");
  const [brief = ""] = body.split(/^#+\s/m);
  return {
    title: TITLE.exec(markdown)?.[1]?.trim() || undefined,
    brief: brief.trim(),
    rules: body.slice(brief.length).trim(),
    captions: Array.from(markdown.matchAll(CAPTION), ([, shown = "", text = ""]) => ({ shown, text })),
  };
}

/** A language with no part of its own takes the unmarked text, or failing that the other's. */
export function readHelp(bytes: Uint8Array, file: string): Helps {
  if (bytes.length > MOST_KILOBYTES * 1024)
    throw programFailure(serverMessages["help-too-large"](file, MOST_KILOBYTES));
  const [unmarked = "", ...parts] = decodeText(bytes, file).split(LANGUAGE_MARK);
  const partFor = (language: Language): Help => {
    const own = parts.filter((_, index) => index % 2 === 1 && parts[index - 1]?.toLowerCase() === language);
    return parse(own.join("\n").trim() || unmarked.trim() || (parts[1] ?? ""));
  };
  return { en: partFor("en"), ja: partFor("ja") };
}
