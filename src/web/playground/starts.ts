// What a draft can start from: nothing, an example, a listed program, files, or a board.
import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { pageMessages } from "../../diagnostics/catalogue/page.ts";
import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { Failure, programFailure } from "../../diagnostics/diagnostic.ts";
import { type Firmware, findFirmware } from "../../firmware/firmware.ts";
import { type Help, helpFileOf, readHelp, stemOf } from "../../listing/help.ts";
import { listingText } from "../../listing/write.ts";
import { pull } from "../../serial/pull.ts";
import { fetchBuild, fetchJson } from "../client.ts";
import { INDEX_PATH, type Index, PAGE_PREFIX, type Sources, type Summary, sourcesPath } from "../protocol.ts";
import { Remembered } from "../remembered.ts";
import { openWebSerial } from "../web-serial.ts";
import { language } from "../words.ts";
import { LARGEST_WORK, loneFile, targetOf, type Work, workFrom } from "../work.ts";
import type { Opened } from "./read-files.ts";
import { quick } from "./thread.ts";
import { words } from "./words.ts";

const MOST_FILE_BYTES = 1024 * 1024;
/** Shared with the list's switch. */
export const chosenBoard = new Remembered("board");

const usualTarget = (): Firmware => targetOf({ target: chosenBoard.value });

function serverSilent(): never {
  throw programFailure(pageMessages["server-silent"]());
}

function requireWork(work: Work): Work {
  const checked = workFrom(work);
  if (!checked) throw programFailure(playgroundMessages["work-too-large"](LARGEST_WORK));
  return checked;
}

export function fresh(ending: "ts" | "bas"): Work {
  return loneFile(
    words.unnamed,
    ending,
    ending === "ts" ? words.firstTypeScript : words.firstBasic,
    usualTarget().name,
  );
}

/** Shortest first, which is the order to read them in. */
export async function examples(): Promise<{ work: Work; help: Help }[]> {
  const files = await fetchJson<Record<string, string>>(`${PAGE_PREFIX}examples.json`).catch(serverSilent);
  const sources = Object.entries(files).filter(([name]) => name.endsWith(".ts"));
  return sources
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([name, text]) => {
      const help = readHelp(new TextEncoder().encode(files[helpFileOf(name)]), name)[language];
      return { work: loneFile(help.title ?? stemOf(name), "ts", text, usualTarget().name), help };
    });
}

export function titleOf({ title, files, name }: Summary): string {
  return title?.[language] ?? stemOf(files[0] ?? name).normalize("NFC");
}

/** Its TypeScript if that is on offer, and otherwise its BASIC. */
export async function listed(name: string): Promise<Work> {
  const { programs } = await fetchJson<Index>(INDEX_PATH).catch(serverSilent);
  const summary = programs.find((each) => each.name === name);
  if (!summary) throw programFailure(playgroundMessages["not-on-list"](name));
  const usual = usualTarget();
  const target = (summary.unfit.includes(usual.name) && findFirmware(summary.oldest ?? "")) || usual;
  const { files } = await fetchJson<Sources>(sourcesPath(name)).catch(serverSilent);
  const [first, ...rest] = files;
  if (first) {
    const work = loneFile(titleOf(summary), "ts", first.text, target.name);
    return requireWork(rest.length > 0 ? { ...work, files: [first, ...rest] } : work);
  }
  const { program, parts = [], diagnostics } = await fetchBuild(name, target).catch(serverSilent);
  if (!program) throw new Failure(diagnostics);
  if (parts.length > 1) throw programFailure(playgroundMessages["parts-not-editable"]());
  return loneFile(titleOf(summary), "bas", listingText(program), target.name);
}

export async function fromFiles(chosen: readonly File[]): Promise<Opened> {
  const large = chosen.find(({ size }) => size > MOST_FILE_BYTES);
  if (large) throw programFailure(commonMessages["file-too-large"](large.name));
  const read = async (file: File) => {
    const content = await file.arrayBuffer().catch((error: Error) => {
      throw programFailure(commonMessages["file-unreadable"](file.name, error.name));
    });
    return { name: file.name, bytes: new Uint8Array(content) };
  };
  const { works, diagnostics } = await quick.ask("read", [await Promise.all(chosen.map(read)), usualTarget().name]);
  return { works: works.map(requireWork), diagnostics };
}

/** Leaves the board's program as it is. */
export async function fromBoard(signal: AbortSignal): Promise<Work> {
  const port = await navigator.serial.requestPort().catch(() => {
    throw programFailure(pageMessages["no-port-chosen"]());
  });
  const connection = await openWebSerial(port).catch(() => {
    throw programFailure(pageMessages["port-not-opened"]());
  });
  const { program, firmware } = await pull(connection, { signal }).finally(() => connection.close());
  if (program.lines.length === 0) throw programFailure(serialMessages["board-empty"]());
  return loneFile(words.fromBoardName, "bas", listingText(program), firmware.name);
}
