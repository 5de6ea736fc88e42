/**
 * The one table of `ichigo/board`. To add a function, declare it in board/index.d.ts and give it a row here. Which
 * releases have its word, and with which arguments, is already known to src/firmware and src/basic.
 */
import { endsRun } from "../../basic/dictionary.ts";
import { type Firmware, releasesFrom } from "../../firmware/firmware.ts";
import type { Trait } from "../../firmware/traits.ts";

/** Whether the word reads this constant argument in the sense that the declaration documents. */
type Rule = (value: number, firmware: Firmware) => boolean;

export interface BoardFunction {
  readonly word: string;
  /** It gives a boolean: whether the word gives something other than 0, or for "zero" whether it gives 0. */
  readonly truth?: "nonzero" | "zero";
  /** Arguments that follow the given ones. */
  readonly fixed?: readonly number[];
  readonly needs?: Trait;
  /** For each argument, where the function takes less than its word does. */
  readonly rules?: readonly (Rule | undefined)[];
  /** Where the target cannot do it, the prelude's board.ts has a function of the same name. */
  readonly equivalent?: boolean;
}

const notNegative: Rule = (value) => value >= 0;
/** To OUT and IN, pin 0 is all the pins. */
const onePin: Rule = (pin) => pin !== 0;

export const BOARD_FUNCTIONS: Readonly<Record<string, BoardFunction>> = {
  chr: { word: "CHR$(" },
  dec: { word: "DEC$(", equivalent: true },
  hex: { word: "HEX$(" },
  bin: { word: "BIN$(" },
  str: { word: "STR$(", equivalent: true },

  cls: { word: "CLS" },
  locate: { word: "LC" },
  scroll: { word: "SCROLL" },
  charAt: { word: "SCR(" },
  charAtCursor: { word: "SCR(" },
  cursorX: { word: "POS(", fixed: [1] },
  cursorY: { word: "POS(", fixed: [2] },
  screenColumns: { word: "POS(", fixed: [3] },
  screenRows: { word: "POS(", fixed: [4] },
  drawPoint: { word: "DRAW" },
  drawLine: { word: "DRAW" },
  point: { word: "POINT(", truth: "nonzero" },
  video: { word: "VIDEO" },
  switchDisplay: { word: "SWITCH" },
  resetGlyphs: { word: "CLP" },

  inkey: { word: "INKEY(" },
  clearKeys: { word: "CLK" },
  button: { word: "BTN(", truth: "nonzero", rules: [notNegative] },
  buttons: { word: "BTN(", fixed: [-1], needs: "buttonMask" },
  keyboardLayout: { word: "KBD" },

  random: { word: "RND(" },
  seedRandom: { word: "SRND" },
  sin: { word: "SIN(" },
  cos: { word: "COS(" },

  wait: { word: "WAIT" },
  doze: { word: "WAIT", fixed: [0] },
  tick: { word: "TICK(" },
  fineTick: { word: "TICK(", fixed: [1] },
  clearTick: { word: "CLT" },

  beep: { word: "BEEP" },
  play: { word: "PLAY" },
  tempo: { word: "TEMPO" },
  isPlaying: { word: "SOUND(", truth: "nonzero" },

  peek: { word: "PEEK(" },
  poke: { word: "POKE" },
  copy: { word: "COPY", rules: [undefined, undefined, notNegative], equivalent: true },
  copyBackward: { word: "COPY", needs: "backwardCopy", rules: [undefined, undefined, notNegative], equivalent: true },
  textLength: { word: "LEN(", equivalent: true },
  usr: { word: "USR(" },

  led: { word: "LED" },
  writePin: { word: "OUT", rules: [onePin] },
  writePins: { word: "OUT", rules: [(bits, it) => (bits >= 0 && bits < 64) || it.has("extraPins")] },
  readPin: {
    word: "IN(",
    truth: "nonzero",
    rules: [(pin, it) => pin !== 0 && (pin !== 5 || it.has("extraPins"))],
  },
  readPins: { word: "IN(" },
  useAsInput: { word: "OUT", fixed: [-1], needs: "extraPins", rules: [onePin] },
  useAsPullUpInput: { word: "OUT", fixed: [-2], needs: "pullUpInput", rules: [onePin] },
  resetPins: { word: "CLO" },
  analog: { word: "ANA(" },
  pwm: { word: "PWM" },
  dac: { word: "DAC" },
  rgbLeds: { word: "WS.LED" },

  i2cRead: { word: "I2CR(", truth: "zero" },
  i2cWrite: { word: "I2CW(", truth: "zero" },
  i2cReceive: { word: "I2CR(", truth: "zero" },
  i2cSend: { word: "I2CW(", truth: "zero" },
  uart: { word: "UART" },
  baudRate: { word: "BPS" },
  iotReceive: { word: "IOT.IN()" },
  iotSend: { word: "IOT.OUT" },
  iotSendBytes: { word: "IOT.OUT" },

  reset: { word: "RESET" },
  sleep: { word: "SLEEP" },
  runSlot: { word: "LRUN" },
  saveSlot: { word: "SAVE" },
  listSlots: { word: "FILES" },
  currentSlot: { word: "FILE()" },
  freeBytes: { word: "FREE()" },
  version: { word: "VER(" },
  messageMode: { word: "OK" },
  showMemoryMap: { word: "HELP" },
};

export function boardFunction(name: string): BoardFunction | undefined {
  return Object.hasOwn(BOARD_FUNCTIONS, name) ? BOARD_FUNCTIONS[name] : undefined;
}

export function endsProgram(name: string): boolean {
  const entry = boardFunction(name);
  return entry ? endsRun(entry.word) : name === "exit";
}

/** Whether the target and every later release pass a test. */
export const everyRelease = (target: Firmware, test: (firmware: Firmware) => boolean): boolean =>
  releasesFrom(target).every(test);

export function hasWord({ word, needs }: BoardFunction, firmware: Firmware): boolean {
  return firmware.surelyHasWord(word) && (!needs || firmware.has(needs));
}

/** Whether the prelude must stand in for the word. */
export function lacksWord(entry: BoardFunction, target: Firmware): boolean {
  return entry.equivalent === true && !everyRelease(target, (firmware) => hasWord(entry, firmware));
}

export function boardConstant(name: string, { release, platform }: Firmware): number | undefined {
  const constants = {
    TARGET: Number(release.match(/\d+/g)?.slice(0, 2).join("")),
    SCREEN: platform.memory.screen,
    SCREEN_WIDTH: platform.screen.columns,
    SCREEN_HEIGHT: platform.screen.rows,
    GLYPHS: 0,
    WRITABLE_GLYPHS: platform.memory.writableGlyphs,
  };
  return new Map(Object.entries(constants)).get(name);
}
