import { toBytes } from "../../../firmware/charset.ts";
import type { Machine } from "../../machine.ts";
import { HEADER_BYTES } from "../../program-store.ts";
import { expression, optionalArgument } from "../expression.ts";
import { byToken, COMMENTS, END, NUMBER, QUOTE, UNKNOWN } from "../tokens.ts";
import { hasArgument } from "./flow.ts";

const JUMPS = byToken({ "GOTO GOSUB GSB": true });

/**
 * Rewrites the numbers after GOTO and GOSUB in place, because lines never move. A longer number may use the line's
 * padding byte; after that it eats into the keyword, as on the board.
 */
function rewriteJumps(machine: Machine, line: number, renumbered: (old: number) => number): void {
  const { scanner, memory } = machine;
  let textEnd = memory.findNul(line + HEADER_BYTES);
  let hasPadding = machine.program.textLength(line) % 2 === 1;
  scanner.start(line + HEADER_BYTES);
  for (;;) {
    scanner.skipColons();
    const keyword = scanner.position;
    const token = scanner.take();
    if (token === END || token === UNKNOWN || COMMENTS.includes(token)) return;
    if (token === QUOTE) scanner.skipString();
    if (!JUMPS[token]) continue;

    scanner.nextByte();
    const numberStart = scanner.position;
    if (scanner.take() !== NUMBER) continue;
    const digits = String(renumbered(scanner.value));
    const width = scanner.position - numberStart;
    let numberEnd = scanner.position;
    if (digits.length > width && hasPadding) {
      memory.bytes.copyWithin(numberEnd + 1, numberEnd, textEnd++);
      numberEnd++;
      hasPadding = false;
    }
    const text = digits.padStart(width).slice(keyword + 1 - numberEnd);
    memory.bytes.set(toBytes(text), numberEnd - text.length);
    memory.textChanged = true;
  }
}

export function renumber(machine: Machine): void {
  const { scanner, program } = machine;
  const start = hasArgument(machine) ? expression(machine) : 10;
  const step = optionalArgument(machine, "renumStep") ?? 10;
  scanner.expectEnd();
  if (start <= 0 || step <= 0) scanner.fail("Illegal argument");

  const lines = [...program.lines()];
  if (machine.firmware.has("renumRewritesJumps")) {
    const statementEnd = scanner.position;
    // A jump to a missing line goes to the next one.
    const renumbered = (old: number): number => {
      const place = lines.indexOf(program.seek(old));
      return start + step * (place < 0 ? lines.length : place);
    };
    for (const line of lines) rewriteJumps(machine, line, renumbered);
    scanner.start(statementEnd);
  }
  for (const [place, line] of lines.entries()) program.setNumber(line, start + step * place);
}
