// The open files, and what is known of each. A change is checked after a pause, and then built on another thread.
import { sep } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import type { TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Report } from "../../assist/assistant.ts";
import { diagnosticsOf } from "../../assist/failures.ts";
import { Thread } from "../../assist/thread.ts";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { MAX_FILE_BYTES, packagePath } from "../../host/files.ts";
import { isTypeScript } from "../../source/source.ts";
import type { Questions } from "./worker.ts";

const PAUSE_MS = 150;
const WORKER_OPTIONS = { resourceLimits: { maxOldGenerationSizeMb: 1024 }, execArgv: [] };

const newThread = (): Thread<Questions> =>
  new Thread((hear) =>
    new Worker(packagePath("dist", "cli", "lsp", "worker.js"), WORKER_OPTIONS)
      .on("message", hear)
      .on("error", (error) => hear({ diagnostics: diagnosticsOf(error) })),
  );

type Answer<Question extends keyof Questions> = Awaited<ReturnType<Questions[Question]>>;

export interface Known extends Report {
  /** Of the text in which the findings' offsets count. */
  readonly version: number;
}

/** As the compiler names files. A document that is no file goes by its URI. */
function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri).replaceAll(sep, "/");
  } catch {
    return uri;
  }
}

/** `text` may hold a listing, or may not. */
export function kindOf({ uri, languageId }: TextDocument): "typescript" | "basic" | "text" | undefined {
  if (/\.(d|test|spec)\.[cm]?ts$/i.test(uri)) return undefined;
  if (languageId === "typescript" || isTypeScript(uri)) return "typescript";
  if (/basic|ichigo/i.test(languageId) || /\.bas$/i.test(uri)) return "basic";
  return /\.(txt|md|html?)$/i.test(uri) ? "text" : undefined;
}

export class Workspace {
  /** By URI, for the files that are ours. */
  readonly known = new Map<string, Known>();
  readonly #rounds = new Map<string, Promise<void>>();
  readonly #quick = newThread();
  readonly #slow = newThread();

  constructor(
    private readonly documents: TextDocuments<TextDocument>,
    public target: string,
    private readonly onNews: (uri: string, isFinal: boolean) => void,
  ) {}

  uriOf(path: string): string {
    return this.documents.keys().find((uri) => pathOf(uri) === path) ?? pathToFileURL(path).href;
  }

  /** Undefined if the file is not ours, or has changed meanwhile. Rejects with a Failure. */
  async ask<Question extends keyof Questions>(
    document: TextDocument,
    question: Question,
    { offset = 0, isWanted = (): boolean => true } = {},
  ): Promise<Answer<Question> | undefined> {
    const { uri, version } = document;
    const [kind, file, text] = [kindOf(document), pathOf(uri), document.getText()];
    const isSurelyOurs = kind === "basic" || this.#isPart(uri);
    if (kind === undefined || (text.length > MAX_FILE_BYTES && !isSurelyOurs)) return undefined;
    if (text.length > MAX_FILE_BYTES) throw programFailure(commonMessages["file-too-large"](file));
    const others = this.documents.all().filter((other) => kind === "typescript" && kindOf(other) === kind);
    const unsaved = new Map(others.map((other) => [pathOf(other.uri), other.getText()]));
    const subject = { file, text, target: this.target, isTypeScript: kind === "typescript", isSurelyOurs, unsaved };
    const signal = {
      get aborted() {
        return document.version !== version || !isWanted();
      },
    };
    const thread = question === "build" ? this.#slow : this.#quick;
    try {
      const answer = await thread.ask<keyof Questions>(question, [subject, offset], signal);
      if (!signal.aborted) return answer as Answer<Question>;
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    return undefined;
  }

  /** A file has been opened, edited or closed, or has changed on disk. */
  changed(uri: string): void {
    if (!this.documents.get(uri)) {
      this.#rounds.delete(uri);
      this.#learn(uri, undefined, true);
    }
    // TypeScript that is not ours may become so through a file that it imports.
    const undecided = this.documents.all().filter((it) => !this.known.has(it.uri) && kindOf(it) === "typescript");
    const waiting = this.known.size > 0 && uri.endsWith(".ts") ? undecided.map((document) => document.uri) : [];
    for (const each of new Set([uri, ...this.#importersOf(uri), ...waiting])) this.examine(each);
  }

  /** Resolves when nothing more will be learnt of the file as it stands. */
  async settled(uri: string): Promise<Known | undefined> {
    for (let round: Promise<void> | undefined; round !== this.#rounds.get(uri); await round)
      round = this.#rounds.get(uri);
    return this.known.get(uri);
  }

  examine(uri: string): void {
    const document = this.documents.get(uri);
    if (!document) return;
    const { version } = document;
    const isWanted = (): boolean => this.#rounds.get(uri) === round;
    const learn = (report: Report | undefined, isFinal: boolean): void => {
      if (isWanted()) this.#learn(uri, report && { ...report, version }, isFinal);
    };
    const work = async (): Promise<void> => {
      await pause(PAUSE_MS);
      const checked = await this.ask(document, "check", { isWanted });
      const isBuilt = kindOf(document) === "typescript" && !this.#isPart(uri);
      if (!checked || !isBuilt || checked.findings.some(({ severity }) => severity === "error"))
        return learn(checked, true);
      // What the last build said of the whole program, such as that it is too large, would otherwise flicker.
      const before = this.known.get(uri);
      const lasting = before?.compilation ? before.findings.filter(({ place }) => !place) : [];
      learn({ ...before, ...checked, findings: [...checked.findings, ...lasting] }, false);
      learn(await this.ask(document, "build", { isWanted }), true);
    };
    const round: Promise<void> = work().catch((error: unknown) => {
      const findings = diagnosticsOf(error).map(({ severity, message }) => ({ severity, message }));
      // Until a file has been seen to be ours, its troubles are not ours to tell.
      const isOurs = this.known.has(uri) || kindOf(document) === "basic" || document.getText().includes("ichigo/board");
      learn(isOurs ? { findings, imports: this.known.get(uri)?.imports } : undefined, true);
    });
    this.#rounds.set(uri, round);
  }

  #importersOf(uri: string): string[] {
    const path = pathOf(uri);
    return [...this.known]
      .filter(([other, { imports }]) => other !== uri && imports?.includes(path))
      .map(([other]) => other);
  }

  /** Whether it is only a part of another open program. Of two files that import each other, neither is. */
  #isPart(uri: string): boolean {
    return this.#importersOf(uri).some((other) => !this.#importersOf(other).includes(uri));
  }

  #learn(uri: string, known: Known | undefined, isFinal: boolean): void {
    const before = this.known.get(uri)?.imports ?? [];
    const after = known?.imports ?? [];
    if (known) this.known.set(uri, known);
    else if (!this.known.delete(uri)) return;
    this.onNews(uri, isFinal);
    // An open file that has become a part of this program, or stopped being one, is judged anew.
    const moved = [...before, ...after].filter((path) => before.includes(path) !== after.includes(path));
    for (const path of moved) this.examine(this.uriOf(path));
  }
}
