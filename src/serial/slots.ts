import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { callFailure } from "../diagnostics/diagnostic.ts";
import type { BoardText } from "../firmware/charset.ts";
import { expectReply } from "./editor.ts";
import type { Session } from "./session.ts";
import { Garbled } from "./wire.ts";

/** Room for the test of one cell, so that the slot number's place is known before the tests are written. */
const GUARD_CHARACTERS = 16;

export function requireSlot({ firmware }: Session, slot: number): void {
  const last = firmware.limits.flashSlots - 1;
  if (!Number.isInteger(slot) || slot < 0 || slot > last) {
    throw callFailure(serialMessages["no-such-slot"](slot, firmware.name, last));
  }
}

/** The start of the first line of the program in a slot. Undefined if it is empty, or holds data or machine code. */
export async function slotTitle(session: Session, slot: number): Promise<BoardText | undefined> {
  // On some firmware a range that ends at 0 means every slot of an EEPROM too.
  const command = session.firmware.has("filesRange") ? `FILES${slot},${Math.max(1, slot)}` : "FILES";
  const row = await session.readTwice(async () => {
    const rows = await session.editor.ask(command);
    return rows.find((candidate) => candidate.split(" ")[0] === String(slot)) ?? "";
  });
  return row.slice(`${slot} `.length) || undefined;
}

/**
 * SAVE, behind a test that reads the command's own slot number from the screen. If the line damages the number, or
 * shifts it, the test fails, so no one bad byte can overwrite another slot.
 */
export async function saveSlot({ editor }: Session, slot: number): Promise<void> {
  const cells = [...String(slot)].map((digit) => digit.charCodeAt(0)).concat(0);
  const { columns } = editor.screen;
  const column = GUARD_CHARACTERS * cells.length;
  // Without screen codes the screen is cleared by CLS, whose OK takes the top row.
  const start = column + (editor.firmware.has("screenCodes") ? 0 : columns);
  const tests = cells.map((cell, index) => `SCR(${(start + index) % columns},${Math.floor(start / columns)})=${cell}`);
  editor.screenIsDirty = true;
  await editor.ask(`IF${tests.join("AND")}SAVE`.padStart(column) + slot);
}

/** Replaces the program in memory with a slot's, and makes that slot the one that a bare SAVE writes. False if none loads. */
export async function loadSlot({ editor }: Session, slot: number): Promise<boolean> {
  // Were LOAD lost on the way, what is in memory must not pass for the slot's.
  await editor.run("NEW");
  await editor.start(`LOAD${slot}`);
  // A slot that was never written answers with an error instead of OK.
  let line = await editor.nextLine();
  if (/^Loaded/i.test(line)) line = await editor.nextLine();
  if (!/^(OK|File error)$/i.test(line)) throw new Garbled("LOAD failed");
  // An error empties the key buffer after its message.
  await editor.wire.skipUntilQuiet(40, 200);
  expectReply(await editor.ask("?FILE()"), [String(slot)]);
  return line === "OK";
}
