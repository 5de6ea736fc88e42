import { pageMessages } from "../diagnostics/catalogue/page.ts";
import { serialMessages } from "../diagnostics/catalogue/serial.ts";
import { Failure, programFailure } from "../diagnostics/diagnostic.ts";
import type { Firmware } from "../firmware/firmware.ts";
import type { Flashable } from "../serial/flash.ts";
import { type Build, buildPath, INDEX_PATH, type Index } from "./protocol.ts";

/** A frozen server accepts a request and never answers. The list is never kept waiting for a build. */
const INDEX_PATIENCE_MS = 3000;
const BUILD_PATIENCE_MS = 70_000;
/** A browser opens six connections to a server. Slow builds must leave some for the list and for Flash. */
const LANES = 4;

let underWay = 0;
const waiting: (() => void)[] = [];

/** Where one of the server's paths is. A static site may lie under any path, with its scripts one folder down. */
export function siteUrl(path: string): URL {
  return new URL(`..${path}`, import.meta.url);
}

export async function fetchJson<Value>(path: string, signal = AbortSignal.timeout(BUILD_PATIENCE_MS)): Promise<Value> {
  const response = await fetch(siteUrl(path), { signal, cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

export function fetchIndex(): Promise<Index> {
  return fetchJson(INDEX_PATH, AbortSignal.timeout(INDEX_PATIENCE_MS));
}

export async function fetchBuild(name: string, target: Firmware): Promise<Build> {
  while (underWay >= LANES) await new Promise<void>((resolve) => waiting.push(resolve));
  underWay++;
  try {
    return await fetchJson(buildPath(name, target.name), AbortSignal.timeout(BUILD_PATIENCE_MS));
  } finally {
    underWay--;
    waiting.shift()?.();
  }
}

/** For Flash: the program, or a Failure that says why there is none. */
export async function fetchProgram(name: string, target: Firmware, stop: AbortSignal): Promise<Flashable> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(BUILD_PATIENCE_MS)]);
  const { program, parts, diagnostics } = await fetchJson<Build>(buildPath(name, target.name), signal).catch(() => {
    throw programFailure(stop.aborted ? serialMessages.interrupted() : pageMessages["server-silent"]());
  });
  if (!program) throw new Failure(diagnostics);
  return { program, parts };
}
