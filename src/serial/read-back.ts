import {
  fromImage,
  type Line,
  listedLine,
  MAX_LINE_NUMBER,
  type Program,
  programBytes,
  toImage,
} from "../basic/program.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { BoardText } from "../firmware/charset.ts";
import { toInt16 } from "../firmware/memory.ts";
import type { ScreenSize } from "../firmware/platforms.ts";
import { sparingLoader, startInBulk } from "./bulk-route.ts";
import { type Editor, expectReply, numbersIn } from "./editor.ts";
import type { Session } from "./session.ts";
import { longestTyped } from "./small-screen.ts";
import { Garbled } from "./wire.ts";

/** Sends what follows to the serial port alone, so that the screen does not scroll under a running command. */
export const OFF_SCREEN = "LC0,-1";
/** More would make the command too long for the oldest firmware. */
const MOST_RANGES = 6;
/** From this many bytes on, a longer command pays for its typing. */
const LONG_READING = 512;
const RANGE_KEYS = "LIST32767,32767:".length;
/** Words through which a program can read memory. Matching too much costs only time. */
const READS_MEMORY = /PEEK|USR|COPY|ASC\((?!")|STR\$|LEN\(|PLAY(?!")|I2C|IOT\.|WS\.LED/i;

export interface Listing {
  readonly lines: readonly Line[];
  /** Whether the lines are in order and account for all the memory in use. */
  readonly sound: boolean;
}

/** Lists every line and the free bytes, in ranges that each stop short of LIST's pause if the lines are as expected. */
export function listCommand(expected: readonly Line[], screen: ScreenSize): BoardText {
  const mostRanges = Math.min(MOST_RANGES, Math.floor(longestTyped(screen) / RANGE_KEYS) - 1);
  const starts = [1];
  let rows = 0;
  for (const line of expected) {
    const height = Math.floor((listedLine(line).length + 1) / screen.columns) + 1;
    rows += height;
    // LIST pauses before it would reach the last row.
    if (rows >= screen.rows - 1 && line.number > 1 && starts.length < mostRanges) {
      starts.push(line.number);
      rows = height;
    }
  }
  const lists = starts.map((start, index) => `LIST${start},${(starts[index + 1] ?? MAX_LINE_NUMBER + 1) - 1}`);
  return [OFF_SCREEN, ...lists, "?FREE()"].join(":");
}

/** Reads the reply to `listCommand`. */
export function parseListing(session: Session, reply: readonly BoardText[]): Listing {
  // The OK after an off-screen command lands on the top row.
  session.editor.screenIsDirty = true;
  const [free = 0] = numbersIn(reply.slice(-1), 1);
  const lines = reply.slice(0, -1).flatMap((row) => {
    const [, number, text] = /^([1-9]\d{0,4}) (.+)$/s.exec(row) ?? [];
    return text === undefined ? [] : [{ number: Number(number), text }];
  });
  const inOrder = lines.every(
    ({ number }, index) => number > (lines[index - 1]?.number ?? 0) && number <= MAX_LINE_NUMBER,
  );
  // Nobody knows how much room an unrecognised board has.
  const addsUp = !session.identity.recognised || programBytes(lines) + free === session.firmware.limits.programBytes;
  return { lines, sound: lines.length === reply.length - 1 && inOrder && addsUp };
}

/** Asks for the free bytes alone, where the memory holds no lines that LIST could follow. */
export const NO_LIST_COMMAND: BoardText = `${OFF_SCREEN}:?FREE()`;

/** For a command that begins with OFF_SCREEN. */
export async function askOffScreen(editor: Editor, command: BoardText): Promise<BoardText[]> {
  await (editor.keepsLoader ? startInBulk(editor, sparingLoader(editor, command)) : editor.start(command));
  // Its OK lands on the top row.
  editor.screenIsDirty = true;
  return editor.reply();
}

/** With `loaded`, it also checks that this is the slot that was last loaded. */
export async function readListing(session: Session, expected: readonly Line[], loaded?: number): Promise<Listing> {
  const { editor } = session;
  const command = listCommand(expected, editor.screen);
  const reply = await askOffScreen(editor, loaded === undefined ? command : `${command}:?FILE()`);
  if (loaded !== undefined) expectReply(reply.splice(-1), [String(loaded)]);
  return parseListing(session, reply);
}

export function sameLines(first: readonly Line[], second: readonly Line[]): boolean {
  return first.length === second.length && first.every((line, index) => sameLine(line, second[index]));
}

export function sameLine(first: Line, second: Line | undefined): boolean {
  return first.number === second?.number && first.text === second.text;
}

/** The program area from an offset to its end. The command only reads, so damage to it can spoil no program. */
export async function readMemory({ editor, firmware }: Session, offset: number): Promise<number[]> {
  const { program, programEnd } = firmware.platform.memory;
  const count = programEnd - program - offset;
  if (count <= 0) return [];
  // Two bytes a number, and several numbers a pass, take half the time to run but longer to type.
  const step = editor.keepsLoader ? 8 : count > LONG_READING && !editor.smallScreen ? 4 : 1;
  const words = Array.from({ length: step >> 1 }, (_, at) => `?PEEK(I+${2 * at})<<8|PEEK(I+${2 * at + 1})`);
  const pass = step === 1 ? ":?PEEK(I)" : `STEP${step}:${words.join(":").replace("+0", "")}`;
  const size = Math.ceil(count / step) * step;
  const reply = await askOffScreen(editor, `${OFF_SCREEN}:?I:FORI=${programEnd - size}TO${programEnd - 1}${pass}:NEXT`);
  const [counter, ...numbers] = numbersIn(reply, 1 + (step === 1 ? size : size / 2));
  await editor.run(`I=${counter}`);
  if (numbers.some((value) => value !== (step === 1 ? value & 0xff : toInt16(value))))
    throw new Garbled("expected bytes");
  return (step === 1 ? numbers : numbers.flatMap((word) => [(word >> 8) & 0xff, word & 0xff])).slice(size - count);
}

/** The board's lines, on the word of two readings. Undefined if POKE has made them something that LIST cannot show. */
export async function readLines(session: Session, first?: Listing): Promise<readonly Line[] | undefined> {
  let latest = first;
  const read = async (): Promise<Listing> => {
    latest = await readListing(session, latest?.lines ?? []);
    return latest;
  };
  const { lines, sound } = await session.readTwice(read, ...(first ? [first] : []));
  return sound ? lines : undefined;
}

/**
 * Adds the spare area if the program could be using it. Otherwise it holds only the remains of deleted lines.
 * Undefined if POKE has broken the program.
 */
export async function completeProgram(
  session: Session,
  lines: readonly Line[] | undefined,
): Promise<Program | undefined> {
  const needsMemory = lines?.some(({ text }) => READS_MEMORY.test(text.replaceAll(" ", ""))) ?? true;
  if (lines && !(needsMemory && session.memoryIsMapped)) return { lines, data: [] };
  if (!session.memoryIsMapped) return undefined;
  const { platform } = session.firmware;
  const offset = programBytes(lines ?? []);
  const image = toImage({ lines: lines ?? [], data: [] }, platform);
  image.set(await session.readTwice(() => readMemory(session, offset)), offset);
  return fromImage(image, platform);
}

export function requireReadable(program: Program | undefined): Program {
  if (!program) throw programFailure(serialMessages["unreadable-program"]());
  return program;
}

export async function readProgram(session: Session): Promise<Program | undefined> {
  session.report("reading");
  return completeProgram(session, await readLines(session));
}
