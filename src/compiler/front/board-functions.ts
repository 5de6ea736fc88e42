/**
 * The one table of `ichigo/board`. To add a function, declare it in board/index.d.ts and give it a row here. Which
 * releases have its word, and with which arguments, is already known to src/firmware and src/basic.
 */
import type { Firmware } from "../../firmware/firmware.ts";
import { SCREEN_HEIGHT, SCREEN_START, SCREEN_WIDTH, WRITABLE_GLYPHS } from "../../firmware/memory.ts";
import type { Trait } from "../../firmware/traits.ts";
import type { BoardEffect } from "../tree.ts";

/** Whether the word reads this constant argument in the sense that the declaration documents. */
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
  /** For each argument, where the function takes less than its word does. */
  readonly rules?: readonly (Rule | undefined)[];
  /** Where the target cannot do it, equivalents.ts has a function of the same name. */
  readonly equivalent?: boolean;
}

const MAX = 32767;
const BIT = [0, 1] as const;
const BYTE = [0, 255] as const;
const NATURAL = [0, MAX] as const;

const notNegative: Rule = (value) => value >= 0;
/** To OUT and IN, pin 0 is all the pins. */
const onePin: Rule = (pin) => pin !== 0;

export const BOARD_FUNCTIONS: Readonly<Record<string, BoardFunction>> = {
  chr: { word: "CHR$(", effect: "format" },
  dec: { word: "DEC$(", effect: "format", equivalent: true },
  hex: { word: "HEX$(", effect: "format" },
  bin: { word: "BIN$(", effect: "format" },
  str: { word: "STR$(", effect: "format", equivalent: true },

  cls: { word: "CLS" },
  locate: { word: "LC" },
  scroll: { word: "SCROLL" },
  charAt: { word: "SCR(", effect: "reads", range: BYTE },
  charAtCursor: { word: "SCR(", effect: "reads", range: BYTE },
  cursorX: { word: "POS(", effect: "reads", fixed: [1] },
  cursorY: { word: "POS(", effect: "reads", fixed: [2] },
  screenColumns: { word: "POS(", effect: "reads", fixed: [3] },
  screenRows: { word: "POS(", effect: "reads", fixed: [4] },
  drawPoint: { word: "DRAW" },
  drawLine: { word: "DRAW" },
  point: { word: "POINT(", effect: "reads", range: BIT, truth: "nonzero" },
  video: { word: "VIDEO" },
  switchDisplay: { word: "SWITCH" },
  resetGlyphs: { word: "CLP" },

  inkey: { word: "INKEY(", effect: "acts", range: [0, 256] },
  clearKeys: { word: "CLK" },
  button: { word: "BTN(", effect: "acts", range: BIT, truth: "nonzero", rules: [notNegative] },
  buttons: { word: "BTN(", effect: "acts", range: BYTE, fixed: [-1], needs: "buttonMask" },
  keyboardLayout: { word: "KBD" },

  random: { word: "RND(", effect: "random", range: [0, MAX - 1] },
  seedRandom: { word: "SRND" },
  sin: { word: "SIN(", effect: "none", range: [-256, 256] },
  cos: { word: "COS(", effect: "none", range: [-256, 256] },

  wait: { word: "WAIT" },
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
  writePin: { word: "OUT", rules: [onePin] },
  writePins: { word: "OUT", rules: [(bits, it) => (bits >= 0 && bits < 64) || it.has("extraPins")] },
  readPin: {
    word: "IN(",
    effect: "acts",
    range: BIT,
    truth: "nonzero",
    rules: [(pin, it) => pin !== 0 && (pin !== 5 || it.has("extraPins"))],
  },
  readPins: { word: "IN(", effect: "acts", range: NATURAL },
  useAsInput: { word: "OUT", fixed: [-1], needs: "extraPins", rules: [onePin] },
  useAsPullUpInput: { word: "OUT", fixed: [-2], needs: "pullUpInput", rules: [onePin] },
  resetPins: { word: "CLO" },
  analog: { word: "ANA(", effect: "acts", range: [0, 1023] },
  pwm: { word: "PWM" },
  dac: { word: "DAC" },
  rgbLeds: { word: "WS.LED" },

  i2cRead: { word: "I2CR(", effect: "acts", truth: "zero" },
  i2cWrite: { word: "I2CW(", effect: "acts", truth: "zero" },
  i2cReceive: { word: "I2CR(", effect: "acts", truth: "zero" },
  i2cSend: { word: "I2CW(", effect: "acts", truth: "zero" },
  uart: { word: "UART" },
  baudRate: { word: "BPS" },
  iotReceive: { word: "IOT.IN()", effect: "acts" },
  iotSend: { word: "IOT.OUT" },
  iotSendBytes: { word: "IOT.OUT" },

  reset: { word: "RESET", ends: true },
  sleep: { word: "SLEEP", ends: true },
  runSlot: { word: "LRUN", ends: true },
  saveSlot: { word: "SAVE" },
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
