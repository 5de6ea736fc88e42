// What a draft can start from: nothing, an example, a listed program, files, or a board.

import { commonMessages } from "../../diagnostics/catalogue/common.ts";
import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import { serialMessages } from "../../diagnostics/catalogue/serial.ts";
import { Failure, programFailure } from "../../diagnostics/diagnostic.ts";
import { type Firmware, findFirmware } from "../../firmware/firmware.ts";
import { type Help, helpFileOf, readHelp, stemOf } from "../../listing/help.ts";
import { listingText, writeParts } from "../../listing/write.ts";
import { pull } from "../../serial/pull.ts";
import { fetchBuild, fetchJson } from "../client.ts";
import { failWith } from "../findings.ts";
import { INDEX_PATH, type Index, PAGE_PREFIX, type Sources, sourcesPath, titleOf } from "../protocol.ts";
import { Remembered } from "../remembered.ts";
import { choosePort, withPort } from "../web-serial.ts";
import { language } from "../words.ts";
import { isBasic, LARGEST_WORK, loneFile, targetOf, type Work, workFrom } from "../work.ts";
import type { Opened } from "./read-files.ts";
import { quick } from "./thread.ts";
import { words } from "./words.ts";

const MOST_FILE_BYTES = 1024 * 1024;
/** Shared with the list's switch. */
export const chosenBoard = new Remembered("board");

const usualTarget = (): Firmware => targetOf({ target: chosenBoard.value });

const serverSilent = (): never => failWith("server-silent");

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

/** Its source if that is on offer, and otherwise its BASIC. */
export async function listed(name: string): Promise<Work> {
  const { programs } = await fetchJson<Index>(INDEX_PATH).catch(serverSilent);
  const summary = programs.find((each) => each.name === name);
  if (!summary) throw programFailure(playgroundMessages["not-on-list"](name));
  const usual = usualTarget();
  const target = (summary.unfit.includes(usual.name) && findFirmware(summary.oldest ?? "")) || usual;
  const { files } = await fetchJson<Sources>(sourcesPath(name)).catch(serverSilent);
  const lone = (ending: "ts" | "bas", text: string): Work =>
    loneFile(titleOf(summary, language), ending, text, target.name);
  const [first, ...rest] = files;
  if (first) {
    const work = lone(isBasic({ files: [first] }) ? "bas" : "ts", first.text);
    return requireWork(rest.length > 0 ? { ...work, files: [first, ...rest] } : work);
  }
  const { program, parts, diagnostics } = await fetchBuild(name, target).catch(serverSilent);
  if (!program) throw new Failure(diagnostics);
  return lone("bas", parts ? new TextDecoder().decode(writeParts(parts, "bas", target)) : listingText(program));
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
  const { program, firmware } = await withPort(await choosePort(), (connection) => pull(connection, { signal }));
  if (program.lines.length === 0) throw programFailure(serialMessages["board-empty"]());
  return loneFile(words.fromBoardName, "bas", listingText(program), firmware.name);
}
