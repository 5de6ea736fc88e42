// The assistant's answers in the protocol's terms.
import * as lsp from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Completion, Edit, Finding, Help } from "../../assist/assistant.ts";
import type { Span } from "../../basic/syntax.ts";
import type { Language, Message } from "../../diagnostics/message.ts";

const SEVERITIES = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  note: lsp.DiagnosticSeverity.Information,
};

const KINDS: Readonly<Record<Completion["kind"], lsp.CompletionItemKind>> = {
  function: lsp.CompletionItemKind.Function,
  method: lsp.CompletionItemKind.Method,
  property: lsp.CompletionItemKind.Property,
  variable: lsp.CompletionItemKind.Variable,
  constant: lsp.CompletionItemKind.Constant,
  type: lsp.CompletionItemKind.Class,
  keyword: lsp.CompletionItemKind.Keyword,
};

export function rangeOf(document: TextDocument, { start, end }: Span): lsp.Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

export function textEdits(document: TextDocument, edits: readonly Edit[]): lsp.TextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(document, edit), newText: edit.text }));
}

export function sentences({ text, advice }: Message, language: Language): string {
  return advice ? `${text[language]}\n${advice[language]}` : text[language];
}

/** A finding about the whole program marks its first line. */
export function toDiagnostic(document: TextDocument, finding: Finding, language: Language): lsp.Diagnostic {
  const { severity, message, span, place: { line = 1, column = 1, length = 0 } = {} } = finding;
  const end = length || document.getText(lsp.Range.create(0, 0, 1, 0)).trimEnd().length;
  const range = span ? rangeOf(document, span) : lsp.Range.create(line - 1, column - 1, line - 1, column - 1 + end);
  return {
    range,
    severity: SEVERITIES[severity],
    code: message.id,
    source: "ichigo",
    message: sentences(message, language),
  };
}

export function toMarkdown({ signature, about }: Help, grammar: string, language: Language): lsp.MarkupContent {
  // An indented line cannot end the block, whatever a user's string holds.
  const code = signature.replace(/^(?=\s*```)/gm, "    ");
  return { kind: "markdown", value: `\`\`\`${grammar}\n${code}\n\`\`\`\n${about?.[language] ?? ""}` };
}

export function toCompletionItem(
  document: TextDocument,
  span: Span,
  option: Completion,
  language: Language,
): lsp.CompletionItem {
  const { label, kind, signature, about, edits } = option;
  return {
    label,
    kind: KINDS[kind],
    detail: signature,
    documentation: about && { kind: "markdown", value: about[language] },
    textEdit: { range: rangeOf(document, span), newText: label },
    additionalTextEdits: edits && textEdits(document, edits),
  };
}
