import { type Connection, Inbox, realClock } from "../serial/connection.ts";
import { failWith } from "./findings.ts";

const SETTINGS = { baudRate: 115_200, bufferSize: 4096 } as const;

export function choosePort(): Promise<SerialPort> {
  return navigator.serial.requestPort().catch(() => failWith("no-port-chosen"));
}

/** Opens a Web Serial port as the byte stream that the uploader talks to, for as long as the work takes. */
export async function withPort<Result>(
  port: SerialPort,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  await port.open(SETTINGS).catch(() => failWith("port-not-opened"));
  // Opening raises both, which holds a board that is wired for firmware updates in reset. RTS goes first, or that
  // board would start its boot loader. A port without these lines refuses.
  for (const signals of [{ requestToSend: false }, { dataTerminalReady: false }]) {
    await port.setSignals(signals).catch(() => {});
  }
  const writer = (port.writable as WritableStream<Uint8Array>).getWriter();
  const inbox = new Inbox();
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let closing = false;

  // Noise on the line, as when a board is switched on, ends the stream and gives a new one. Unplugging gives none.
  const pump = async (): Promise<void> => {
    while (port.readable && !closing) {
      reader = port.readable.getReader();
      try {
        for (let read = await reader.read(); !read.done; read = await reader.read()) inbox.push(read.value);
        break;
      } catch {
        // The uploader's checks make up for the lost bytes.
      } finally {
        reader.releaseLock();
      }
    }
    inbox.close(new Error("the port is closed"));
  };
  const pumping = pump();

  try {
    return await work({
      clock: realClock,
      stream: { write: (bytes) => writer.write(bytes), read: (timeoutMs) => inbox.read(timeoutMs) },
    });
  } finally {
    // A port that has been unplugged fails each step, and is closed already.
    closing = true;
    await Promise.allSettled([reader?.cancel(), writer.close(), pumping]);
    writer.releaseLock();
    await port.close().catch(() => {});
  }
}
