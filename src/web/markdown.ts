import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type Child, element } from "./dom.ts";

function row(tag: "th" | "td", cells: readonly Tokens.TableCell[]): HTMLElement {
  return element("tr", {}, ...cells.map(({ tokens }) => element(tag, {}, ...nodesOf(tokens))));
}

/** Links and pictures leave only their words, and HTML stays text. */
function nodeOf(token: MarkedToken): Child[] {
  const inner = "tokens" in token && token.tokens ? nodesOf(token.tokens) : undefined;
  const tags = { heading: "h3", paragraph: "p", blockquote: "blockquote", strong: "strong", em: "em" } as const;
  if (inner && token.type in tags) return [element(tags[token.type as keyof typeof tags], {}, ...inner)];
  switch (token.type) {
    case "codespan":
      return [element("kbd", { translate: "no" }, token.text)];
    case "code":
      return [element("pre", { translate: "no" }, token.text)];
    case "br":
      return [element("br")];
    case "list":
      return [
        element(
          token.ordered ? "ol" : "ul",
          {},
          ...token.items.map(({ tokens }) => element("li", {}, ...nodesOf(tokens))),
        ),
      ];
    case "table":
      return [element("table", {}, row("th", token.header), ...token.rows.map((cells) => row("td", cells)))];
    case "html":
      return token.raw.trimStart().startsWith("<!--") ? [] : [token.raw];
    default:
      return inner ?? ("text" in token ? [token.text] : []);
  }
}

function nodesOf(tokens: readonly Token[]): Child[] {
  return tokens.flatMap((token) => nodeOf(token as MarkedToken));
}

export function markdown(text: string, kind: "brief" | "rules"): HTMLElement {
  try {
    return element("div", { class: `prose ${kind}` }, ...nodesOf(Lexer.lex(text)));
  } catch {
    // Nested past the stack's depth.
    return element("pre", {}, text);
  }
}
