// The language server: each request of the protocol, and the question that answers it.
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { editorWords } from "../../diagnostics/catalogue/editor.ts";
import { type Diagnostic, Failure } from "../../diagnostics/diagnostic.ts";
import { DEFAULT_TARGET } from "../../firmware/firmware.ts";
import { language as usualLanguage } from "../console.ts";
import { rangeOf, sentences, textEdits, toCompletionItem, toDiagnostic, toMarkdown } from "./protocol.ts";
import { type Known, kindOf, Workspace } from "./workspace.ts";

const RENUMBER = "ichigo.renumber";
const BASIC = "ichigojam-basic";

/** Runs until the editor says to exit, or goes away. Unless `keepsLanguage`, it speaks the editor's language. */
export function serve(usualTarget: string = DEFAULT_TARGET, keepsLanguage = false): void {
  const connection = lsp.createConnection(process.stdin, process.stdout);
  const documents = new lsp.TextDocuments(TextDocument);
  const workspace = new Workspace(documents, usualTarget, publish);
  let language = usualLanguage;
  let editor: lsp.ClientCapabilities = {};
  /** What each open program says of its own file and of those that it imports. */
  const said = new Map<string, { uri: string; diagnostic: lsp.Diagnostic }[]>();

  /** A file that only declares things builds to END, which is no size worth showing. */
  const sizeOf = ({ size, compilation }: Partial<Known> = {}): string | undefined => {
    if (!size || compilation?.program.lines.every(({ text }) => text === "END")) return undefined;
    return editorWords.size(size.bytes, size.limit, workspace.target)[language];
  };

  function publish(uri: string, isFinal: boolean): void {
    const [document, known] = [documents.get(uri), workspace.known.get(uri)];
    const before = said.get(uri) ?? [];
    const now = (document ? (known?.findings ?? []) : []).map((finding) => ({
      uri: finding.place && !finding.span ? workspace.uriOf(finding.place.file) : uri,
      diagnostic: toDiagnostic(document as TextDocument, finding, language),
    }));
    said.set(uri, now);
    for (const file of new Set([uri, ...[...before, ...now].map((it) => it.uri)])) {
      // Two programs that share a file may find the same thing in it.
      const all = [...said.values()].flat().filter((it) => it.uri === file);
      const diagnostics = [...new Map(all.map(({ diagnostic }) => [JSON.stringify(diagnostic), diagnostic])).values()];
      void connection.sendDiagnostics({ uri: file, version: file === uri ? known?.version : undefined, diagnostics });
    }
    if (!isFinal) return;
    void connection.sendNotification("ichigo/size", { uri, ...known?.size, text: sizeOf(known) });
    if (editor.workspace?.codeLens?.refreshSupport)
      connection.sendRequest(lsp.CodeLensRefreshRequest.type).catch(() => undefined);
  }

  function tell(diagnostics: readonly Diagnostic[]): void {
    for (const { severity, message } of diagnostics) {
      if (severity === "note") continue;
      const type = severity === "error" ? lsp.MessageType.Error : lsp.MessageType.Warning;
      void connection.sendNotification(lsp.ShowMessageNotification.type, {
        type,
        message: sentences(message, language),
      });
    }
  }

  /** A handler for an open document. A failure gives no answer: the file's findings tell of it. */
  function about<Params extends { textDocument: lsp.TextDocumentIdentifier; position?: lsp.Position }, Answer>(
    answer: (
      document: TextDocument,
      at: { offset: number; isWanted(): boolean },
      params: Params,
    ) => Promise<Answer | undefined>,
  ): (params: Params, token?: lsp.CancellationToken) => Promise<Answer | null> {
    return async (params, token) => {
      const document = documents.get(params.textDocument.uri);
      if (!document) return null;
      const offset = params.position ? document.offsetAt(params.position) : 0;
      try {
        return (await answer(document, { offset, isWanted: () => !token?.isCancellationRequested }, params)) ?? null;
      } catch (error) {
        if (error instanceof Failure) return null;
        throw error;
      }
    };
  }

  const isListing = (document: TextDocument): boolean => kindOf(document) !== "typescript";

  async function rewritten(document: TextDocument, how: "format" | "renumber"): Promise<lsp.TextEdit[] | undefined> {
    const result = isListing(document) ? await workspace.ask(document, how) : undefined;
    tell(result?.diagnostics ?? []);
    return result && textEdits(document, result.edits);
  }

  function configure(settings?: { target?: unknown }): void {
    if (settings?.target !== undefined) workspace.target = String(settings.target || usualTarget);
    for (const uri of documents.keys()) workspace.examine(uri);
  }

  connection.onInitialize(({ capabilities, locale, initializationOptions }) => {
    editor = capabilities ?? {};
    if (locale && !keepsLanguage) language = locale.startsWith("ja") ? "ja" : "en";
    configure(initializationOptions);
    return {
      serverInfo: { name: "ichigo" },
      capabilities: {
        textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental },
        completionProvider: { triggerCharacters: ["."] },
        hoverProvider: true,
        definitionProvider: true,
        codeLensProvider: {},
        codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.Source] },
        executeCommandProvider: { commands: [RENUMBER] },
        // Where it can, it offers to format only listings, so that TypeScript keeps its own formatter.
        documentFormattingProvider: !editor.textDocument?.formatting?.dynamicRegistration,
      },
    };
  });
  connection.onInitialized(() => {
    if (editor.textDocument?.formatting?.dynamicRegistration) {
      const documentSelector = [{ language: BASIC }, { language: "basic" }, { pattern: "**/*.{bas,BAS}" }];
      connection.client.register(lsp.DocumentFormattingRequest.type, { documentSelector }).catch(() => undefined);
    }
    if (editor.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      const watchers = [{ globPattern: "**/*.ts" }];
      connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers }).catch(() => undefined);
    }
  });
  connection.onDidChangeConfiguration(({ settings }) => configure(settings?.ichigo));
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) if (!documents.get(uri)) workspace.changed(uri);
  });
  documents.onDidChangeContent(({ document }) => workspace.changed(document.uri));
  documents.onDidClose(({ document }) => workspace.changed(document.uri));

  connection.onCompletion(
    about(async (document, at) => {
      const { version } = document;
      const found = await workspace.ask(document, "complete", at);
      // Typing has gone on. Told that there is nothing, an editor would not ask again within this word.
      if (document.version !== version) return { isIncomplete: true, items: [] };
      return found?.options.map((option) => toCompletionItem(document, found, option, language));
    }),
  );
  connection.onHover(
    about(async (document, at) => {
      const help = await workspace.ask(document, "hover", at);
      if (!help) return undefined;
      const contents = toMarkdown(help, isListing(document) ? BASIC : "typescript", language);
      const range = rangeOf(document, help);
      const costs = /^function /.test(help.signature)
        ? workspace.known.get(document.uri)?.compilation?.functionBytes
        : [];
      const cost = costs?.find(({ name }) => name === document.getText(range));
      if (cost) contents.value += `\n\n${editorWords.functionBytes(cost.bytes)[language]}`;
      return { contents, range };
    }),
  );
  connection.onDefinition(
    about(async (document, at) => {
      const span = isListing(document) ? await workspace.ask(document, "jumpTarget", at) : undefined;
      return span && { uri: document.uri, range: rangeOf(document, span) };
    }),
  );
  connection.onCodeLens(
    about(async ({ uri }) => {
      const title = sizeOf(await workspace.settled(uri));
      return title ? [{ range: lsp.Range.create(0, 0, 0, 0), command: { title, command: "" } }] : [];
    }),
  );
  connection.onCodeAction(
    about(async (document, at, { range, context }) => {
      const { uri } = document;
      const known = workspace.known.get(uri);
      const report = known?.version === document.version ? known : await workspace.ask(document, "check", at);
      if (!report) return undefined;
      const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
      const actions = report.findings.flatMap((finding): lsp.CodeAction[] => {
        const { span, fix } = finding;
        if (!fix || !span || span.end < start || span.start > end) return [];
        const diagnostics = [toDiagnostic(document, finding, language)];
        const edit = { changes: { [uri]: textEdits(document, fix.edits) } };
        return [
          { title: fix.title[language], kind: lsp.CodeActionKind.QuickFix, isPreferred: true, diagnostics, edit },
        ];
      });
      if (isListing(document)) {
        const title = editorWords.renumber[language];
        actions.push({
          title,
          kind: lsp.CodeActionKind.Source,
          command: { title, command: RENUMBER, arguments: [uri] },
        });
      }
      return actions.filter(({ kind = "" }) => context?.only?.includes(kind) ?? true);
    }),
  );
  connection.onDocumentFormatting(about((document) => rewritten(document, "format")));
  connection.onExecuteCommand(async ({ command, arguments: [uri] = [] }) => {
    if (command !== RENUMBER) return;
    const edits = await about((document) => rewritten(document, "renumber"))({ textDocument: { uri } });
    if (edits?.length) await connection.workspace.applyEdit({ changes: { [uri]: edits } });
  });

  documents.listen(connection);
  connection.listen();
}
