/** Where SAVE keeps programs: the board's own flash, and from slot 100 an EEPROM on the I2C bus. */
import type { Firmware } from "../firmware/firmware.ts";
import { FIRST_EEPROM_SLOT, LARGEST_EEPROM_BYTES } from "../firmware/memory.ts";
import { realOf } from "../firmware/roomy.ts";
import { EEPROM_ADDRESS, SECOND_BLOCK } from "./add-ons/eeprom.ts";
import type { PersistentState } from "./machine.ts";

/** The smallest page of any chip that works. */
const PAGE_BYTES = 32;
/** Nine bits at 400 kHz, and the pause while a page is written. */
const SECONDS = { perByte: 9 / 400_000, perPage: 0.005 } as const;

export function slotBytes(firmware: Firmware): number {
  return realOf(firmware).limits.programBytes;
}

export function lastEepromSlot(firmware: Firmware, chipBytes = LARGEST_EEPROM_BYTES): number {
  return FIRST_EEPROM_SLOT + chipBytes / slotBytes(firmware) - 1;
}

export function isOwnSlot({ limits }: Firmware, slot: number): boolean {
  return slot >= 0 && slot < limits.flashSlots;
}

/** Where a slot begins in an EEPROM. Undefined for a number that is no EEPROM's. */
export function eepromOffset(firmware: Firmware, slot: number): number | undefined {
  const exists = slot >= FIRST_EEPROM_SLOT && slot <= lastEepromSlot(firmware);
  return exists ? (slot - FIRST_EEPROM_SLOT) * slotBytes(firmware) : undefined;
}

function transfer({ pins, clock }: PersistentState, offset: number, data: Uint8Array, readLength: number) {
  const address = offset < SECOND_BLOCK.start ? EEPROM_ADDRESS : SECOND_BLOCK.address;
  const answer = pins.transfer(address, Uint8Array.of(offset >> 8, offset, ...data), readLength);
  if (answer?.length !== readLength) return undefined;
  clock.now += readLength > 0 ? readLength * SECONDS.perByte : data.length * SECONDS.perByte + SECONDS.perPage;
  return answer;
}

/** A slot's bytes, or from an EEPROM only the first `length`. Undefined when there are none to be had. */
export function readSlot(persistent: PersistentState, slot: number, length: number): Uint8Array | undefined {
  const offset = eepromOffset(persistent.firmware, slot);
  return offset === undefined ? persistent.slots.get(slot) : transfer(persistent, offset, new Uint8Array(), length);
}

/** False when there is no such slot. */
export function writeSlot(persistent: PersistentState, slot: number, image: Uint8Array): boolean {
  const offset = eepromOffset(persistent.firmware, slot);
  if (offset === undefined) {
    if (isOwnSlot(persistent.firmware, slot)) persistent.slots.set(slot, image);
    return isOwnSlot(persistent.firmware, slot);
  }
  for (let done = 0; done < image.length; done += PAGE_BYTES) {
    if (!transfer(persistent, offset + done, image.subarray(done, done + PAGE_BYTES), 0)) return false;
  }
  return true;
}
