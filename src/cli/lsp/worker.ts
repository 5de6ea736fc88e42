// The thread that answers the language server's questions, so that a slow answer holds up nothing else.
import { parentPort } from "node:worker_threads";
import type { Assistant, Draft, Report } from "../../assist/assistant.ts";
import { BASIC_ASSISTANT, jumpTarget } from "../../assist/basic.ts";
import { rewrite } from "../../assist/rewrite.ts";
import { readInput, statusOf } from "../../host/files.ts";
import { decodeText } from "../../listing/encoding.ts";

export interface Subject extends Omit<Draft, "read"> {
  readonly isTypeScript: boolean;
  /** It is ours whatever it holds, as a `.bas` file is, or TypeScript that a board program imports. */
  readonly isSurelyOurs: boolean;
  /** What the editor holds of other files, by path. */
  readonly unsaved: ReadonlyMap<string, string>;
}

export interface Examined extends Report {
  /** Every path that was asked for, found or not. */
  readonly imports: readonly string[];
}

async function loadTypeScript() {
  const [{ typeScriptAssistant, isBoardProgram }, { NODE_HOST }] = await Promise.all([
    import("../../assist/typescript.ts"),
    import("../../source/compiler-host.ts"),
  ]);
  return { assistant: typeScriptAssistant(NODE_HOST), isOurs: (draft: Draft) => isBoardProgram(NODE_HOST, draft) };
}

const BASIC = {
  assistant: BASIC_ASSISTANT,
  isOurs: (draft: Draft) => !BASIC_ASSISTANT.check(draft).findings.some(({ message }) => message.id === "no-program"),
};

function questions(assistant: Assistant, draft: Draft, imports: ReadonlySet<string>) {
  return {
    check: (): Examined => ({ ...assistant.check(draft), imports: [...imports] }),
    build: (): Examined => ({ ...assistant.build(draft), imports: [...imports] }),
    complete: (offset: number) => assistant.complete(draft, offset),
    hover: (offset: number) => assistant.hover(draft, offset),
    jumpTarget: (offset: number) => jumpTarget(draft, offset),
    format: () => rewrite(draft, "format"),
    renumber: () => rewrite(draft, "renumber"),
  };
}

export type Questions = ReturnType<typeof questions>;

export interface Order {
  readonly question: keyof Questions;
  readonly subject: Subject;
  readonly offset?: number;
}

let typeScript: ReturnType<typeof loadTypeScript> | undefined;

// A file that is not ours gets no answer. What is thrown ends the thread, and the server reports it.
parentPort?.on("message", async ({ question, subject, offset = 0 }: Order) => {
  if (subject.isTypeScript) typeScript ??= loadTypeScript();
  const { assistant, isOurs } = (subject.isTypeScript && (await typeScript)) || BASIC;
  const imports = new Set<string>();
  const read = (path: string): string | undefined => {
    imports.add(path);
    return subject.unsaved.get(path) ?? (statusOf(path)?.isFile() ? decodeText(readInput(path), path) : undefined);
  };
  const draft = { ...subject, read };
  const answers = subject.isSurelyOurs || isOurs(draft);
  parentPort?.postMessage(answers ? questions(assistant, draft, imports)[question](offset) : undefined);
});
