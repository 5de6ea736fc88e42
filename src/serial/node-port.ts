// The one file that touches the serialport package, and the only one in this folder that needs Node.
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SerialPort } from "serialport";
import { DEFAULT_BAUD_RATE } from "../firmware/memory.ts";
import { describePorts, openFailure, type PortInfo, portName, type SystemPort } from "./adapters.ts";
import { type Connection, Inbox, realClock } from "./connection.ts";

export interface Port extends Connection {
  close(): Promise<void>;
}

interface PortOptions {
  /** The default is the board's own. */
  readonly baudRate?: number;
  /** Another serialport binding than the system's, such as the mock. */
  readonly binding?: typeof SerialPort.binding;
}

/** A write to a dead adapter may never finish. */
const PORT_TIMEOUT_MS = 3000;

function completion(start: (done: (error?: Error | null) => void) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the port does not respond")), PORT_TIMEOUT_MS);
    start((error) => {
      clearTimeout(timer);
      if (error) reject(error);
      else resolve();
    });
  });
}

/** Opens a port at 8N1, with DTR and RTS released. */
export async function openPort(
  path: string,
  { baudRate = DEFAULT_BAUD_RATE, binding }: PortOptions = {},
): Promise<Port> {
  const { SerialPort } = await import("serialport");
  // With `hupcl`, Windows would raise DTR on opening too.
  const settings = { path: portName(path, process.platform), baudRate, hupcl: false, autoOpen: false };
  const port = new SerialPort({ ...settings, ...(binding && { binding }) });
  const inbox = new Inbox();
  port.on("data", (bytes: Uint8Array) => inbox.push(bytes));
  port.on("error", (error) => inbox.close(error));
  port.on("close", (error?: Error) => inbox.close(error ?? new Error("the port is closed")));
  await completion((done) => port.open(done)).catch((error: Error) => {
    throw openFailure(path, error.message);
  });
  // Linux and macOS raise both on opening, which holds a board that is wired for firmware updates in reset.
  // A port without these lines refuses, and then holds nothing.
  await completion((done) => port.set({ dtr: false, rts: false }, done)).catch(() => undefined);
  return {
    clock: realClock,
    stream: {
      read: (timeoutMs) => inbox.read(timeoutMs),
      write: (bytes) =>
        completion((done) => (port.isOpen ? port.write(bytes, done) : done(new Error("the port is closed")))),
    },
    // A port that has gone away cannot be closed, and need not be.
    close: () => completion((done) => port.close(done)).catch(() => undefined),
  };
}

/** Lists the serial ports without opening any. */
export async function listPorts(): Promise<PortInfo[]> {
  const { SerialPort } = await import("serialport");
  // On Linux the package runs udevadm, which small systems lack and containers leave without a database.
  const listed: SystemPort[] = await SerialPort.list().catch(() => []);
  const fromSysfs = process.platform === "linux" ? usbPortsInSysfs("/sys/class/tty") : [];
  const others = listed.filter(({ path }) => !fromSysfs.some((port) => port.path === path));
  return describePorts([...fromSysfs, ...others], process.platform);
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function usbPortsInSysfs(folder: string): SystemPort[] {
  const names = attempt(() => readdirSync(folder)) ?? [];
  return names
    .filter((name) => /^tty(USB|ACM)\d+$/.test(name))
    .map((name) => {
      const device = attempt(() => realpathSync(join(folder, name, "device"))) ?? join(folder, name, "device");
      // The USB device is one level above an ACM port and two above an adapter's.
      const attribute = (file: string): string | undefined =>
        [dirname(device), dirname(dirname(device))]
          .map((usb) => attempt(() => readFileSync(join(usb, file), "utf8").trim()))
          .find(Boolean);
      return {
        path: `/dev/${name}`,
        vendorId: attribute("idVendor"),
        productId: attribute("idProduct"),
        manufacturer: attribute("manufacturer"),
      };
    });
}
