import { ALL_WORDS } from "../src/firmware/words.ts";

const escaped = (word: string): string => word.replace(/[.$()|^*+?[\]]/g, "\\$&");

/** The board needs no space between words, and takes the first in its table that matches. So do these patterns. */
function wordsAs(name: string, test: RegExp): { name: string; match: string } {
  const alternatives = ALL_WORDS.filter((word) => test.test(word)).map((word) =>
    escaped(word).replace(/\\\(.*/, "(?=\\()"),
  );
  return { name, match: `(?i)${alternatives.join("|")}` };
}

/** A TextMate grammar. A line with no number is prose, and stays plain. */
export const GRAMMAR = {
  scopeName: "source.ichigojam-basic",
  patterns: [
    {
      begin: "^\\s*([0-9０-９]+)",
      beginCaptures: { 1: { name: "constant.numeric.line-number" } },
      end: "$",
      patterns: [
        { name: "comment.line", match: "(?i)('|REM).*" },
        { name: "string.quoted.double", match: '"[^"]*"?' },
        { name: "entity.name.type.label", match: "@[^:' ]*" },
        { name: "constant.numeric", match: "(?i)[0-9]+|#([0-9A-F](?![LN]))+|`[01]+" },
        wordsAs("support.function", /^[A-Z].*\(/),
        wordsAs("keyword.control", /^[A-Z?][^(]*$/),
        wordsAs("keyword.operator", /^[-+*/%&|^~!<>=]/),
        { name: "variable.other", match: "[A-Za-z]" },
      ],
    },
  ],
};
