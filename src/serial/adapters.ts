import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { callFailure, type Failure, programFailure } from "../diagnostics/diagnostic.ts";

/** USB vendors whose chips are plain serial adapters. Anything else may be a printer or a robot, and is left alone. */
const ADAPTER_VENDORS: ReadonlyMap<number, string> = new Map([
  [0x10c4, "CP210x"],
  [0x0403, "FTDI"],
  [0x1a86, "CH340"],
  [0x067b, "PL2303"],
]);

/** A port as the operating system lists it. */
export interface SystemPort {
  readonly path: string;
  readonly vendorId?: string | undefined;
  readonly productId?: string | undefined;
  readonly manufacturer?: string | undefined;
  readonly locationId?: string | undefined;
}

export interface PortInfo {
  readonly path: string;
  /** Whether it is an adapter of the kind that boards are wired to. */
  readonly likely: boolean;
  /** "vendor:product" in hexadecimal. */
  readonly usbId?: string;
  readonly description?: string;
}

/** The name to open, from the name that a user or the system gave. */
export function portName(path: string, platform: string): string {
  if (platform === "win32") return /^(?:\\\\\.\\)?(com\d+):?$/i.exec(path)?.[1]?.toUpperCase() ?? path;
  // On macOS the tty name may wait for a carrier that three wires never give.
  return platform === "darwin" ? path.replace(/^\/dev\/tty\./, "/dev/cu.") : path;
}

/** Likely adapters first. */
export function describePorts(ports: readonly SystemPort[], platform: string): PortInfo[] {
  // With the maker's driver beside its own, macOS lists one adapter under two names.
  const isAlias = ({ locationId }: SystemPort, index: number): boolean =>
    platform === "darwin" && !!locationId && ports.findIndex((port) => port.locationId === locationId) < index;
  return ports
    .filter((port, index) => !isAlias(port, index))
    .map(({ path, vendorId, productId, manufacturer }): PortInfo => {
      const chip = ADAPTER_VENDORS.get(Number.parseInt(vendorId ?? "", 16));
      return {
        path: portName(path, platform),
        likely: chip !== undefined,
        usbId: vendorId && `${vendorId}:${productId ?? ""}`.toLowerCase(),
        description: chip ?? manufacturer,
      };
    })
    .sort((a, b) => Number(b.likely) - Number(a.likely) || a.path.localeCompare(b.path, "en", { numeric: true }));
}

export function onlyLikelyPort(ports: readonly PortInfo[]): string {
  const paths = ports.filter(({ likely }) => likely).map(({ path }) => path);
  if (paths.length > 1) throw callFailure(serialMessages["several-adapters"](paths.join(", ")));
  if (paths[0] === undefined) throw programFailure(serialMessages["no-adapter"]());
  return paths[0];
}

/** The serialport package gives no error codes, so its words are all there is to go by. */
export function openFailure(path: string, cause: string): Failure {
  const words = cause.replaceAll(path, "");
  if (/no such (file|device)|not found|does not exist/i.test(words))
    return callFailure(serialMessages["port-missing"](path));
  // "Access denied" is how Windows says that a port is open elsewhere.
  if (/busy|lock|access denied/i.test(words)) return programFailure(serialMessages["port-busy"](path));
  if (/permission denied|not permitted/i.test(words)) return programFailure(serialMessages["port-denied"](path));
  return callFailure(serialMessages["port-unusable"](path, cause));
}
