/** What the flags attach to a board before it runs: devices, inputs and slots. */
import { programBytes } from "../../basic/program.ts";
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { wiringMessages } from "../../diagnostics/catalogue/wiring.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import type { Device } from "../../emulator/add-ons/device.ts";
import type { Board } from "../../emulator/board.ts";
import { realOf } from "../../firmware/roomy.ts";
import { readInput } from "../../host/files.ts";
import { devices } from "../../library/devices.ts";
import { type Opened, openProgram, type ProgramOptions } from "./programs.ts";

export interface WiringOptions extends ProgramOptions {
  readonly device?: readonly string[];
  readonly mixjuice?: string;
  readonly set?: readonly string[];
  readonly slot?: readonly string[];
}

const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)|(?:0x|#)[\da-f]+`;
/** Each flag's argument: as a pattern, as the manual has it, and by example. */
const FORMS = {
  "--device": [new RegExp(`^([^,=]+)((?:,\\w+=(?:${NUMBER}))*)$`, "i"), "NAME[,OPTION=NUMBER]", "adt7410,address=0x49"],
  "--set": [new RegExp(`^([^=]+)=(${NUMBER})(?:@(\\d+\\.?\\d*|\\.\\d+))?$`, "i"), "NAME=VALUE[@SECONDS]", "btn=1@2.5"],
  "--slot": [/^(-?\d+)=(.+)$/s, "N=FILE", "1=level2.bas"],
} as const;

function partsOf(flag: keyof typeof FORMS, argument: string): string[] {
  const [pattern, form, example] = FORMS[flag];
  const parts = pattern.exec(argument)?.slice(1);
  if (parts) return parts;
  throw callFailure(wiringMessages["bad-form"](flag, argument, form, example));
}

const numberOf = (text: string): number => Number(text.replace("#", "0x"));

function deviceOf(argument: string, pages: string | undefined): Device {
  const [name = "", options = ""] = partsOf("--device", argument);
  const make = Object.entries(devices).find(([known]) => known === name.toLowerCase())?.[1];
  const names = Object.keys(devices).join(", ");
  if (!make || (make === devices.mixjuice && options))
    throw callFailure(commonMessages["bad-choice"]("--device", argument, names));
  if (make === devices.mixjuice) return devices.mixjuice({ pages });
  const pairs = Array.from(options.matchAll(/,(\w+)=([^,]+)/g), ([, key, value = ""]) => [key, numberOf(value)]);
  return make(Object.fromEntries(pairs));
}

export function attachDevices(board: Board, { device = [], mixjuice }: WiringOptions): void {
  for (const argument of device) board.attach(deviceOf(argument, mixjuice));
  if (mixjuice !== undefined && !board.pins.devices.has("mixjuice")) board.attach(deviceOf("mixjuice", mixjuice));
}

/** Gives the names of the inputs. */
export function setInputs(board: Board, { set = [] }: WiringOptions): string[] {
  return set.map((argument) => {
    const [name = "", value = "", seconds = "0"] = partsOf("--set", argument);
    board.set(name, numberOf(value), Number(seconds));
    return name;
  });
}

/** An image goes in as it is, since a slot may hold data or machine code in place of lines. */
function readImage(path: string, slotBytes: number): Uint8Array {
  const image = readInput(path);
  if (image.length > slotBytes)
    throw callFailure(wiringMessages["slot-image-too-large"](path, image.length, slotBytes));
  return image;
}

/** Gives the programs that have a source. */
export async function fillSlots(board: Board, { slot = [], ...options }: WiringOptions): Promise<Opened[]> {
  const opened: Opened[] = [];
  const fillers = new Map<number, string>();
  for (const argument of slot) {
    const [number, path = ""] = partsOf("--slot", argument);
    options.onRead?.(path);
    const source = /\.img$/i.test(path)
      ? undefined
      : await openProgram(board, path, { ...options, program: undefined, slots: undefined, debug: false });
    for (const each of new Set([Number(number), ...(source?.parts ?? []).map((part) => part.slot)])) {
      const earlier = fillers.get(each);
      if (earlier !== undefined) throw callFailure(wiringMessages["slot-filled-twice"](each, earlier, path));
      fillers.set(each, path);
    }
    const { programBytes: slotBytes } = realOf(board.firmware).limits;
    const bytes = programBytes(source?.program.lines ?? []);
    if (bytes > slotBytes) throw callFailure(wiringMessages["slot-image-too-large"](path, bytes, slotBytes));
    board.setSlot(Number(number), source?.program ?? readImage(path, slotBytes));
    for (const part of source?.parts ?? []) board.setSlot(part.slot, part.program);
    if (source) opened.push({ ...source, slot: Number(number) });
  }
  return opened;
}
