// The thread on which the playground reads, checks and compiles. TypeScript is loaded only for a program that needs it.

import type { Assistant, Draft } from "../../assist/assistant.ts";
import { BASIC_ASSISTANT } from "../../assist/basic.ts";
import { rewrite } from "../../assist/rewrite.ts";
import { fulfil, type News } from "../../assist/thread.ts";
import { typeScriptAssistant } from "../../assist/typescript.ts";
import type { Compilation, Host } from "../../compiler/compilation.ts";
import { buildForDebugging } from "../../compiler/debug/debug-build.ts";
import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { requireFirmware } from "../../diagnostics/target.ts";
import { isBasic, type Work } from "../work.ts";
import { readFiles } from "./read-files.ts";

/** Set by scripts/build-page.js. */
declare const TYPESCRIPT_FILE: string;

/** Some work, and which of its files a question is about. The default is the program. */
export interface Subject extends Pick<Work, "files" | "target"> {
  readonly file?: number;
}

export type Jobs = typeof JOBS;

const tell = (news: News): void => postMessage(news);
let host: Host;
let typeScript: Assistant | undefined;

async function loadHost(): Promise<Host> {
  try {
    const [{ ts, japanese }, board] = await Promise.all([
      import(new URL(TYPESCRIPT_FILE, import.meta.url).href),
      fetch("board.json").then((response) => response.json()),
    ]);
    return { ts, japaneseMessages: () => japanese, readShipped: (path) => board[path] };
  } catch {
    throw programFailure(playgroundMessages["compiler-not-loaded"]());
  }
}

function assisted<Values extends unknown[], Answer>(
  job: (assistant: Assistant, draft: Draft, ...values: Values) => Answer,
): (subject: Subject, ...values: Values) => Promise<Answer> {
  return async ({ files, target, file = 0 }, ...values) => {
    if (!isBasic({ files })) {
      host ??= await loadHost();
      typeScript ??= typeScriptAssistant(host);
    }
    tell("started");
    const { name, text } = files[file] ?? files[0];
    const read = (path: string): string | undefined => files.find((each) => each.name === path)?.text;
    return job((!isBasic({ files }) && typeScript) || BASIC_ASSISTANT, { file: name, text, target, read }, ...values);
  };
}

const JOBS = {
  check: assisted((assistant, draft) => assistant.check(draft)),
  build: assisted((assistant, draft) => assistant.build(draft)),
  complete: assisted((assistant, draft, offset: number) => assistant.complete(draft, offset)),
  hover: assisted((assistant, draft, offset: number) => assistant.hover(draft, offset)),
  rewrite: assisted((_, draft, how: "format" | "renumber") => rewrite(draft, how)),
  debug: assisted((_, { file, read, target }, real: Compilation) =>
    buildForDebugging(host, { entry: file, read: (path) => read?.(path) }, real, { target: requireFirmware(target) }),
  ),
  async read(...values: Parameters<typeof readFiles>) {
    tell("started");
    return readFiles(...values);
  },
};

addEventListener("message", ({ data }) => fulfil(JOBS, data).then(tell));
