/**
 * The editor takes one key a frame, but it stores a whole line from the screen for one LF. So the lines are put on
 * the screen by COPY, a key buffer at a time, and only the LFs are typed:
 *
 *     rows 0-1   the loader, typed once and run again by Home, LF
 *     rows 2-3   its reply
 *     rows 4-21  the stage: lines, each from the start of a row
 *
 * Data, such as machine code, is staged as it is, behind a COPY that moves it into place.
 *
 * A block holds no LF and no ESC, so one that misses the loader is only text on the screen.
 */
import { type DataRun, inPieces } from "../basic/program.ts";
import { type BoardText, Control, toBytes } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Platform } from "../firmware/platforms.ts";
import { type Editor, expectReply, LOADER_ROWS } from "./editor.ts";
import { keys } from "./screen-codes.ts";
import type { Session } from "./session.ts";
import type { Delivery } from "./typed-route.ts";
import { Garbled } from "./wire.ts";

export const STAGE = { firstRow: 4, rows: 18 };
const BLOCKS = 5;
const BLOCK_BYTES = 120;
/** The COPY, its OK and the cursor stand above the data. */
const ROWS_ABOVE_DATA = 3;
/** Less data than this is not worth a screenful, and is POKEd. */
const LEAST_COPIED = 20;
const POKE_ROWS = 3;
/** Keys that would run something, stop the loader, or switch the editor's kana or insert mode for good. */
const UNSAFE_KEYS = new RegExp(`[${keys(Control.NewLine, Control.Return, Control.Escape, 0x0f, 0x11)}]+`, "g");

export interface BulkPace {
  /** How long the loader waits for its block. */
  readonly waitFrames: number;
  readonly lineGapMs: number;
}

/** For the first try and for the second. */
export const BULK_PACES: readonly BulkPace[] = [
  { waitFrames: 4, lineGapMs: 22 },
  { waitFrames: 10, lineGapMs: 80 },
];

export function canDeliverInBulk(firmware: Firmware): boolean {
  return firmware.has("keyBufferInMemory") && firmware.hasWord("COPY") && firmware.has("editorPaced");
}

/**
 * Block n comes with n extra bytes, so its length says where it goes. The loader then needs no variable, cannot write
 * outside the screen, and by printing the length shows both that all arrived and where it went.
 */
function loader(waitFrames: number, { memory, screen }: Platform): BoardText {
  const length = `PEEK(${memory.keyCount})`;
  const place = `${length}%${BLOCKS}*${BLOCK_BYTES}+${memory.screen + STAGE.firstRow * screen.columns}`;
  return `WAIT${waitFrames}:?${length}:COPY${place},${memory.keyBuffer},${BLOCK_BYTES}:CLK`;
}

interface Entry {
  readonly text: BoardText;
  readonly kind: "line" | "command" | "question";
  /** What its COPY moves. It has a screenful to itself. */
  readonly data?: BoardText;
}

/** An empty cell ends a line, and a command needs a row below it for its OK. */
function cells({ text, kind, data }: Entry, columns: number): BoardText {
  if (data) return text.padEnd(ROWS_ABOVE_DATA * columns, "\0") + data;
  const rows = Math.floor(text.length / columns) + (kind === "command" ? 2 : 1);
  return text.padEnd(rows * columns, "\0");
}

/** The COPYs, and then POKEs for the bytes that no block may hold. */
function dataEntries(data: readonly DataRun[], { memory, screen: { columns } }: Platform): Entry[] {
  const source = memory.screen + (STAGE.firstRow + ROWS_ABOVE_DATA) * columns;
  const copies: Entry[] = [];
  const poked: DataRun[] = [];
  for (const { address, bytes } of data.flatMap((run) => inPieces(run, (STAGE.rows - ROWS_ABOVE_DATA) * columns))) {
    if (bytes.length < LEAST_COPIED) poked.push({ address, bytes });
    else {
      const safe = bytes.replace(UNSAFE_KEYS, (unsafe: BoardText, offset: number) => {
        poked.push(...inPieces({ address: address + offset, bytes: unsafe }, LEAST_COPIED));
        return " ".repeat(unsafe.length);
      });
      copies.push({ text: `COPY${address},${source},${bytes.length}`, kind: "command", data: safe });
    }
  }
  const pokes: BoardText[] = [];
  for (const { address, bytes } of poked) {
    const poke = `POKE${address},${toBytes(bytes).join(",")}`;
    const joins = `${pokes.at(-1)}:${poke}`.length < POKE_ROWS * columns && pokes.length > 0;
    pokes.push(joins ? `${pokes.pop()}:${poke}` : poke);
  }
  return [...copies, ...pokes.map((text): Entry => ({ text, kind: "command" }))];
}

function screenfuls(entries: readonly Entry[], columns: number): Entry[][] {
  const screens: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    const size = entry.data ? STAGE.rows * columns : cells(entry, columns).length;
    if (size > room) {
      screens.push([]);
      room = STAGE.rows * columns;
    }
    screens.at(-1)?.push(entry);
    room -= size;
  }
  return screens;
}

async function typeLoader(editor: Editor, pace: BulkPace): Promise<void> {
  editor.screenIsDirty = true;
  await editor.clearIfDirty();
  if (!editor.keepsLoader) await editor.type(loader(pace.waitFrames, editor.firmware.platform));
}

/**
 * Leaves the loader on the screen until the next mishap, so that a long command takes a few keys. It is read back
 * first: a damaged one could change the very memory that such a command is to read.
 */
export async function keepLoader(editor: Editor, pace: BulkPace): Promise<void> {
  if (editor.keepsLoader) return;
  const { platform } = editor.firmware;
  await typeLoader(editor, pace);
  await enter(editor, [{ text: `?STR$(${platform.memory.screen})`, kind: "question" }]);
  expectReply(await editor.reply(), [loader(pace.waitFrames, platform)]);
  editor.keepsLoader = true;
}

/** As `Editor.start`, for an editor that keeps its loader. The command stands on the stage's first row. */
export async function startInBulk(editor: Editor, command: BoardText): Promise<void> {
  editor.screenIsDirty = true;
  await editor.clearIfDirty();
  await enter(editor, [{ text: command, kind: "question" }]);
}

/** The OK after an off-screen command would land on the loader. */
export function sparingLoader({ keepsLoader }: Editor, command: BoardText): BoardText {
  return keepsLoader ? `${command}:LC0,${LOADER_ROWS}` : command;
}

export async function deliverInBulk({ editor }: Session, delivery: Delivery, pace: BulkPace): Promise<BoardText[]> {
  if (delivery.afresh) {
    await editor.start("NEW");
    if (!editor.firmware.has("directCommandKeepsKeys")) await editor.waitUntilIdle(pace.lineGapMs);
  }
  await typeLoader(editor, pace);
  if (delivery.afresh) {
    // NEW's reply has travelled meanwhile. It is checked before any LF can run what was typed behind it.
    await editor.waitUntilIdle();
    expectReply(await editor.reply(), []);
  }
  const entries: Entry[] = [
    ...delivery.lines.map((text): Entry => ({ text, kind: "line" })),
    ...delivery.commands.map((text): Entry => ({ text, kind: "command" })),
    ...dataEntries(delivery.data, editor.firmware.platform),
  ];
  const size = ({ text, data }: Entry): number => (data ?? text).length;
  const total = entries.reduce((sum, entry) => sum + size(entry), 0);
  const onEntered = (entry: Entry): void => delivery.onSent(size(entry), total);
  await enter(
    editor,
    [...entries, { text: sparingLoader(editor, delivery.question), kind: "question" }],
    pace,
    onEntered,
  );
  return editor.reply();
}

/** Stages the entries and presses Enter on each. The last is a question, whose reply is left to read. */
async function enter(
  editor: Editor,
  entries: readonly Entry[],
  pace?: BulkPace,
  onEntered?: (entry: Entry) => void,
): Promise<void> {
  const { columns } = editor.screen;
  for (const screenful of screenfuls(entries, columns)) {
    const stage = screenful.map((entry) => cells(entry, columns)).join("");
    for (let block = 0; block * BLOCK_BYTES < stage.length; block++) {
      const text = stage.slice(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES);
      await sendBlock(editor, text.padEnd(BLOCK_BYTES + block, "\0"));
    }
    // The loader's OK has left the cursor on the stage's first row.
    for (const entry of screenful) {
      await (entry.kind === "line" ? editor.storeLine("", pace?.lineGapMs) : editor.type("\n"));
      if (entry.kind === "command") expectReply(await editor.reply(), []);
      if (entry.kind !== "question") onEntered?.(entry);
    }
  }
}

async function sendBlock(editor: Editor, block: BoardText): Promise<void> {
  // The block should arrive while the loader waits, when nothing else touches the key buffer. It is timed from
  // the two keys before it, so the adapter's latency does not matter, only how much that varies.
  await editor.waitUntilIdle();
  await editor.type(keys(Control.Home, Control.NewLine));
  await editor.waitUntilIdle();
  await editor.wire.send(block);
  try {
    expectReply(await editor.reply(), [String(block.length)]);
  } catch (error) {
    // The editor may be typing the block. ESC does not stop that, and keys sent meanwhile would be lost.
    if (error instanceof Garbled) await editor.wire.waitUntil(editor.deadline(block.length * editor.keyMs));
    throw error;
  }
}
