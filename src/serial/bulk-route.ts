/**
 * The editor takes one key a frame, but it stores a whole line from the screen for one LF. So the lines are put on
 * the screen by COPY, a key buffer at a time, and only the LFs are typed:
 *
 *     rows 0-1   the loader, typed once and run again by Home, LF
 *     rows 2-3   its reply
 *     rows 4-21  the stage: lines, each from the start of a row
 *
 * A block holds no LF and no ESC, so one that misses the loader is only text on the screen.
 */
import { type BoardText, Control } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Platform } from "../firmware/platforms.ts";
import { type Editor, expectReply } from "./editor.ts";
import { keys } from "./screen-codes.ts";
import type { Session } from "./session.ts";
import type { Delivery } from "./typed-route.ts";
import { Garbled } from "./wire.ts";

const STAGE = { firstRow: 4, rows: 18 };
const BLOCKS = 5;
const BLOCK_BYTES = 120;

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
}

/** An empty cell ends a line, and a command needs a row below it for its OK. */
function cells({ text, kind }: Entry, columns: number): BoardText {
  const rows = Math.floor(text.length / columns) + (kind === "command" ? 2 : 1);
  return text.padEnd(rows * columns, "\0");
}

function screenfuls({ lines, commands, question }: Delivery, columns: number): Entry[][] {
  const entries: Entry[] = [
    ...lines.map((text): Entry => ({ text, kind: "line" })),
    ...commands.map((text): Entry => ({ text, kind: "command" })),
    { text: question, kind: "question" },
  ];
  const screens: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    const size = cells(entry, columns).length;
    if (size > room) {
      screens.push([]);
      room = STAGE.rows * columns;
    }
    screens.at(-1)?.push(entry);
    room -= size;
  }
  return screens;
}

export async function deliverInBulk({ editor }: Session, delivery: Delivery, pace: BulkPace): Promise<BoardText[]> {
  if (delivery.afresh) {
    await editor.start("NEW");
    if (!editor.firmware.has("directCommandKeepsKeys")) await editor.waitUntilIdle(pace.lineGapMs);
  }
  editor.screenIsDirty = true;
  await editor.clearIfDirty();
  await editor.type(loader(pace.waitFrames, editor.firmware.platform));
  if (delivery.afresh) {
    // NEW's reply has travelled meanwhile. It is checked before any LF can run what was typed behind it.
    await editor.waitUntilIdle();
    expectReply(await editor.reply(), []);
  }
  const { columns } = editor.screen;
  for (const entries of screenfuls(delivery, columns)) {
    const stage = entries.map((entry) => cells(entry, columns)).join("");
    for (let block = 0; block * BLOCK_BYTES < stage.length; block++) {
      const text = stage.slice(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES);
      await sendBlock(editor, text.padEnd(BLOCK_BYTES + block, "\0"));
    }
    // The loader's OK has left the cursor on the stage's first row.
    for (const { text, kind } of entries) {
      await (kind === "line" ? editor.storeLine("", pace.lineGapMs) : editor.type("\n"));
      if (kind === "command") expectReply(await editor.reply(), []);
      if (kind !== "question") delivery.onSent(text);
    }
  }
  return editor.reply();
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
