import { Thread } from "../../assist/thread.ts";
import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import type { Jobs } from "./worker.ts";

const newThread = (): Thread<Jobs> =>
  new Thread((hear) => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () =>
      hear({ diagnostics: [{ severity: "error", message: playgroundMessages["compiler-not-loaded"]() }] });
    return worker;
  });

/** Two, so that findings and completion never wait for a build. */
export const quick = newThread();
export const slow = newThread();
