import { Control } from "../../firmware/charset.ts";
import type { Trait } from "../../firmware/traits.ts";
import { Cost } from "../devices/clock.ts";
import { isDotLit } from "../devices/dots.ts";
import { KEY_X } from "../devices/keyboard.ts";
import { readAnalog, readDigital } from "../devices/ports.ts";
import { sine } from "../devices/sine.ts";
import type { Machine } from "../machine.ts";
import { callMachineCode } from "../machine-code/usr.ts";
import { HEADER_BYTES } from "../program-store.ts";
import { byToken, CLOSE, COMMA, QUOTE } from "./tokens.ts";
import { resultOf } from "./trail.ts";

const JAPANESE = 1;
const AT_SIGN = 0x40;
const VISIBLE_LINES = 240;
const LABEL_ENDS = "\0:'";

function argument(machine: Machine): number {
  const value = machine.readArgument();
  machine.scanner.expect(CLOSE);
  return value;
}

/** An argument that is 0 when left out. */
function selector(machine: Machine, trait?: Trait): number {
  if (machine.scanner.accept(CLOSE)) return 0;
  return trait === undefined || machine.firmware.has(trait) ? argument(machine) : machine.scanner.fail("Syntax error");
}

/** SCR and POINT. With no arguments, both give the character under the cursor. */
function readScreen(machine: Machine, read: (x: number, y: number) => number): number {
  const { scanner, screen } = machine;
  if (scanner.accept(CLOSE)) return screen.cell(screen.x, screen.y);
  const x = machine.readArgument();
  if (!scanner.expect(COMMA)) return 0;
  const y = machine.readArgument();
  return scanner.expect(CLOSE) ? read(x, y) : 0;
}

export function stringAddress({ scanner }: Machine): number {
  const address = scanner.position;
  scanner.skipString();
  return address;
}

function asc(machine: Machine): number {
  if (machine.firmware.has("stringValues")) return machine.memory.read(argument(machine));
  if (!machine.scanner.expect(QUOTE)) return 0;
  const code = machine.memory.read(stringAddress(machine));
  return machine.scanner.expect(CLOSE) ? code : 0;
}

/** The number of the first line whose label the text here begins with. */
function label(machine: Machine): number {
  const { memory, program, scanner } = machine;
  const ends = machine.firmware.has("spaceEndsLabel") ? `${LABEL_ENDS} ` : LABEL_ENDS;
  for (let line = program.start; program.numberAt(line) !== 0; line = program.after(line)) {
    machine.clock.work += Cost.line;
    if (memory.read(line + HEADER_BYTES) !== AT_SIGN) continue;
    for (let defined = line + HEADER_BYTES + 1, used = scanner.position; ; defined++, used++) {
      machine.clock.work += Cost.character;
      if (ends.includes(String.fromCharCode(memory.read(defined)))) {
        scanner.position = used;
        return program.numberAt(line);
      }
      if (memory.read(defined) !== memory.read(used)) break;
    }
  }
  return scanner.fail("Line error");
}

function inkey(machine: Machine): number {
  if (!machine.scanner.expect(CLOSE)) return 0;
  const key = machine.takeKey();
  return key === 0 && machine.firmware.has("inkeyNulIs256") ? 256 : Math.max(key, 0);
}

function button(machine: Machine): number {
  const { keyboard, firmware } = machine;
  const key = selector(machine);
  if (key === 0) return Number(machine.persistent.pins.button);
  if (key < 0) return firmware.has("buttonMask") ? keyboard.heldMask : 0;
  return Number(keyboard.isHeld(key) && (key !== KEY_X || firmware.has("buttonX")));
}

function tick(machine: Machine): number {
  const { clock } = machine;
  const inLines = selector(machine, "tickArgument") !== 0;
  const lines = machine.firmware.has("ticksAllLines") ? clock.linesPerFrame : VISIBLE_LINES;
  return ((clock.frames - clock.tickOrigin) * (inLines ? lines : 1)) & 0x7fff;
}

function version(machine: Machine): number {
  const { versionNumber, platformNumber } = machine.persistent;
  const answers = [versionNumber, platformNumber, machine.keyboardLayout, JAPANESE, machine.clock.frameRate];
  return answers[selector(machine, "verArgument")] ?? platformNumber;
}

function position(machine: Machine): number {
  const which = selector(machine);
  const { x, y, width, height } = machine.screen;
  return [x, y, width, height][which - 1] ?? x + y * width;
}

function usr(machine: Machine): number {
  const { scanner, firmware, memory, trail } = machine;
  const address = machine.readArgument();
  let value = 0;
  if (scanner.accept(COMMA)) value = machine.readArgument();
  else if (!firmware.has("usrOneArgument")) return scanner.fail("Syntax error");
  if (!scanner.expect(CLOSE)) return 0;
  if (trail.arrive) return trail.arrive();
  if (address < memory.map.writableGlyphs || !memory.isMapped(address)) {
    if (firmware.has("usrAddressChecked")) return scanner.fail("Illegal argument");
    if (firmware.has("usrOutsideIsZero")) return 0;
  }
  machine.sound.catchUp();
  return resultOf(callMachineCode(machine, address, value));
}

/** The full form is (device, command, its length, data, its length). Gives 0, or 1 when nothing answers. */
function i2c(machine: Machine, reads: boolean): number {
  const { scanner, memory } = machine;
  const values = [machine.readArgument()];
  while (values.length < 5 && scanner.accept(COMMA)) values.push(machine.readArgument());
  const least = machine.firmware.has("shortI2c") ? 2 + Number(reads) : 5;
  if (!scanner.expect(values.length < least ? COMMA : CLOSE)) return 0;

  if (values.length % 2 === 0) {
    // The command is one byte, given by value.
    memory.bytes[memory.map.i2cBuffer] = values[1] as number;
    values.splice(1, 1, memory.map.i2cBuffer, 1);
  } else if (values.length === 3) values.splice(1, 0, 0, 0);
  const [device = 0, command = 0, commandLength = 0, data = 0, dataLength = 0] = values;
  const block = (from: number, length: number): Uint8Array =>
    memory.bytes.subarray(Math.max(0, from), Math.max(0, from + length));
  const readLength = reads ? Math.max(0, dataLength) : 0;
  const { pins } = machine.persistent;
  const [head, tail] = [block(command, commandLength), block(data, reads ? 0 : dataLength)];
  const inTwo = !machine.firmware.has("i2cWriteUnbroken") && head.length > 0 && tail.length > 0;
  const answer = inTwo
    ? pins.transfer(device, head.slice(), 0) && pins.transfer(device, tail.slice(), 0)
    : pins.transfer(device, Uint8Array.of(...head, ...tail), readLength);
  for (const [offset, byte] of answer?.entries() ?? []) memory.poke(data + offset, byte);
  return answer ? 0 : 1;
}

function currentLine({ scanner, program, stoppedAt }: Machine): number {
  const address = program.contains(scanner.position) ? scanner.position : stoppedAt;
  return address === 0 ? 0 : program.numberAt(program.lineHolding(address));
}

/** What each word gives as an operand, once the word itself has been taken. */
export const FUNCTIONS = byToken<(machine: Machine) => number>({
  '"': (machine) =>
    machine.firmware.has("stringValues") ? stringAddress(machine) : machine.scanner.fail("Syntax error"),
  "@": label,
  "ABS(": (machine) => Math.abs(argument(machine)),
  "RND(": (machine) => machine.random.below(argument(machine)),
  "SIN(": (machine) => sine(argument(machine)),
  "COS(": (machine) => sine(argument(machine) + 90),
  "ASC(": asc,
  "PEEK(": (machine) => machine.memory.peek(argument(machine)),
  "LEN(": (machine) => machine.memory.stringLength(argument(machine)),
  "SCR( VPEEK(": (machine) => readScreen(machine, (x, y) => machine.screen.cell(x, y)),
  "POINT(": (machine) => readScreen(machine, (x, y) => Number(isDotLit(machine, x, y))),
  "POS(": position,
  "INKEY(": inkey,
  "BTN(": button,
  "IN(": (machine) => readDigital(machine, selector(machine)),
  "ANA(": (machine) => readAnalog(machine, selector(machine)),
  "I2CR(": (machine) => i2c(machine, true),
  "I2CW(": (machine) => i2c(machine, false),
  "IOT.IN()": ({ persistent }) => persistent.pins.iotInput,
  "TICK(": tick,
  "SOUND(": ({ scanner, sound }) => Number(scanner.expect(CLOSE) && sound.busy),
  "USR(": usr,
  "FILE()": ({ lastSlot }) => lastSlot,
  "LINE()": currentLine,
  "FREE()": ({ program }) => program.free,
  "VER(": version,
  "LANG()": () => JAPANESE,
  LEFT: () => Control.Left,
  RIGHT: () => Control.Right,
  UP: () => Control.Up,
  DOWN: () => Control.Down,
  SPACE: () => 0x20,
});
