import { callMessages } from "../../diagnostics/catalogue/cli.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { readInput, STANDARD_INPUT } from "../../host/files.ts";
import { repeatOnSave } from "../watch.ts";
import { isPlayable, type RunOptions, run } from "./run.ts";

/** Runs SOURCE on a fresh board each time that it is saved, with the same piped keys. */
export async function watchAndRun(path: string | undefined, options: RunOptions): Promise<void> {
  if (path === undefined || path === STANDARD_INPUT) throw callFailure(callMessages["watch-needs-file"]());
  const keys = process.stdin.isTTY ? undefined : readInput(STANDARD_INPUT);
  await repeatOnSave(async (saves) => {
    const [saved, over] = [new AbortController(), new AbortController()];
    void saves.next(over.signal).then((hasChanged) => hasChanged && saved.abort());
    await run(path, { ...options, keys, onRead: saves.onRead, signal: saved.signal }).finally(() => over.abort());
    // In a terminal, only a save or the user ends a run.
    return saved.signal.aborted || !isPlayable(options);
  });
}
