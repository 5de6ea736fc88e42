// Starts `ichigo lsp`, shows the size that it reports, and runs `ichigo run` and `ichigo flash` in a terminal.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { extensionWords as words } from "../src/diagnostics/catalogue/editor.ts";
import type { Launch } from "./launch.ts";

const BASIC = "ichigojam-basic";
const SCRIPT = join("bin", "ichigo.js");
const language = vscode.env.language.startsWith("ja") ? "ja" : "en";
const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration("ichigo");

/** The command's script, and not the wrapper on PATH, which on Windows only a shell can run. */
function findScript(): string | undefined {
  const installedIn = (folder: string): string => join(folder, "node_modules", "ichigo", SCRIPT);
  const named = settings().get("path", "");
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const candidates = named
    ? [join(named, SCRIPT), named]
    : [
        ...(vscode.workspace.workspaceFolders ?? []).map(({ uri }) => installedIn(uri.fsPath)),
        ...onPath.flatMap((folder) => [installedIn(folder), join(folder, "ichigo")]),
      ];
  const script = candidates.find((path) => existsSync(path) && realpathSync(path).endsWith(SCRIPT));
  if (script) return script;
  void vscode.window
    .showErrorMessage(words.notFound[language], words.openSettings[language])
    .then((chosen) => chosen && vscode.commands.executeCommand("workbench.action.openSettings", "ichigo.path"));
  return undefined;
}

/** In a folder from `ichigo new`, VS Code's own TypeScript knows the board, and every answer would come twice. */
const isCovered = ({ languageId, fileName }: vscode.TextDocument): boolean =>
  languageId !== BASIC && existsSync(join(dirname(fileName), ".ichigo"));

function createClient(script: string): LanguageClient {
  return new LanguageClient(
    "ichigo",
    { command: "node", args: [script, "lsp"], transport: TransportKind.stdio },
    {
      documentSelector: [BASIC, "typescript"].flatMap((language) =>
        ["file", "untitled"].map((scheme) => ({ language, scheme })),
      ),
      initializationOptions: () => ({ target: settings().get("target") }),
      synchronize: { configurationSection: "ichigo" },
      middleware: {
        provideHover: (document, position, token, next) =>
          isCovered(document) ? null : next(document, position, token),
        provideCompletionItem: (document, position, context, token, next) =>
          isCovered(document) ? null : next(document, position, context, token),
        // From the command palette, a command comes without its file.
        executeCommand: (command, args, next) =>
          next(command, args.length > 0 ? args : [vscode.window.activeTextEditor?.document.uri.toString()]),
      },
    },
  );
}

let client: LanguageClient | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const sizes = new Map<string, string | undefined>();
  const status = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left);
  let hasLooked = false;
  let emulator: vscode.Terminal | undefined;

  /** The server is started for the first program, so that other TypeScript projects never meet it. */
  function refresh(): void {
    const document = vscode.window.activeTextEditor?.document;
    const size = sizes.get(String(document?.uri));
    const namesBoard = document?.languageId === "typescript" && document.getText().includes("ichigo/board");
    const isProgram = namesBoard || document?.languageId === BASIC || size !== undefined;
    void vscode.commands.executeCommand("setContext", "ichigo.isProgram", isProgram);
    status.text = size ?? "";
    status[size ? "show" : "hide"]();
    if (hasLooked || !(isProgram || (document?.languageId === "typescript" && isCovered(document)))) return;
    hasLooked = true;
    const script = findScript();
    client = script === undefined ? undefined : createClient(script);
    client?.onNotification("ichigo/size", ({ uri, text }: { uri: string; text?: string }) => {
      sizes.set(uri, text);
      refresh();
    });
    void client?.start();
  }

  async function launch(command: "run" | "flash", uri = vscode.window.activeTextEditor?.document.uri): Promise<void> {
    if (uri?.scheme !== "file") return void vscode.window.showErrorMessage(words.saveFirst[language]);
    const script = findScript();
    if (!script || !(await vscode.workspace.saveAll(false))) return;
    // A flash is built for the board that answers.
    const target = command === "run" ? ["--target", settings().get("target", "")] : [];
    const options = [...target, "--lang", language, ...settings().get<string[]>(`${command}Options`, [])];
    const order: Launch = {
      folder: dirname(uri.fsPath),
      words: [script, command, ...options, "--", uri.fsPath],
      farewell: words.pressEnter[language],
    };
    const shellArgs = [context.asAbsolutePath("launch.cjs"), Buffer.from(JSON.stringify(order)).toString("base64url")];
    // The emulator needs 80 columns and 24 rows, which neither the panel nor half of a small screen has.
    const location = command === "run" ? vscode.TerminalLocation.Editor : vscode.TerminalLocation.Panel;
    const terminal = vscode.window.createTerminal({
      name: `ichigo ${command}`,
      shellPath: "node",
      shellArgs,
      location,
      isTransient: true,
    });
    // A flash is never cut short.
    if (command === "run") {
      emulator?.dispose();
      emulator = terminal;
    }
    // Until it has started, a terminal cannot take the keyboard.
    await terminal.processId;
    terminal.show();
  }

  context.subscriptions.push(
    status,
    vscode.commands.registerCommand("ichigo.run", (uri?: vscode.Uri) => launch("run", uri)),
    vscode.commands.registerCommand("ichigo.flash", (uri?: vscode.Uri) => launch("flash", uri)),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.workspace.onDidChangeTextDocument(refresh),
    vscode.workspace.onDidChangeConfiguration(async ({ affectsConfiguration }) => {
      if (!affectsConfiguration("ichigo.path")) return;
      await deactivate();
      hasLooked = false;
      refresh();
    }),
  );
  refresh();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
