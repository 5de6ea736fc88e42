import type { BoardText } from "../firmware/charset.ts";
import { OLDEST_FIRMWARE } from "../firmware/firmware.ts";
import type { Connection } from "./connection.ts";
import { Editor } from "./editor.ts";
import { Wire, type WireOptions } from "./wire.ts";

interface MonitorOptions extends WireOptions {
  /** The keys struck since it was last called. Undefined once no more will come. */
  readonly takeKeys: () => BoardText | undefined;
  readonly onTraffic: (kind: "sent" | "received", text: BoardText) => void;
}

const POLL_MS = 10;
/** After the last key, a silence this long ends the conversation. It outlasts LIST's pause. */
const LAST_WORDS_MS = 1000;

/** Passes keys to a board at a pace that suits any firmware, and sends nothing of its own. */
export async function monitor(
  connection: Connection,
  { takeKeys, onTraffic, ...options }: MonitorOptions,
): Promise<void> {
  const wire = new Wire(connection, {
    signal: options.signal,
    trace(event) {
      options.trace?.(event);
      if (event.kind !== "note") onTraffic(event.kind, event.text);
    },
  });
  const editor = new Editor(wire, OLDEST_FIRMWARE);
  for (let keys = takeKeys(); keys !== undefined; keys = takeKeys()) {
    const lines = keys.split("\n");
    const rest = lines.pop();
    for (const line of lines) await editor.storeLine(line);
    if (rest) await editor.type(rest);
    await wire.skipUntilQuiet(POLL_MS, POLL_MS);
  }
  await wire.skipUntilQuiet(LAST_WORDS_MS, Infinity);
}
