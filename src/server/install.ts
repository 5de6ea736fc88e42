/**
 * What an add-on types to put a program in its slots. It is one reply with no address in it, so a static host can
 * serve it. An add-on types on whatever the board is doing, and nothing comes back to us, so the board checks itself:
 *
 *     S=0
 *     NEW, the lines of a part, its data      for each part, the first one last
 *     FOR..: S=S*3+PEEK..: NEXT               adds the program area to S
 *     IF S=1234 .. SAVE1: S=S+1               after one wrong sum, no later one is right
 *     IF S=5678 ?"Installed" ELSE ?"Failed"
 */
import type { Part } from "../basic/parts.ts";
import { toImage } from "../basic/program.ts";
import { installComments } from "../diagnostics/catalogue/install.ts";
import type { Language } from "../diagnostics/message.ts";
import { type BoardText, Control, fromBytes } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import { toInt16 } from "../firmware/memory.ts";
import { writeListing } from "../listing/write.ts";
import { CLEAR_SCREEN } from "../serial/editor.ts";
import { guardedSave } from "../serial/slots.ts";
import { OLDEST_FOR_ADD_ONS } from "../web/add-ons.ts";
import { withoutControls } from "./comments.ts";

const FASTEST_KEY_MS = 18;
/** Twice what the slowest board should need. SAVE hears nothing meanwhile, and is slowest in an EEPROM. */
const BUSY_MS = { command: 150, sumOfKilobyte: 5000, saveOfKilobyte: 1000 };
const BYTES_A_PASS = 4;

/** Home keys, of which any number may be lost. */
function pause(ms: number): BoardText {
  return fromBytes([Control.Home]).repeat(Math.ceil(ms / FASTEST_KEY_MS));
}

function command(text: BoardText, busyMs: number): BoardText {
  return `${CLEAR_SCREEN}${text}\n${pause(busyMs)}`;
}

function addToSum(sum: number, image: Uint8Array): number {
  return image.reduce((total, byte, offset) => toInt16((offset % BYTES_A_PASS ? total : total * 3) + byte), sum);
}

export function installKeys(parts: readonly Part[], target: Firmware, language: Language): BoardText {
  const { platform } = target;
  const { memory, screen, capacity } = platform;
  const kilobytes = capacity.programBytes / 1024;
  const terms = Array.from({ length: BYTES_A_PASS }, (_, at) => `+PEEK(I${at ? `+${at}` : ""})`).join("");
  const summing = `FORI=${memory.program}TO${memory.programEnd - 1}STEP${BYTES_A_PASS}:S=S*3${terms}:NEXT:CLK`;
  let sum = 0;
  let keys = command("S=0", BUSY_MS.command);
  for (const { slot, program } of [...parts.slice(1), ...parts.slice(0, 1)]) {
    const typed = fromBytes(writeListing(program, "bin", target.has("screenCodes") ? target : OLDEST_FOR_ADD_ONS));
    // Without its number a line would run at once. A spare digit keeps one lost key from running a SAVE.
    keys += typed.replace(/^(\d) (?![\d ])(?=.*SAVE)/gim, "0$1") + pause(BUSY_MS.command);
    sum = addToSum(sum, toImage(program, platform));
    keys += command(summing, kilobytes * BUSY_MS.sumOfKilobyte);
    keys += command(guardedSave(slot, 0, screen.columns, `S=${sum}AND`, ":S=S+1"), kilobytes * BUSY_MS.saveOfKilobyte);
    sum = toInt16(sum + 1);
  }
  const [good, bad] = [installComments.installed(), installComments["not-installed"]()].map(({ text }) =>
    withoutControls(text[language]),
  );
  return keys + command(`CLS:IFS=${sum}?"${good}"ELSE?"${bad}"`, 0);
}
