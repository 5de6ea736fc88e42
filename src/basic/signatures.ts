import type { Firmware } from "../firmware/firmware.ts";
import type { Trait } from "../firmware/traits.ts";

export interface Signature {
  readonly least: number;
  readonly most: number;
  /** Argument counts that only some releases accept. */
  readonly needs?: Readonly<Record<number, Trait>>;
  readonly never?: number;
}

const takes = (least: number, most = least, needs?: Signature["needs"]): Signature => ({ least, most, needs });
const each = (words: string, signature: Signature): [string, Signature][] =>
  words.split(" ").map((word) => [word, signature]);

/** Spellings of one word. The syntax tree holds the name on the right. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ["&&", "AND"],
  ["||", "OR"],
  ["MOD", "%"],
  ["==", "="],
  ["!=", "<>"],
  ["><", "<>"],
  ["NOT", "!"],
  ["VPEEK(", "SCR("],
  ["GSB", "GOSUB"],
  ["RTN", "RETURN"],
  ["PRINT", "?"],
  ["LOCATE", "LC"],
  ["CLEAR", "CLV"],
  ["REM", "'"],
]);

export const FUNCTIONS: ReadonlyMap<string, Signature> = new Map([
  ...each("FILE() LINE() FREE() LANG() IOT.IN() LEFT RIGHT UP DOWN SPACE INKEY( SOUND(", takes(0)),
  ...each("ABS( RND( ASC( PEEK( LEN( SIN( COS(", takes(1)),
  ...each("IN( ANA( BTN( POS(", takes(0, 1)),
  ...each("SCR( POINT(", { least: 0, most: 2, never: 1 }),
  ["TICK(", takes(0, 1, { 1: "tickArgument" })],
  ["VER(", takes(0, 1, { 1: "verArgument" })],
  ["USR(", takes(1, 2, { 1: "usrOneArgument" })],
  ["I2CR(", takes(3, 5, { 3: "shortI2c", 4: "shortI2c" })],
  ["I2CW(", takes(2, 5, { 2: "shortI2c", 3: "shortI2c", 4: "shortI2c" })],
]);

/** What may stand only as a whole item of PRINT. */
export const FORMATS: ReadonlyMap<string, Signature> = new Map([
  ["CHR$(", takes(1, Infinity)],
  ...each("STR$( DEC$( HEX$( BIN$(", takes(1, 2)),
]);

export const COMMANDS: ReadonlyMap<string, Signature> = new Map([
  ...each("NEXT RETURN END STOP CONT NEW RUN CLS CLT CLV CLK CLP CLO SLEEP HELP RESET", takes(0)),
  ...each("GOTO GOSUB SCROLL LED TEMPO SRND KBD", takes(1)),
  ...each("PLAY LOAD SAVE", takes(0, 1)),
  ...each("BEEP LIST LRUN", takes(0, 2)),
  ...each("OUT UART WS.LED", takes(1, 2)),
  ["POKE", takes(2, Infinity)],
  ["COPY", takes(3)],
  ["PWM", takes(2, 3)],
  ["DAC", takes(2)],
  ["DRAW", takes(2, 5)],
  ["LC", takes(1, 3, { 1: "locateByIndex", 3: "locateCursor" })],
  ["WAIT", takes(1, 2, { 2: "waitOptions" })],
  ["VIDEO", takes(1, 2, { 2: "videoClockDivider" })],
  ["BPS", takes(1, 2, { 2: "i2cSpeed" })],
  ["FILES", takes(0, 2, { 2: "filesRange" })],
  ["RENUM", takes(0, 2, { 2: "renumStep" })],
  ["SWITCH", takes(0, 2, { 2: "switchContrast" })],
  ["OK", takes(0, 1, { 1: "okModes" })],
  ["IOT.OUT", takes(1, 3, { 2: "iotOutBlock", 3: "iotOutBlock" })],
]);

/** These see that an argument is missing only at a colon or the end of the line, and take ELSE for one. */
export const BLIND_TO_ELSE: ReadonlySet<string> = new Set(["LIST", "FILES", "RENUM", "OK"]);

export function accepts(signature: Signature, count: number, firmware: Firmware): boolean {
  const trait = signature.needs?.[count];
  const inRange = count >= signature.least && count <= signature.most && count !== signature.never;
  return inRange && (trait === undefined || firmware.has(trait));
}
