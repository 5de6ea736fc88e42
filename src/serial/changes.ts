import {
  type DataRun,
  dataFits,
  fromImage,
  type Line,
  lineCost,
  listedLine,
  type Program,
  programBytes,
  toImage,
} from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { Failure, lineFailure, programFailure } from "../diagnostics/diagnostic.ts";
import { type BoardText, fromBytes, isTypable } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { ScreenSize } from "../firmware/platforms.ts";
import { dataCommands } from "../listing/write.ts";
import type { Editor } from "./editor.ts";
import { sameLine } from "./read-back.ts";
import type { Session } from "./session.ts";
import { canSplit, longestTyped, split } from "./small-screen.ts";

/** The program as it will stand in memory, or a failure if this board's editor cannot put it there. */
export function requireSendable(program: Program, { firmware, memoryIsMapped, editor }: Session): Program {
  const { platform } = firmware;
  const size = programBytes(program.lines);
  if (size > firmware.limits.programBytes) {
    throw programFailure(serialMessages["too-large-to-send"](size, firmware.limits.programBytes));
  }
  let stored: Program | undefined = program;
  if (program.data.length > 0) {
    stored =
      memoryIsMapped && dataFits(program, platform) ? fromImage(toImage(program, platform), platform) : undefined;
  }
  if (!stored) throw programFailure(serialMessages["data-not-sendable"]());
  const bad = stored.lines.find(
    (line) => !canType(line, firmware) || !(fitsOn(editor.screen, line) || (memoryIsMapped && canSplit(line))),
  );
  if (bad) throw lineFailure(serialMessages["line-not-sendable"](), bad.number);
  return stored;
}

export function isSendable(program: Program, session: Session): boolean {
  try {
    return Boolean(requireSendable(program, session));
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

function canType(line: Line, firmware: Firmware): boolean {
  const fits = !firmware.has("lineLengthKnown") || typedLine(line).length <= firmware.limits.lineLength;
  const joinsNumber = /^ *(\d|$)/.test(line.text) && !firmware.has("spacesEndWords");
  return fits && !joinsNumber && [...line.text].every((byte) => isTypable(byte.charCodeAt(0), firmware));
}

function fitsOn(screen: ScreenSize, line: Line): boolean {
  return typedLine(line).length <= longestTyped(screen);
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

/** What follows NEW: the lines, and on a small screen the commands that join the pieces of long ones. */
export function typedAfresh(lines: readonly Line[], { editor, firmware }: Session): BoardText[] {
  return lines
    .flatMap((line, index) =>
      fitsOn(editor.screen, line)
        ? [line]
        : split(line, programBytes(lines.slice(0, index)), editor.screen, firmware.platform.memory),
    )
    .map((step) => (typeof step === "string" ? step : typedLine(step)));
}

/** The commands that write the data, each short enough for the screen. */
export function typedData(data: readonly DataRun[], { smallScreen }: Editor): BoardText[] {
  const bytesEach = smallScreen && Math.floor((longestTyped(smallScreen) - "POKE#1000".length) / ",255".length);
  return dataCommands({ data }, bytesEach);
}

/** The stretches in which the end of the program area, as it was read, differs from the program's. */
export function changedData(read: readonly number[], program: Program, { platform }: Firmware): DataRun[] {
  const wanted = toImage(program, platform).subarray(platform.capacity.programBytes - read.length);
  const marks = read.map((byte, index) => (byte === wanted[index] ? " " : "x")).join("");
  // A short gap costs less than a new command.
  return [...marks.matchAll(/x( {0,3}x)*/g)].map(({ index, 0: stretch }) => ({
    address: platform.memory.programEnd - read.length + index,
    bytes: fromBytes(wanted.subarray(index, index + stretch.length)),
  }));
}

export function keyCount(texts: readonly BoardText[]): number {
  return texts.reduce((sum, text) => sum + text.length + 1, 0);
}

/** Whether the lines that differ can be typed, and in fewer keys than NEW and all of them. */
export function isWorthPatching(held: readonly Line[], wanted: readonly Line[], screen: ScreenSize): boolean {
  if (!changedLines(held, wanted).every((line) => fitsOn(screen, line))) return false;
  return keyCount(typedChanges(held, wanted)) < keyCount(typedChanges([], wanted));
}

/** Commands that zero the spare area. */
export function clearSpare({ lines }: Program, firmware: Firmware): BoardText[] {
  const { program, programEnd } = firmware.platform.memory;
  const start = program + programBytes(lines);
  if (start >= programEnd) return [];
  if (firmware.hasWord("COPY")) return [`POKE${start},0:COPY${start + 1},${start},${programEnd - start - 1}`];
  // In pieces, so that each OK comes in good time.
  return Array.from({ length: Math.ceil((programEnd - start) / 128) }, (_, piece) => {
    const from = start + piece * 128;
    return `FORI=${from}TO${Math.min(from + 128, programEnd) - 1}:POKEI,0:NEXT:I=0`;
  });
}
