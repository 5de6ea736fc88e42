/** The one table of the numbers that each word takes, for the compiler and the linter. */
import { type Firmware, releasesFrom } from "../firmware/firmware.ts";
import { FIRST_EEPROM_SLOT, LARGEST_EEPROM_BYTES } from "../firmware/memory.ts";
import type { PlatformId } from "../firmware/platforms.ts";
import type { Trait } from "../firmware/traits.ts";

type Span = readonly [least: number, most: number];
type Values = (firmware: Firmware) => readonly Span[];

/** A word's arguments, each with its value if that is constant. */
export type Constants = readonly (number | undefined)[];

interface Parameter {
  /** The values to which the release gives a meaning. All, if absent. */
  readonly known?: Values;
  /** Those of them for which the board has the hardware. All, if absent. */
  readonly wired?: Values;
  /** An amount, which nobody writes as a bit pattern. A negative one means something else, or nothing. */
  readonly amount?: true;
}

const [MIN, MAX] = [-32768, 32767];
const USUAL_PWM_PERIOD = 2000;

/** Each span, with the trait that it needs. */
const spans =
  (...rows: readonly (readonly [...Span, needs?: Trait])[]): Values =>
  (firmware) =>
    rows.filter(([, , needs]) => !needs || firmware.has(needs)).map(([least, most]) => [least, most]);

/** A platform that is left out is wired as the first board is. */
const byPlatform =
  (table: { readonly lpc1114: Values } & Readonly<Partial<Record<PlatformId, Values>>>): Values =>
  (firmware) =>
    (table[firmware.platform.id] ?? table.lpc1114)(firmware);

const ANY: Parameter = {};
const AMOUNT: Parameter = { amount: true };
const signedFrom = (trait: Trait): Parameter => ({ known: spans([0, MAX], [MIN, -1, trait]), amount: true });
const slotsWith =
  (count: (firmware: Firmware) => number): Values =>
  (firmware) => [
    [0, firmware.limits.flashSlots - 1],
    [FIRST_EEPROM_SLOT, FIRST_EEPROM_SLOT + count(firmware) - 1],
  ];
const SLOT: Parameter = {
  known: slotsWith(() => MAX + 1 - FIRST_EEPROM_SLOT),
  wired: slotsWith(({ limits }) => LARGEST_EEPROM_BYTES / limits.programBytes),
};
/** Pin 0 is all the pins at once. */
const OUT_PIN: Parameter = { known: spans([0, 6], [7, 11, "extraPins"]) };
const PULL_UP = -2;
const PULL_UP_PIN: Parameter = {
  ...OUT_PIN,
  // On the LPC1114, OUT10 is the open drain of I2C.
  wired: byPlatform({ lpc1114: spans([0, 9], [11, 11]), r: spans([0, 11]), p: spans([0, 11]) }),
};

const PARAMETERS: Readonly<Record<string, readonly Parameter[]>> = {
  SCROLL: [{ known: spans([0, 3], [28, 31]) }],
  VIDEO: [{ known: spans([0, 1], [2, 2, "invertedVideo"], [3, 8, "largeVideo"]) }, AMOUNT],
  LC: [AMOUNT, AMOUNT],
  "BTN(": [{ known: spans([-1, -1, "buttonMask"], [0, 0], [28, 32], [88, 88, "buttonX"]) }],
  "RND(": [AMOUNT],
  "SIN(": [AMOUNT],
  "COS(": [AMOUNT],
  "STR$(": [ANY, AMOUNT],
  "DEC$(": [AMOUNT, AMOUNT],
  WAIT: [signedFrom("waitOptions")],
  BEEP: [AMOUNT, AMOUNT],
  TEMPO: [AMOUNT],
  COPY: [ANY, ANY, signedFrom("backwardCopy")],
  "IN(": [{ known: spans([0, 5], [6, 11, "extraPins"]) }],
  "ANA(": [
    {
      known: spans([0, 0], [2, 2], [1, 11, "extraPins"]),
      wired: byPlatform({ lpc1114: spans([0, 0], [2, 2], [5, 9]), r: spans([0, 11]), p: spans([0, 2], [9, 9]) }),
    },
  ],
  PWM: [
    { wired: byPlatform({ lpc1114: spans([2, 5]), r: spans([1, 6]), p: spans([1, 5]) }) },
    AMOUNT,
    signedFrom("negativePwmPeriod"),
  ],
  DAC: [{ wired: byPlatform({ lpc1114: spans(), r: spans([9, 10]), p: spans() }) }, { wired: spans([0, 1023]) }],
  "WS.LED": [AMOUNT, AMOUNT],
  UART: [
    { known: spans([0, 3], [4, 7, "uartEcho"], [8, 15, "uartExtraModes"]) },
    { known: spans([0, 3], [4, 5, "uartCrToLf"], [6, 7, "uartExtraModes"]) },
  ],
  BPS: [{ known: spans([0, MAX], [-2, -1, "namedBaudRates"], [MIN, -100, "i2cSpeed"]), amount: true }, AMOUNT],
  SAVE: [SLOT],
  LOAD: [SLOT],
  LRUN: [SLOT, AMOUNT],
};

function parameterOf(word: string, args: Constants, index: number): Parameter {
  // With one argument, OUT takes a bit for each pin.
  if (word === "OUT" && args.length === 2 && index === 0) return args[1] === PULL_UP ? PULL_UP_PIN : OUT_PIN;
  return PARAMETERS[word]?.[index] ?? ANY;
}

const holds = (values: Values | undefined, value: number, firmware: Firmware): boolean =>
  values?.(firmware).some(([least, most]) => value >= least && value <= most) ?? true;

/** Why the word cannot use this argument: the release does not know the value, or the board lacks the hardware. */
export function faultOfArgument(
  word: string,
  args: Constants,
  index: number,
  firmware: Firmware,
): "unknown" | "unwired" | undefined {
  const [{ known, wired }, value] = [parameterOf(word, args, index), args[index]];
  if (value === undefined) return undefined;
  if (!holds(known, value, firmware)) return "unknown";
  return holds(wired, value, firmware) ? undefined : "unwired";
}

/** The values that work in an argument's place, for a message: "0, 2, 5..9". Empty if none does. */
export function workingValues(word: string, args: Constants, index: number, firmware: Firmware): string {
  const { known = spans([MIN, MAX]), wired = spans([MIN, MAX]) } = parameterOf(word, args, index);
  const overlaps = known(firmware).flatMap(([a, b]) =>
    wired(firmware).map(([c, d]): Span => [Math.max(a, c), Math.min(b, d)]),
  );
  const runs: [number, number][] = [];
  for (const [least, most] of overlaps.filter(([a, b]) => a <= b).sort(([a], [b]) => a - b)) {
    const last = runs.at(-1);
    if (last && least <= last[1] + 1) last[1] = Math.max(last[1], most);
    else runs.push([least, most]);
  }
  return runs.map(([least, most]) => (least === most ? least : `${least}..${most}`)).join(", ");
}

/** Calls that a board reads like the others but does in its own way, under the trait that such a board lacks. */
const QUIRKS = {
  pwmPeriod: ["PWM", (args) => args.length > 2 && args[2] !== 0 && args[2] !== USUAL_PWM_PERIOD],
  lcdOutput: ["SWITCH", ([chosen]) => chosen !== 0],
  i2cWriteUnbroken: ["I2CW(", (args) => args.length > 3 && !(args.length === 5 && (args[2] === 0 || args[4] === 0))],
  namedReceiveModes: ["UART", ([, mode = 1]) => mode > 1],
  ticksAllLines: ["TICK(", ([inLines = 0]) => inLines !== 0],
  keysHeldInMemory: ["PEEK(", ([address], { platform }) => address === platform.memory.keysHeld],
} satisfies Partial<Record<Trait, readonly [word: string, (args: Constants, firmware: Firmware) => boolean]>>;

export interface Quirk {
  /** `unwired`: a pin or a slot that the target has is missing there. */
  readonly kind: keyof typeof QUIRKS | "unwired";
  readonly firmware: Firmware;
}

/** The first release from the target on that does this call in a way of its own. */
export function quirkOf(word: string, args: Constants, target: Firmware): Quirk | undefined {
  const isUnwired = (firmware: Firmware): boolean =>
    args.some((_, index) => faultOfArgument(word, args, index, firmware) === "unwired");
  const kind = (Object.keys(QUIRKS) as (keyof typeof QUIRKS)[]).find(
    (trait) => QUIRKS[trait][0] === word && QUIRKS[trait][1](args, target),
  );
  if ((!kind && !PARAMETERS[word]) || isUnwired(target)) return undefined;
  for (const firmware of releasesFrom(target)) {
    if (isUnwired(firmware)) return { kind: "unwired", firmware };
    if (kind && !firmware.has(kind)) return { kind, firmware };
  }
  return undefined;
}

export function isAmount(word: string, index: number): boolean {
  return PARAMETERS[word]?.[index]?.amount === true;
}
