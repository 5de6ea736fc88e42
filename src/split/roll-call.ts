/**
 * Before a split program starts, it passes through all its parts and back to the first. Each is entered at a last line
 * whose number is a checksum of the build, so the board stops with `Line error` at a part of any other.
 */
import type { Statement } from "../basic/syntax.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { FlowNode } from "../layout/flow.ts";
import { command, expressionsIn, wordOf } from "./statements.ts";

/** LRUN ends without a word at an empty slot, so this stands on the screen's last row until every part has answered. */
const NOTICE = "BAD SLOT";
/** Five digits, which people seldom use, and no higher than a plain LIST shows. */
const SIGNATURES = { least: 10_001, count: 6_380 };
export const SOME_SIGNATURE = SIGNATURES.least;

function paint(target: Firmware, isShown: boolean): Statement {
  // On the right, since the board's own reply may be printed on the left.
  const address = target.platform.memory.screenEnd - 2 * NOTICE.length;
  if (!target.surelyHasWord("COPY") || !target.has("stringValues"))
    return command("POKE", address, ...[...NOTICE].map((letter) => (isShown ? letter.charCodeAt(0) : 0)));
  // The first glyph is blank, and so is a run of zeros.
  return command("COPY", address, isShown ? { kind: "string", text: NOTICE } : 0, NOTICE.length);
}

/** A part's first line. Any part starts the roll call, since RUN finds whichever was last in memory. */
export function opening(target: Firmware, part: number, callsSecond: Statement): Statement[] {
  return part === 0 ? [paint(target, true), callsSecond] : [callsSecond];
}

/** A part's last line. `start` is where the program begins. */
export function answer(target: Firmware, part: number, start: FlowNode, next: Statement): Statement[] {
  return part === 0 && !clearsScreenAtOnce(start) ? [paint(target, false), next] : [next];
}

function clearsScreenAtOnce(start: FlowNode): boolean {
  const passed = new Set([start]);
  for (const node of passed) {
    const isUnseen =
      wordOf(node) === "CLV" || (node.kind === "step" && ["assign", "for"].includes(node.statement.kind));
    if (node.kind === "call") passed.add(node.callee);
    else if (isUnseen && "next" in node && expressionsIn(node).every(({ kind }) => kind !== "call"))
      passed.add(node.next);
  }
  return wordOf([...passed].at(-1) as FlowNode) === "CLS";
}

/** A number for each part, so that a part of another build passes only if two of them happen to agree. */
export function signatures(content: string, count: number): number[] {
  let hash = 0x811c9dc5;
  const stir = (byte: number): number => {
    hash = Math.imul(hash ^ byte, 0x01000193);
    hash ^= hash >>> 15;
    return hash >>> 0;
  };
  for (let at = 0; at < content.length; at++) stir(content.charCodeAt(at));
  return Array.from({ length: count }, (_, part) => {
    const line = SIGNATURES.least + (stir(part) % SIGNATURES.count);
    return line % 5 === 0 ? line + 1 : line;
  });
}
