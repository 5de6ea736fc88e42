import { fromImage, type Line, lineCost, listedLine, type Program, programBytes, toImage } from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { Failure, programFailure } from "../diagnostics/diagnostic.ts";
import { type BoardText, isTypable } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { PROGRAM_END, PROGRAM_START } from "../firmware/memory.ts";
import { sameLine } from "./read-back.ts";
import type { Session } from "./session.ts";

/** The program as it will stand in memory, or a failure if this board's editor cannot put it there. */
export function requireSendable(program: Program, { firmware, memoryIsMapped }: Session): Program {
  const size = programBytes(program.lines);
  if (size > firmware.limits.programBytes) {
    throw programFailure(serialMessages["too-large-to-send"](size, firmware.limits.programBytes));
  }
  let stored: Program | undefined = program;
  if (program.data.length > 0) {
    const inside = program.data.every(
      ({ address, bytes }) => address >= PROGRAM_START && address + bytes.length <= PROGRAM_END,
    );
    stored = inside && memoryIsMapped ? fromImage(toImage(program)) : undefined;
  }
  if (!stored) throw programFailure(serialMessages["data-not-sendable"]());
  const bad = stored.lines.find((line) => !canType(line, firmware));
  if (bad)
    throw new Failure([{ severity: "error", message: serialMessages["line-not-sendable"](), basicLine: bad.number }]);
  return stored;
}

function canType(line: Line, firmware: Firmware): boolean {
  const fits = !firmware.has("lineLengthKnown") || typedLine(line).length <= firmware.limits.lineLength;
  const joinsNumber = /^ *(\d|$)/.test(line.text) && !firmware.has("spacesEndWords");
  return fits && !joinsNumber && [...line.text].every((byte) => isTypable(byte.charCodeAt(0), firmware));
}

/** The fewest keys that store the line. */
function typedLine(line: Line): BoardText {
  if (/^[\d ]/.test(line.text)) return listedLine(line);
  // Without its number the line would run at once. A spare digit keeps one lost byte from overwriting a slot.
  return `${line.number < 10 && /SAVE/i.test(line.text) ? "0" : ""}${line.number}${line.text}`;
}

/** The lines of `wanted` that `held` lacks, and an empty line for each that must go. */
export function changedLines(held: readonly Line[], wanted: readonly Line[]): Line[] {
  const [old, fresh] = [held, wanted].map((lines) => new Map(lines.map((line) => [line.number, line])));
  const removed = held.filter(({ number }) => !fresh?.has(number)).map(({ number }) => ({ number, text: "" }));
  const cost = (line?: Line): number => (line?.text ? lineCost(line.text.length) : 0);
  const grows = (line: Line): number => Number(cost(line) > cost(old?.get(line.number)));
  // What frees memory goes first, so that the program fits at every step.
  return [...removed, ...wanted.filter((line) => !sameLine(line, old?.get(line.number)))].sort(
    (a, b) => grows(a) - grows(b),
  );
}

export function typedChanges(held: readonly Line[], wanted: readonly Line[]): BoardText[] {
  return changedLines(held, wanted).map(typedLine);
}

export function keyCount(texts: readonly BoardText[]): number {
  return texts.reduce((sum, text) => sum + text.length + 1, 0);
}

/** Whether changing the lines that differ takes fewer keys than NEW and all of them. */
export function isWorthPatching(held: readonly Line[], wanted: readonly Line[]): boolean {
  return keyCount(typedChanges(held, wanted)) < keyCount(typedChanges([], wanted));
}

/** Commands that zero the spare area. */
export function clearSpare({ lines }: Program, firmware: Firmware): BoardText[] {
  const start = PROGRAM_START + programBytes(lines);
  if (start >= PROGRAM_END) return [];
  if (firmware.hasWord("COPY")) return [`POKE${start},0:COPY${start + 1},${start},${PROGRAM_END - start - 1}`];
  // In pieces, so that each OK comes in good time.
  return Array.from({ length: Math.ceil((PROGRAM_END - start) / 128) }, (_, piece) => {
    const from = start + piece * 128;
    return `FORI=${from}TO${Math.min(from + 128, PROGRAM_END) - 1}:POKEI,0:NEXT:I=0`;
  });
}
