import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { printable } from "../../diagnostics/render.ts";
import { type Connection, Inbox, realClock } from "../../serial/connection.ts";
import { monitor } from "../../serial/monitor.ts";
import { hasId } from "../../serial/session.ts";
import { ScreenTranslator } from "../../serial/terminal.ts";
import { runInRealTime } from "../../virtual-board/real-time.ts";
import type { VirtualBoard } from "../../virtual-board/virtual-board.ts";
import { printNotice, say } from "../console.ts";
import { type KeyListener, keyTranslator, listenForKeys } from "../run/terminal-keys.ts";
import { abortOnInterrupt, chooseDevice, type Device, withPort } from "./devices.ts";
import type { PortRequest } from "./options.ts";
import { openTrace } from "./trace.ts";

export interface MonitorRequest extends PortRequest {
  readonly echo: boolean;
}

/** A person cannot type in virtual time. */
function inRealTime(name: string, virtual: VirtualBoard): Device {
  const open: Device["open"] = async () => {
    const inbox = new Inbox();
    const live = runInRealTime(virtual, (bytes) => inbox.push(bytes));
    const stream: Connection["stream"] = { write: async (bytes) => live.write(bytes), read: (ms) => inbox.read(ms) };
    return { stream, clock: realClock, close: async () => live.stop() };
  };
  return { name, open };
}

/** A pipe is read as a paste, and a piece at a time, since it may hold far more than a board can take. */
function listenToPipe(listener: KeyListener): () => void {
  const translate = keyTranslator(listener);
  const names: Record<string, string> = { "\r": "return", "\n": "enter", "\x1b": "escape" };
  translate({ name: "paste-start" });
  process.stdin.setEncoding("utf8").on("data", (text: string) => {
    for (const sequence of text) translate({ name: names[sequence], sequence });
    process.stdin.pause();
  });
  return () => process.stdin.destroy();
}

/** Collects keys from standard input until `stop`. */
function readKeys(interrupt: AbortController): { takeKeys(): string | undefined; stop(): void } {
  const { stdin } = process;
  let keys = "";
  const stop = (stdin.isTTY ? listenForKeys : listenToPipe)({
    keys(bytes) {
      keys += bytes;
    },
    quit: () => interrupt.abort(),
  });
  const takeKeys = (): string | undefined => {
    const taken = keys;
    keys = "";
    stdin.resume();
    return taken === "" && stdin.readableEnded ? undefined : taken;
  };
  return { takeKeys, stop };
}

export async function monitorBoard(request: MonitorRequest): Promise<void> {
  const device = await chooseDevice(request, "monitor");
  const trace = openTrace(request.trace)(device.name);
  const interrupt = abortOnInterrupt();
  const ansi = Boolean(process.stdout.isTTY);
  const translators = { sent: new ScreenTranslator(ansi), received: new ScreenTranslator(ansi) };
  const echo = request.echo && process.stdin.isTTY;
  await withPort(device.virtual ? inRealTime(device.name, device.virtual) : device, async (port) => {
    const name = printable(device.name);
    printNotice(say(boardWords.connected(name)));
    const { takeKeys, stop } = readKeys(interrupt);
    try {
      await monitor(port, {
        signal: interrupt.signal,
        trace,
        takeKeys,
        onTraffic(kind, text) {
          if (kind === "received" || echo) process.stdout.write(translators[kind].translate(text));
        },
      });
    } catch (error) {
      if (!hasId(error, "interrupted")) throw error;
    } finally {
      stop();
    }
  });
}
