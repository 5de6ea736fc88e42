import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import type { Message } from "../diagnostics/message.ts";
import { type BoardText, Control } from "../firmware/charset.ts";
import { OLDEST_FIRMWARE } from "../firmware/firmware.ts";
import { type Evidence, type Identity, identify, tellsPlatform } from "../firmware/identity.ts";
import { type ScreenSize, SMALL_SCREENS } from "../firmware/platforms.ts";
import { CLEAR_SCREEN, type Editor, isNumber } from "./editor.ts";
import { keys, screenCodeLength } from "./screen-codes.ts";

/**
 * No new attempt starts after this long, so that a silent port fails within ten seconds. A board that says OK is
 * worth more patience: measuring a small screen takes many exchanges, and noise in one spoils the attempt.
 */
const LIMIT_MS = { silent: 5000, talking: 14_000, answering: 45_000 };
const STRAY_BYTES = 2;
const STEP_PATIENCE_MS = 300;

/** The oldest firmware prints the screen codes as characters, and then deletes them with the half-typed line. */
const FRESH_LINE = CLEAR_SCREEN + keys(Control.DeleteLine);

const USUAL_RESETS = ["VIDEO1"];
/** One short command at a time: the smallest screen has twelve cells, and an error drops the keys behind it. */
const ALL_RESETS = [...USUAL_RESETS, "UART2", "OK1", "CLS:"];

export interface KnownBoard {
  readonly identity: Identity;
  /** Set where the screen stays small in VIDEO 1. */
  readonly smallScreen?: ScreenSize;
}

export interface Greeting extends KnownBoard {
  /** The answer to `?FREE()`. Heard twice, unless the board was the expected one. */
  readonly freeBytes: number;
}

/**
 * Brings a board in any state to its prompt, with the default video, UART and OK modes, and asks what it is.
 * A board that is expected is asked once instead of twice.
 */
export async function reachPrompt(editor: Editor, expected?: KnownBoard): Promise<Greeting> {
  const { wire } = editor;
  const start = wire.now();
  wire.heard = "";
  let greeting = await attempt(editor, USUAL_RESETS, expected);
  for (let attempts = 1; !greeting; attempts++) {
    const limit = /^OK$/m.test(wire.heard) ? "answering" : wire.heard.length > STRAY_BYTES ? "talking" : "silent";
    if (wire.now() - start > LIMIT_MS[limit]) throw programFailure(diagnose(wire.heard));
    wire.note("no prompt yet");
    if (wire.heard) editor.spaceKeys();
    if (attempts > 1 && wire.heard) editor.slowDown();
    // If undoing the modes has brought not a byte, what is left to try is a program that started late.
    greeting = await attempt(editor, attempts > 1 && !wire.heard ? USUAL_RESETS : ALL_RESETS);
  }
  editor.smallScreen = greeting.smallScreen;
  editor.screenIsDirty = !editor.firmware.has("screenCodes");
  return greeting;
}

/** Stops a running program. The break empties the key buffer, so nothing may follow until it is over. */
async function interrupt(editor: Editor): Promise<void> {
  await editor.wire.send(keys(Control.Escape));
  await editor.wire.skipUntilQuiet(60, 400);
  editor.markIdle();
  editor.dropLoader();
  editor.screenIsDirty = false;
}

/** After a failure: stops our own command and undoes the echo and any half-typed line, without needing replies. */
export async function leaveTidy(editor: Editor): Promise<void> {
  await interrupt(editor);
  await query(editor, FRESH_LINE + (editor.firmware.hasWord("UART") ? "UART2" : "CLS"), 0);
}

async function attempt(editor: Editor, resets: string[], expected?: KnownBoard): Promise<Greeting | undefined> {
  editor.firmware = OLDEST_FIRMWARE;
  editor.smallScreen = undefined;
  await interrupt(editor);
  for (const command of resets) await query(editor, FRESH_LINE + command, 0);

  const first = expected ? [expected.identity.versionNumber] : await query(editor, "?VER():?FREE()", 2);
  if (first?.[0] === undefined) return undefined;
  const { firmware } = expected?.identity ?? identify(first[0]);
  editor.firmware = firmware;
  // From a clear screen, the command's own character at the start of the second row shows where it wrapped.
  const asksWidth = firmware.has("smallScreens");
  const asksPlatform = tellsPlatform(first[0]) && !expected;
  const questions = [...(asksWidth ? ["?SCR(0,1)"] : []), "?VER()", "?FREE()", ...(asksPlatform ? ["?VER(1)"] : [])];
  const command = [...(firmware.hasWord("UART") ? ["UART2"] : []), ...questions].join(":");
  const second = await query(editor, (asksWidth ? CLEAR_SCREEN : "") + command, questions.length);
  const wrappedAt = asksWidth ? second?.shift() : undefined;
  if (second?.[1] === undefined || first.some((value, index) => value !== second[index])) return undefined;

  const [, freeBytes, platformNumber] = second;
  const identity = expected?.identity ?? (await settleIdentity(editor, first[0], { freeBytes, platformNumber }));
  if (!identity) return undefined;
  const greeting = { identity, freeBytes };
  const usual = firmware.platform.screen;
  if (!asksWidth || wrappedAt === (command.charCodeAt(usual.columns) || 0)) return greeting;
  if (expected?.smallScreen) return { ...greeting, smallScreen: expected.smallScreen };
  const screen = await largestFitting(editor, [usual, ...SMALL_SCREENS]);
  return screen && { ...greeting, smallScreen: screen === usual ? undefined : screen };
}

/** Asks what more is needed to tell the boards apart. Undefined after noise. */
async function settleIdentity(editor: Editor, versionNumber: number, said: Evidence): Promise<Identity | undefined> {
  const identity = identify(versionNumber, said);
  if (said.platformNumber !== undefined) {
    // The platform was heard only once, which is enough for the one that most boards of this version are.
    if (identity.recognised && identity.firmware === identify(versionNumber).firmware) return identity;
    return (await query(editor, `${CLEAR_SCREEN}?VER(1)`, 1))?.[0] === said.platformNumber ? identity : undefined;
  }
  const larger = identify(versionNumber, { ...said, hasMoreCells: true });
  if (identity.recognised || !larger.recognised) return identity;
  // Only the larger board has this cell. A damaged question may pass or fail wrongly, so two of three decide.
  let answered = 0;
  for (let asked = 0; answered < 2 && asked - answered < 2; asked++) {
    if (await query(editor, `${CLEAR_SCREEN}?[${larger.firmware.limits.arrayCells - 1}]`, 1)) answered++;
  }
  return answered === 2 ? larger : identify(versionNumber, { ...said, hasMoreCells: false });
}

/** Prints a 1 near each size's far corner and looks for it there, which needs no POS(). Undefined after noise. */
async function largestFitting(editor: Editor, sizes: readonly ScreenSize[]): Promise<ScreenSize | undefined> {
  // Each size is tried twice, since a damaged command finds nothing either.
  for (const size of sizes.flatMap((each) => [each, each])) {
    const cell = `${size.columns - 2},${size.rows - 1}`;
    const [found] = (await query(editor, `${CLEAR_SCREEN}LC${cell}:?1;:LC0,2:?:?SCR(${cell})`, 1)) ?? [];
    if (found !== 0) return found === "1".charCodeAt(0) ? size : undefined;
  }
  throw programFailure(serialMessages["screen-too-small"]());
}

/** The numbers before an OK. What comes earlier may be an echo, a banner or the last words of a program. */
async function query(editor: Editor, command: BoardText, count: number): Promise<number[] | undefined> {
  await editor.start(command);
  const deadline = editor.deadline(STEP_PATIENCE_MS);
  const lines: BoardText[] = [];
  for (let line = await editor.wire.line(deadline); line !== undefined; line = await editor.wire.line(deadline)) {
    const answers = lines.slice(Math.max(0, lines.length - count));
    if (line === "OK" && answers.length === count && answers.every(isNumber)) {
      editor.markIdle();
      return answers.map(Number);
    }
    lines.push(line);
  }
  return undefined;
}

/** Bytes read at the wrong speed are spread over all values; a talking board sends mostly ASCII. */
function diagnose(heard: BoardText): Message {
  // Plugging a wire in may make a stray byte or two.
  if (heard.length <= STRAY_BYTES) return serialMessages["board-silent"]();
  const legible = [...heard].filter((byte) => /[ -~\r\n]/.test(byte) || screenCodeLength(byte) > 0);
  return serialMessages[legible.length > 0.7 * heard.length ? "no-prompt" : "line-noise"]();
}
