// The thread that answers the language server's questions, so that a slow answer holds up nothing else.
import { parentPort } from "node:worker_threads";
import type { Assistant, Draft } from "../../assist/assistant.ts";
import { BASIC_ASSISTANT, jumpTarget } from "../../assist/basic.ts";
import { rewrite } from "../../assist/rewrite.ts";
import { fulfil, type News } from "../../assist/thread.ts";
import { readInput, statusOf } from "../../host/files.ts";
import { decodeText } from "../../listing/encoding.ts";

interface Subject extends Omit<Draft, "read"> {
  readonly isTypeScript: boolean;
  /** It is ours whatever it holds, as a `.bas` file is, or TypeScript that a board program imports. */
  readonly isSurelyOurs: boolean;
  /** What the editor holds of other files, by path. */
  readonly unsaved: ReadonlyMap<string, string>;
}

export type Questions = typeof QUESTIONS;

const tell = (news: News): void => parentPort?.postMessage(news);
let typeScript: Assistant | undefined;

async function loadTypeScript(): Promise<Assistant> {
  const [{ typeScriptAssistant }, { NODE_HOST }] = await Promise.all([
    import("../../assist/typescript.ts"),
    import("../../source/compiler-host.ts"),
  ]);
  return typeScriptAssistant(NODE_HOST);
}

/** A file that is not ours gets no answer. */
function question<Answer>(answer: (assistant: Assistant, draft: Draft, offset: number) => Answer) {
  return async (subject: Subject, offset: number): Promise<Answer | undefined> => {
    if (subject.isTypeScript) typeScript ??= await loadTypeScript();
    tell("started");
    const assistant = (subject.isTypeScript && typeScript) || BASIC_ASSISTANT;
    const read = (path: string): string | undefined =>
      subject.unsaved.get(path) ?? (statusOf(path)?.isFile() ? decodeText(readInput(path), path) : undefined);
    const draft = { ...subject, read };
    return subject.isSurelyOurs || assistant.isProgram(draft) ? answer(assistant, draft, offset) : undefined;
  };
}

const QUESTIONS = {
  check: question((assistant, draft) => assistant.check(draft)),
  build: question((assistant, draft) => assistant.build(draft)),
  complete: question((assistant, draft, offset) => assistant.complete(draft, offset)),
  hover: question((assistant, draft, offset) => assistant.hover(draft, offset)),
  jumpTarget: question((_, draft, offset) => jumpTarget(draft, offset)),
  format: question((_, draft) => rewrite(draft, "format")),
  renumber: question((_, draft) => rewrite(draft, "renumber")),
};

parentPort?.on("message", (order) => fulfil(QUESTIONS, order).then(tell));
