/**
 * The one table of `ichigo/board`. To add a function, declare it in board/index.d.ts and give it a row here. Which
 * releases have its word, and with how many arguments, is already known to src/firmware and src/basic.
 */
import type { Firmware } from "../../firmware/firmware.ts";
import { SCREEN_HEIGHT, SCREEN_START, SCREEN_WIDTH, WRITABLE_GLYPHS } from "../../firmware/memory.ts";
import type { Trait } from "../../firmware/traits.ts";
import type { BoardEffect } from "../tree.ts";

/** Whether a firmware takes this constant argument, and in the sense that the declaration documents. */
type Rule = (value: number, firmware: Firmware) => boolean;

export interface BoardFunction {
  readonly word: string;
  /** Absent for a statement. "format" is a part of PRINT. */
  readonly effect?: BoardEffect | "format";
  readonly range?: readonly [number, number];
  /** It gives a boolean: whether the word gives something other than 0, or for "zero" whether it gives 0. */
  readonly truth?: "nonzero" | "zero";
  /** Arguments that follow the given ones. */
  readonly fixed?: readonly number[];
  /** The program does not go on after it. */
  readonly ends?: boolean;
  readonly needs?: Trait;
  /** For each argument. */
  readonly rules?: readonly (Rule | undefined)[];
  /** Where the target cannot do it, equivalents.ts has a function of the same name. */
  readonly equivalent?: boolean;
}

/** Each span of values, with the trait that it needs. Nothing takes a value outside them all. */
function spans(...rows: readonly (readonly [least: number, most: number, needs?: Trait])[]): Rule {
  return (value, firmware) =>
    rows.some(([least, most, needs]) => value >= least && value <= most && (!needs || firmware.has(needs)));
}

const [MIN, MAX] = [-32768, 32767];
const BIT = [0, 1] as const;
const BYTE = [0, 255] as const;
const NATURAL = [0, MAX] as const;
const FIRST_EEPROM_SLOT = 100;

const notNegative = spans([0, MAX]);
const slot: Rule = (value, { limits }) => value >= FIRST_EEPROM_SLOT || (value >= 0 && value < limits.flashSlots);
const outPin = spans([1, 11]);

export const BOARD_FUNCTIONS: Readonly<Record<string, BoardFunction>> = {
  chr: { word: "CHR$(", effect: "format" },
  dec: { word: "DEC$(", effect: "format", equivalent: true },
  hex: { word: "HEX$(", effect: "format" },
  bin: { word: "BIN$(", effect: "format" },
  str: { word: "STR$(", effect: "format", equivalent: true },

  cls: { word: "CLS" },
  locate: { word: "LC" },
  scroll: { word: "SCROLL", rules: [spans([0, 3], [28, 31])] },
  charAt: { word: "SCR(", effect: "reads", range: BYTE },
  charAtCursor: { word: "SCR(", effect: "reads", range: BYTE },
  cursorX: { word: "POS(", effect: "reads", fixed: [1] },
  cursorY: { word: "POS(", effect: "reads", fixed: [2] },
  screenColumns: { word: "POS(", effect: "reads", fixed: [3] },
  screenRows: { word: "POS(", effect: "reads", fixed: [4] },
  drawPoint: { word: "DRAW" },
  drawLine: { word: "DRAW" },
  point: { word: "POINT(", effect: "reads", range: BIT, truth: "nonzero" },
  video: { word: "VIDEO", rules: [spans([0, 1], [2, 2, "invertedVideo"], [3, 8, "largeVideo"])] },
  switchDisplay: { word: "SWITCH" },
  resetGlyphs: { word: "CLP" },

  inkey: { word: "INKEY(", effect: "acts", range: [0, 256] },
  clearKeys: { word: "CLK" },
  button: {
    word: "BTN(",
    effect: "acts",
    range: BIT,
    truth: "nonzero",
    rules: [spans([0, 0], [28, 32], [88, 88, "buttonX"])],
  },
  buttons: { word: "BTN(", effect: "acts", range: BYTE, fixed: [-1], needs: "buttonMask" },
  keyboardLayout: { word: "KBD" },

  random: { word: "RND(", effect: "random", range: [0, MAX - 1] },
  seedRandom: { word: "SRND" },
  sin: { word: "SIN(", effect: "none", range: [-256, 256] },
  cos: { word: "COS(", effect: "none", range: [-256, 256] },

  wait: { word: "WAIT", rules: [spans([0, MAX], [MIN, -1, "waitOptions"])] },
  doze: { word: "WAIT", fixed: [0] },
  tick: { word: "TICK(", effect: "acts", range: NATURAL },
  fineTick: { word: "TICK(", effect: "acts", range: NATURAL, fixed: [1] },
  clearTick: { word: "CLT" },

  beep: { word: "BEEP" },
  play: { word: "PLAY" },
  tempo: { word: "TEMPO" },
  isPlaying: { word: "SOUND(", effect: "acts", range: BIT, truth: "nonzero" },

  peek: { word: "PEEK(", effect: "reads", range: BYTE },
  poke: { word: "POKE" },
  copy: { word: "COPY", rules: [undefined, undefined, notNegative], equivalent: true },
  copyBackward: { word: "COPY", needs: "backwardCopy", rules: [undefined, undefined, notNegative], equivalent: true },
  textLength: { word: "LEN(", effect: "reads", range: NATURAL, equivalent: true },
  usr: { word: "USR(", effect: "acts" },

  led: { word: "LED" },
  writePin: { word: "OUT", rules: [spans([1, 6], [7, 11, "extraPins"])] },
  writePins: { word: "OUT", rules: [spans([0, 63], [MIN, MAX, "extraPins"])] },
  readPin: { word: "IN(", effect: "acts", range: BIT, truth: "nonzero", rules: [spans([1, 4], [5, 11, "extraPins"])] },
  readPins: { word: "IN(", effect: "acts", range: NATURAL },
  useAsInput: { word: "OUT", fixed: [-1], needs: "extraPins", rules: [outPin] },
  useAsPullUpInput: { word: "OUT", fixed: [-2], needs: "pullUpInput", rules: [outPin] },
  resetPins: { word: "CLO" },
  analog: { word: "ANA(", effect: "acts", range: [0, 1023], rules: [spans([0, 0], [2, 2], [1, 11, "extraPins"])] },
  pwm: { word: "PWM", rules: [undefined, undefined, spans([0, MAX], [MIN, -1, "negativePwmPeriod"])] },
  dac: { word: "DAC" },
  rgbLeds: { word: "WS.LED" },

  i2cRead: { word: "I2CR(", effect: "acts", truth: "zero" },
  i2cWrite: { word: "I2CW(", effect: "acts", truth: "zero" },
  i2cReceive: { word: "I2CR(", effect: "acts", truth: "zero" },
  i2cSend: { word: "I2CW(", effect: "acts", truth: "zero" },
  uart: {
    word: "UART",
    rules: [
      spans([0, 3], [4, 7, "uartEcho"], [8, 15, "uartExtraModes"]),
      spans([0, 3], [4, 5, "uartCrToLf"], [6, 7, "uartExtraModes"]),
    ],
  },
  baudRate: { word: "BPS", rules: [spans([0, MAX], [-2, -1, "namedBaudRates"], [MIN, -100, "i2cSpeed"])] },
  iotReceive: { word: "IOT.IN()", effect: "acts" },
  iotSend: { word: "IOT.OUT" },
  iotSendBytes: { word: "IOT.OUT" },

  reset: { word: "RESET", ends: true },
  sleep: { word: "SLEEP", ends: true },
  runSlot: { word: "LRUN", ends: true, rules: [slot] },
  saveSlot: { word: "SAVE", rules: [slot] },
  listSlots: { word: "FILES" },
  currentSlot: { word: "FILE()", effect: "reads" },
  freeBytes: { word: "FREE()", effect: "reads", range: NATURAL },
  version: { word: "VER(", effect: "reads" },
  messageMode: { word: "OK" },
  showMemoryMap: { word: "HELP" },
};

const CONSTANTS: ReadonlyMap<string, number> = new Map(
  Object.entries({ SCREEN: SCREEN_START, SCREEN_WIDTH, SCREEN_HEIGHT, GLYPHS: 0, WRITABLE_GLYPHS }),
);

export function boardConstant(name: string, target: Firmware): number | undefined {
  return name === "TARGET" ? Number(target.series.replace(".", "")) : CONSTANTS.get(name);
}
