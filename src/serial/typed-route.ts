import type { DataRun } from "../basic/program.ts";
import type { BoardText } from "../firmware/charset.ts";
import { keyCount, typedData } from "./changes.ts";
import { type Editor, expectReply } from "./editor.ts";
import type { Session } from "./session.ts";
import { Garbled } from "./wire.ts";

/** What to put through the editor, in this order. */
export interface Delivery {
  /** Whether NEW comes first. */
  readonly afresh: boolean;
  /** Numbered lines, which get no reply. On a small screen, commands that join lines stand among them. */
  readonly lines: readonly BoardText[];
  /** Commands that print only OK. */
  readonly commands: readonly BoardText[];
  readonly data: readonly DataRun[];
  /** A last command, whose reply is wanted. */
  readonly question: BoardText;
  /** Called as each piece is on its way, with its size and that of them all. */
  onSent(size: number, total: number): void;
}

/** Below this many keys, switching the echo on or timing the frames takes longer than it saves. */
const SHORT_DELIVERY = 160;
const ECHO_PATIENCE_MS = 1000;

function isNumbered(text: BoardText): boolean {
  return /^\d/.test(text);
}

/** Types everything key by key, as a person would. It works on any board. */
export async function deliverByTyping(session: Session, delivery: Delivery): Promise<BoardText[]> {
  const { editor } = session;
  const commands = [...delivery.commands, ...typedData(delivery.data, editor)];
  const total = keyCount([...delivery.lines, ...commands]);
  const long = keyCount(delivery.lines) > SHORT_DELIVERY;
  const echo =
    delivery.lines.every(isNumbered) &&
    editor.firmware.has("uartEcho") &&
    (long || !editor.firmware.has("editorPaced"));
  const setUp = [...(echo ? ["UART5"] : []), ...(delivery.afresh ? ["NEW"] : [])];
  if (setUp.length > 0) await editor.run(setUp.join(":"));
  if (long && !echo) await editor.measurePace();
  await editor.clearIfDirty();
  let pending = "";
  for (const line of delivery.lines) {
    // With the echo, a line's LF is held back until all of it has come back unharmed.
    if (echo) await typeEchoed(editor, pending + line);
    else await (isNumbered(line) ? editor.storeLine(line) : editor.run(line));
    pending = "\n";
    delivery.onSent(keyCount([line]), total);
  }
  if (echo) {
    await typeEchoed(editor, `${pending}UART2\n`);
    expectReply(await editor.reply(), []);
  }
  for (const command of commands) {
    await editor.run(command);
    delivery.onSent(keyCount([command]), total);
  }
  return editor.ask(delivery.question);
}

/** The echo sets the pace, and shows at once if a byte was damaged. */
async function typeEchoed(editor: Editor, text: BoardText): Promise<void> {
  const { wire, firmware } = editor;
  // Enough to keep the editor busy for a slow adapter's round trip.
  const ahead = firmware.has("editorPaced") ? 8 : firmware.limits.receiveBuffer;
  let sent = 0;
  if (!firmware.has("editorPaced") && editor.keyGapMs > 0) {
    for (; sent < text.length; sent++) {
      await wire.send(text.charAt(sent));
      await wire.waitUntil(wire.now() + editor.keyGapMs);
    }
  }
  for (let echoed = 0; echoed < text.length; echoed++) {
    if (sent < text.length && sent - echoed <= ahead - (ahead >> 2)) {
      await wire.send(text.slice(sent, echoed + ahead));
      sent = echoed + ahead;
    }
    if ((await wire.take(1, wire.now() + ECHO_PATIENCE_MS)) !== text[echoed]) throw new Garbled("wrong echo");
  }
}
