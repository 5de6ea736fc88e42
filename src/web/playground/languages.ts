// The editor's colours. They are a guess from the look of the text: the findings have the last word.
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";
import { ALL_WORDS } from "../../firmware/words.ts";

const longestFirst = ALL_WORDS.filter((word) => /^[A-Z]/.test(word)).toSorted((a, b) => b.length - a.length);
const BASIC_TOKENS = Object.entries({
  comment: /^(?:'|REM).*/i,
  string: /^"[^"]*"?/,
  keyword: new RegExp(
    `^(?:\\?|${longestFirst.map((word) => word.replace(/\(.*/, "").replace(/[$.]/g, "\\$&")).join("|")})`,
    "i",
  ),
  number: /^(?:\d+|#[\dA-F]+|`[01]+)/i,
  labelName: /^@\w+/,
});

const basic = StreamLanguage.define({
  name: "basic",
  token(stream) {
    if (stream.sol() && stream.match(/^\s*\d+/)) return "labelName";
    const [kind = null] = BASIC_TOKENS.find(([, pattern]) => stream.match(pattern)) ?? [];
    if (!kind) stream.next();
    return kind;
  },
});

export function languageOf(isBasic: boolean): Extension {
  // An apostrophe begins a comment in BASIC. A child who copies a program types each `}`, and would get two.
  const brackets = EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["(", "[", '"'] } }]);
  return [brackets, isBasic ? basic : typescriptLanguage, syntaxHighlighting(classHighlighter)];
}
