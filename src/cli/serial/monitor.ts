import { printable } from "../../diagnostics/render.ts";
import { type Connection, Inbox, realClock } from "../../serial/connection.ts";
import { monitor } from "../../serial/monitor.ts";
import { hasId } from "../../serial/session.ts";
import { ScreenTranslator, translateKeys } from "../../serial/terminal.ts";
import { runInRealTime } from "../../virtual-board/real-time.ts";
import type { VirtualBoard } from "../../virtual-board/virtual-board.ts";
import { printNotice, say } from "../console.ts";
import { abortOnInterrupt, chooseDevice, type Device, withPort } from "./devices.ts";
import type { PortRequest } from "./options.ts";
import { openTrace } from "./trace.ts";

export interface MonitorRequest extends PortRequest {
  readonly echo: boolean;
}

const CTRL_C = "\x03";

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

/** Reads standard input, and gives the keys that have come since the last call. */
function readKeys(interrupt: AbortController): () => string | undefined {
  const { stdin } = process;
  let keys = "";
  if (stdin.isTTY) stdin.setRawMode(true);
  stdin.setEncoding("utf8").on("data", (typed: string) => {
    if (stdin.isTTY && typed.includes(CTRL_C)) interrupt.abort();
    keys += translateKeys(typed);
    // A pipe may hold far more than a board can take.
    if (!stdin.isTTY) stdin.pause();
  });
  return () => {
    const taken = keys;
    keys = "";
    stdin.resume();
    return taken === "" && stdin.readableEnded ? undefined : taken;
  };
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
    printNotice(
      say({
        en: `Connected to ${name}. Esc stops a program; Ctrl-C leaves.`,
        ja: `${name} に接続しました。Esc でプログラムを止め、Ctrl-C で終了します。`,
      }),
    );
    try {
      await monitor(port, {
        signal: interrupt.signal,
        trace,
        takeKeys: readKeys(interrupt),
        onTraffic(kind, text) {
          if (kind === "received" || echo) process.stdout.write(translators[kind].translate(text));
        },
      });
    } catch (error) {
      if (!hasId(error, "interrupted")) throw error;
    } finally {
      if (process.stdin.isTTY) process.stdin.setRawMode(false);
      process.stdin.destroy();
    }
  });
}
