/** A folder that keeps slots between runs: a mark, and an image such as `slot-0.img` for each slot that holds anything. */
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { wiringMessages } from "../../diagnostics/catalogue/wiring.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { ERASED } from "../../emulator/add-ons/eeprom.ts";
import type { Board } from "../../emulator/board.ts";
import { eepromOffset, isOwnSlot } from "../../emulator/slots.ts";
import { errorCode, readInput, writeWhole } from "../../host/files.ts";

const MARK = "ichigo-slots.json";
const FORMAT = 1;
const SLOT_FILE = /^slot-(0|[1-9]\d{0,2})\.img$/;

function namesIn(folder: string): string[] {
  try {
    // Hidden files are the system's, or drafts of ours.
    return readdirSync(folder).filter((name) => !name.startsWith("."));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw callFailure(wiringMessages["slot-folder-unreadable"](folder, errorCode(error)));
  }
}

function markIn(folder: string): { format?: unknown; slotBytes?: unknown } | null {
  const text = new TextDecoder().decode(readInput(join(folder, MARK)));
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export class SlotFolder {
  /** What each slot held when it was last written, or when the run began. */
  private readonly known = new Map<number, string>();
  private readonly slotBytes: number;

  /** Fills the board's slots. A folder that is new or empty is marked as ours, and any other must have the mark. */
  constructor(
    private readonly folder: string,
    private readonly board: Board,
  ) {
    const slotBytes = board.firmware.limits.programBytes;
    this.slotBytes = slotBytes;
    const names = namesIn(folder);
    if (names.length === 0) {
      writeWhole(join(folder, MARK), `${JSON.stringify({ format: FORMAT, slotBytes })}\n`, { replace: false });
      return;
    }
    const mark = names.includes(MARK) ? markIn(folder) : null;
    if (mark?.format !== FORMAT) throw callFailure(wiringMessages["slot-folder-foreign"](folder, MARK));
    if (mark.slotBytes !== slotBytes) throw callFailure(wiringMessages["slot-folder-size"](folder, slotBytes));
    for (const name of names) {
      const slot = Number(SLOT_FILE.exec(name)?.[1]);
      // The slots of a board that has more wait for that board.
      const isUsed = isOwnSlot(board.firmware, slot) || eepromOffset(board.firmware, slot) !== undefined;
      if (isUsed && this.isImage(slot)) board.setSlot(slot, readInput(this.pathOf(slot)));
    }
  }

  /** What the slots hold now was not the program's doing, and is not to be kept. */
  begin(): void {
    for (const slot of this.board.slotNumbers) this.known.set(slot, this.imageOf(slot).toString("latin1"));
  }

  /** Writes the slots that have changed. */
  keep(): void {
    for (const [slot, before] of this.known) {
      const image = this.imageOf(slot);
      if (image.toString("latin1") === before) continue;
      writeWhole(this.pathOf(slot), image, { replace: this.isImage(slot) });
      this.known.set(slot, image.toString("latin1"));
    }
  }

  private imageOf(slot: number): Buffer {
    return Buffer.from(this.board.slot(slot) ?? new Uint8Array(this.slotBytes).fill(ERASED));
  }

  private pathOf(slot: number): string {
    return join(this.folder, `slot-${slot}.img`);
  }

  /** False when the slot has no file. Anything else in its place, even a link, is refused. */
  private isImage(slot: number): boolean {
    const status = lstatSync(this.pathOf(slot), { throwIfNoEntry: false });
    if (!status || (status.isFile() && status.size === this.slotBytes)) return status !== undefined;
    throw callFailure(wiringMessages["slot-file-foreign"](this.pathOf(slot), this.slotBytes));
  }
}
