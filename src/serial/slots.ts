import { faultOfArgument } from "../basic/arguments.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import { type BoardText, toBytes } from "../firmware/charset.ts";
import { STAGE, startInBulk } from "./bulk-route.ts";
import { type Editor, expectReply } from "./editor.ts";
import { askOffScreen, OFF_SCREEN } from "./read-back.ts";
import type { Session } from "./session.ts";
import { Garbled } from "./wire.ts";

/** Room for the test of one cell, so that the slot number's place is known before the tests are written. */
const GUARD_CHARACTERS = 16;
/** More rows than this would make FILES pause. */
const MOST_LISTED = 20;

/** The start of the first line in each slot. A slot that is empty, or holds data or machine code, has none. */
export type Titles = ReadonlyMap<number, BoardText>;

export function requireSlot({ firmware }: Session, slot: number): void {
  if (!Number.isInteger(slot) || faultOfArgument("LRUN", [slot], 0, firmware)) {
    throw callFailure(serialMessages["no-such-slot"](slot, firmware.name, firmware.limits.flashSlots - 1));
  }
}

export async function slotTitles(session: Session, slots: readonly number[]): Promise<Titles> {
  // On some firmware a range that ends at 0 means every slot of an EEPROM too.
  const range = (first: number, last: number): string => `FILES${first},${Math.max(1, last)}`;
  const [least, most] = [Math.min(...slots), Math.max(...slots)];
  const ranges = most - least < MOST_LISTED ? [range(least, most)] : slots.map((slot) => range(slot, slot));
  const titles = new Map<number, BoardText>();
  for (const command of session.firmware.has("filesRange") ? ranges : ["FILES"]) {
    // On the screen, the title of a slot of data would act as control codes.
    const rows = await session.readTwice(() => askOffScreen(session.editor, `${OFF_SCREEN}:${command}`));
    for (const [, slot, title = ""] of rows.map((row) => /^(\d+) (.+)$/s.exec(row) ?? [])) {
      if (slots.includes(Number(slot))) titles.set(Number(slot), title);
    }
  }
  return titles;
}

/**
 * SAVE, behind a test that reads the command's own slot number from the screen, where it is typed at the start of
 * `row`. If the line damages the number, or shifts it, the test fails, so no one bad byte can overwrite another slot.
 */
export function guardedSave(slot: number, row: number, columns: number, condition = "", then = ""): BoardText {
  const cells = toBytes(`${slot}${then}\0`).subarray(0, String(slot).length + 1);
  const test = (cell: number, at: number): string => `SCR(${at % columns},${row + Math.floor(at / columns)})=${cell}`;
  for (let column = GUARD_CHARACTERS * cells.length; ; column += GUARD_CHARACTERS) {
    const head = `IF${condition}${Array.from(cells, (cell, index) => test(cell, column + index)).join("AND")}SAVE`;
    if (head.length <= column) return `${head.padStart(column)}${slot}${then}`;
  }
}

/** What LOAD or SAVE says before its OK, which may be nothing. Undefined after `File error`, which has no OK. */
async function fileReply(editor: Editor): Promise<BoardText | undefined> {
  const first = await editor.nextLine();
  const said = /^(Loaded|Saved)/i.test(first) ? first : "";
  const last = said ? await editor.nextLine() : first;
  if (last === "OK") return said;
  if (!/^File error$/i.test(last)) throw new Garbled("LOAD or SAVE failed");
  // An error empties the key buffer after its message.
  await editor.wire.skipUntilQuiet(40, 200);
  return undefined;
}

/** False if the board refuses. True proves nothing until the slot has been read. */
export async function saveSlot({ editor }: Session, slot: number): Promise<boolean> {
  const { columns } = editor.screen;
  editor.screenIsDirty = true;
  if (editor.keepsLoader) await startInBulk(editor, guardedSave(slot, STAGE.firstRow, columns));
  // Without screen codes the screen is cleared by CLS, whose OK takes the top row.
  else await editor.start(guardedSave(slot, editor.firmware.has("screenCodes") ? 0 : 1, columns));
  return (await fileReply(editor)) !== undefined;
}

/**
 * Replaces the program in memory with a slot's, and makes that slot the one that a bare SAVE writes. Nothing loads
 * if the slot was never written or its EEPROM is missing. Only FILE() shows that the number arrived unharmed.
 */
export async function loadSlot({ editor }: Session, slot: number): Promise<"lines" | "no lines" | "nothing"> {
  const load = (): Promise<BoardText | undefined> => editor.start(`LOAD${slot}`).then(() => fileReply(editor));
  let said = await load();
  if (said === "") {
    // Had LOAD been damaged into something else, what is in memory must not pass for the slot's.
    await editor.run("NEW");
    said = await load();
  }
  return said === undefined ? "nothing" : /[1-9]/.test(said) ? "lines" : "no lines";
}

export async function requireLoaded({ editor }: Session, slot: number): Promise<void> {
  expectReply(await editor.ask("?FILE()"), [String(slot)]);
}
