// Node builds process.stdout on first use, which takes as long as linting a listing. Until something does use it,
// results for a file or a pipe go straight to the descriptor.
import { fstatSync, writeSync } from "node:fs";

const STDOUT = 1;
let direct = false;

/** Call once, before any output. From the stream's first use everything goes through it, so order is kept. */
export function deferStdout(onError: (error: NodeJS.ErrnoException) => void): void {
  const original = Object.getOwnPropertyDescriptor(process, "stdout") as PropertyDescriptor;
  direct = !fstatSync(STDOUT).isCharacterDevice();
  Object.defineProperty(process, "stdout", {
    configurable: true,
    get() {
      direct = false;
      return Object.defineProperty(process, "stdout", original).stdout.on("error", onError);
    },
  });
}

export function stdoutIsTerminal(): boolean {
  return !direct && process.stdout.isTTY;
}

export function writeStdout(text: string): void {
  let rest = Buffer.from(text);
  try {
    while (direct && rest.length > 0) rest = rest.subarray(writeSync(STDOUT, rest));
  } catch {
    // The stream waits for a full pipe, and reports anything else.
  }
  if (rest.length > 0) process.stdout.write(direct ? rest : rest.toString());
}
