/** Puts a probe to a board, real or virtual, and judges two answers. */
import type { BoardText } from "../firmware/charset.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { ScreenSize } from "../firmware/platforms.ts";
import { BULK_PACES, type BulkPace, deliverInBulk } from "../serial/bulk-route.ts";
import type { Editor } from "../serial/editor.ts";
import { type Session, withSession } from "../serial/session.ts";
import { longestTyped } from "../serial/small-screen.ts";
import { Garbled } from "../serial/wire.ts";
import { VirtualBoard } from "../virtual-board/virtual-board.ts";
import type { Probe, Step } from "./probes.ts";

/** The lines that a board printed, without OK. */
export type Answer = readonly BoardText[];

const ERROR = "(error)";
const SILENCE = "(no reply)";
const PATIENCE_MS = { usual: 3000, timed: 15_000 };
/** An error goes on to show its line, and then empties the key buffer. */
const SETTLING_MS = 150;
/** Longer than a burst's WAIT, and than the editor takes over a burst. */
const BURST_QUIET_MS = 2500;
/** Published timings are good to about 30%, a PAL board's frames are longer, and an adapter's delay adds a few. */
const NEAR = { ratio: 1.5, frames: 10 };

/** No probe prints a small letter. */
const isError = (line: BoardText): boolean => /[a-z]/.test(line);

async function replyTo(editor: Editor, command: BoardText, patienceMs: number): Promise<BoardText[]> {
  await editor.start(command);
  const deadline = editor.deadline(patienceMs);
  const lines: BoardText[] = [];
  for (let line = ""; !isError(line); lines.push(line)) {
    line = (await editor.wire.line(deadline)) ?? SILENCE;
    editor.markIdle();
    if (line === "OK") return lines;
  }
  await editor.wire.skipUntilQuiet(SETTLING_MS, patienceMs);
  return lines;
}

async function sendBurst(editor: Editor, burst: BoardText, during: BoardText | undefined): Promise<BoardText[]> {
  const { wire } = editor;
  if (during === undefined) await editor.clearIfDirty();
  else {
    await editor.start(during);
    await editor.nextLine();
  }
  await editor.waitUntilIdle();
  await wire.send(burst);
  const deadline = wire.now() + BURST_QUIET_MS;
  const lines: BoardText[] = [];
  for (let line = await wire.line(deadline); line !== undefined; line = await wire.line(deadline)) lines.push(line);
  return lines.filter((line) => line !== "OK");
}

function sendInBulk(session: Session, lines: readonly BoardText[]): Promise<BoardText[]> {
  const delivery = { afresh: false, lines, commands: [], data: [], question: "LIST", onSent() {} };
  return deliverInBulk(session, delivery, BULK_PACES[0] as BulkPace).catch((error: unknown) => {
    if (error instanceof Garbled) return [SILENCE];
    throw error;
  });
}

/** Undefined when the board does not meet what the step requires. */
async function take(session: Session, step: Step, patienceMs: number): Promise<BoardText[] | undefined> {
  const { editor } = session;
  if (typeof step !== "string") {
    if ("bulk" in step) return sendInBulk(session, step.bulk);
    if ("burst" in step) return sendBurst(editor, step.burst, step.during);
    const reply = await replyTo(editor, "unheard" in step ? step.unheard : step.requires, patienceMs);
    return "unheard" in step || reply.join() === "1" ? [] : undefined;
  }
  if (!/^\d/.test(step)) return replyTo(editor, step, patienceMs);
  await editor.clearIfDirty();
  await editor.storeLine(step);
  await editor.waitUntilIdle();
  // A line that is refused gets a complaint.
  await editor.wire.skipUntilQuiet(SETTLING_MS, patienceMs);
  return [];
}

/** Erases the program. Undefined when the probe does not apply to this board. */
export function examine(session: Session, { steps, isTimed, readsErrors }: Probe): Promise<Answer | undefined> {
  const { editor } = session;
  return session.persist(async () => {
    await editor.run("NEW");
    const answer: BoardText[] = [];
    for (const step of steps) {
      const lines = await take(session, step, PATIENCE_MS[isTimed ? "timed" : "usual"]);
      editor.screenIsDirty = true;
      if (!lines) return undefined;
      answer.push(...lines.map((line) => (isError(line) && line !== SILENCE && !readsErrors ? ERROR : line)));
      if (lines.includes(SILENCE)) break;
    }
    return answer;
  });
}

/** A small screen takes neither a long line nor the bulk route. */
export function fitsOn(screen: ScreenSize, { steps }: Probe): boolean {
  const texts = steps.flatMap((step) => (typeof step === "string" ? step : Object.values(step)));
  return texts.every((text) => typeof text === "string" && text.length <= longestTyped(screen));
}

/** What the emulator answers, over a modelled serial line. */
export function examineEmulator(
  probe: Probe,
  firmware: Firmware,
  screenSize?: ScreenSize,
): Promise<Answer | undefined> {
  return withSession(practiceBoard(new VirtualBoard({ firmware, screenSize })), {}, undefined, (session) =>
    examine(session, probe),
  );
}

/** Gives a virtual board a saved program, which the probe of LRUN needs. */
export function practiceBoard(virtual: VirtualBoard): VirtualBoard {
  virtual.board.type("1 END\nSAVE0\nNEW\n").run();
  return virtual;
}

export function agree({ isTimed, linesThatCount }: Probe, board: Answer, emulator: Answer): boolean {
  const [found, expected] = [board, emulator].map((answer) => answer.slice(0, linesThatCount).join("\n"));
  if (!isTimed || board.length !== 1) return found === expected;
  const [fewer, more] = [Math.min(Number(found), Number(expected)), Math.max(Number(found), Number(expected))];
  return more <= Math.max(fewer * NEAR.ratio, fewer + NEAR.frames);
}
