import { boardWords } from "../../diagnostics/catalogue/board-reports.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { onlyLikelyPort } from "../../serial/adapters.ts";
import { listPorts, openPort, type Port } from "../../serial/node-port.ts";
import { trialBoard, type VirtualBoard } from "../../virtual-board/virtual-board.ts";
import { say } from "../console.ts";
import type { PortRequest } from "./options.ts";

/** A serial port or a virtual board, not yet opened. */
export interface Device {
  readonly name: string;
  readonly virtual?: VirtualBoard;
  open(): Promise<Port>;
}

function virtualDevice(firmware: Firmware, baudRate: number | undefined): Device {
  const virtual = trialBoard({ firmware, baudRate });
  return {
    name: say(boardWords.virtual(firmware.name)),
    virtual,
    open: async () => ({ stream: virtual.stream, clock: virtual.clock, close: async () => undefined }),
  };
}

/** The devices that were named. With none named, the only likely adapter. */
export async function chooseDevices({ port, virtual, baud }: PortRequest): Promise<[Device, ...Device[]]> {
  if (port && virtual) throw callFailure(serialMessages["flags-conflict"]("--port", "--virtual"));
  const paths = virtual ? [] : (port ?? [process.env.ICHIGO_PORT || onlyLikelyPort(await listPorts())]);
  return [
    ...(virtual ?? []).map((firmware) => virtualDevice(firmware, baud)),
    ...[...new Set(paths)].map((path) => ({ name: path, open: () => openPort(path, { baudRate: baud }) })),
  ] as [Device, ...Device[]];
}

/** For what cannot be done to several boards at once. */
export async function chooseDevice(request: PortRequest, what: string): Promise<Device> {
  const [device, ...others] = await chooseDevices(request);
  if (others.length > 0) throw callFailure(serialMessages["one-board-only"](what));
  return device;
}

export async function withPort<T>(device: Device, work: (port: Port) => Promise<T>): Promise<T> {
  const port = await device.open();
  try {
    return await work(port);
  } finally {
    await port.close();
  }
}

/** The first Ctrl-C lets the work stop in good order. A second one ends the process. */
export function abortOnInterrupt(): AbortController {
  const controller = new AbortController();
  process.once("SIGINT", () => controller.abort());
  return controller;
}
