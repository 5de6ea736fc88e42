import { type Firmware, firstRelease } from "../firmware/firmware.ts";
import { type MemoryMap, USUAL_PLATFORM } from "../firmware/platforms.ts";
import { EXTENSIONS, hex } from "../listing/listing.ts";

export const ADD_ONS = ["MixJuice", "MicJack"] as const;
export type AddOn = (typeof ADD_ONS)[number];

export const OLDEST_FOR_ADD_ONS = firstRelease((firmware) => firmware.has("mixJuice")) as Firmware;

export function usualPort(isHttps = false): number {
  return isHttps ? 443 : 80;
}

export interface Endpoint {
  readonly host: string;
  readonly port: number;
  /** The path of a static site, which has its files under their full names only. */
  readonly folder?: string;
  readonly isHttps?: boolean;
}

export function isLoopback(host: string): boolean {
  return /^(127\.[\d.]+|\[::1\]|(.*\.)?localhost)$/.test(host);
}

/** MixJuice takes the port in the address. MicJack fails on that, and is told the port beforehand. */
function addressed(addOn: AddOn, { host, port, isHttps }: Endpoint, command: (site: string) => string): string[] {
  if (port === usualPort(isHttps)) return [command(host)];
  return addOn === "MixJuice" ? [command(`${host}:${port}`)] : [`?"MJ PORT ${port}`, command(host)];
}

/** What to type on the board to fetch a path, given without its first slash or its ending. */
export function fetchLines(addOn: AddOn, endpoint: Endpoint, path: string, ending?: string): string[] {
  const { folder, isHttps } = endpoint;
  const file = folder === undefined ? `/${path}${ending ?? ""}` : folder + path + (ending ?? EXTENSIONS.bin);
  return addressed(addOn, endpoint, (site) => `?"MJ ${isHttps ? "GETS" : "GET"} ${site}${file}`);
}

/** Each prints the program in a way that the server can check. */
const PRINT_PROGRAM: Readonly<Record<AddOn, (memory: MemoryMap) => string>> = {
  // The size goes first, since a full buffer loses the end.
  MixJuice: () => "?FREE():LIST1,32767",
  // It loses text at LIST's pace, so it gets a byte a frame. Off the screen, which must not scroll under a command.
  MicJack: ({ program, programEnd }) =>
    `LC0,-1:FORI=${hex(program)}TO${hex(programEnd - 1)}:?HEX$(PEEK(I),2);:WAIT1:NEXT:CLS`,
};

/** What to type on the board to hand its program in. */
export function postLines(addOn: AddOn, endpoint: Endpoint, path: string, { memory } = USUAL_PLATFORM): string[] {
  const start = addressed(addOn, endpoint, (site) => `?"MJ POST START ${site}/${path}`);
  return [...start, PRINT_PROGRAM[addOn](memory), '?"MJ POST END'];
}
