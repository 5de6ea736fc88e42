import { readFileSync } from "node:fs";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { findFirmware, TARGETS } from "../firmware/firmware.ts";
import { packagePath } from "../host/files.ts";
import { type Build, INDEX_PATH, type Index, PAGE_PREFIX } from "../web/protocol.ts";
import { isTypeScript } from "./folder.ts";
import { clashOf } from "./library.ts";
import { Refusal, type Reply, textReply } from "./reply.ts";
import type { Site } from "./site.ts";

const ASSET_TYPES: ReadonlyMap<string, string> = new Map([
  ["index.html", "text/html"],
  ["page.js", "text/javascript"],
  ["page.css", "text/css"],
  ["icon.svg", "image/svg+xml"],
]);

/** The browser itself then refuses anything from elsewhere, and any script that is not ours. */
const POLICY = { "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'" };

const assets = new Map<string, Reply>();

export function assetReply(name: string): Reply {
  const type = ASSET_TYPES.get(name);
  if (!type) throw new Refusal(404, addOnMessages["unknown-name"]());
  const reply = assets.get(name) ?? textReply(readFileSync(packagePath("dist", "web", name), "utf8"), type, POLICY);
  assets.set(name, reply);
  return reply;
}

function jsonReply(value: Index | Build): Reply {
  return textReply(JSON.stringify(value), "application/json");
}

async function describe({ library, games, inbox, port, hosts }: Site): Promise<Index> {
  const programs = (await library.summaries()).map((program) => {
    const game = games.find(({ name }) => name === program.name);
    const offered = Object.values(game?.downloads ?? {});
    return { ...program, preferred: TARGETS.find(({ series }) => offered.includes(series))?.name };
  });
  return { hosts: hosts(), port, hasInbox: inbox !== undefined, programs };
}

/** What stands around a listing is not the program, and may be private: `?"MJ APC` takes a Wi-Fi password. */
function withoutSurroundings(diagnostic: Diagnostic): Diagnostic {
  const { place, basicLine } = diagnostic;
  if (!place || basicLine !== undefined || isTypeScript(place.file)) return diagnostic;
  return { ...diagnostic, place: { ...place, lineText: "" } };
}

/** Answers a path under PAGE_PREFIX. */
export async function pageReply(path: string, site: Site): Promise<Reply> {
  if (path === INDEX_PATH) return jsonReply(await describe(site));
  const [first = "", name = ""] = path.slice(PAGE_PREFIX.length).split("/");
  const target = findFirmware(first);
  if (!target) return assetReply(first);
  const rivals = await site.library.find(name);
  const build = rivals.length > 1 ? { diagnostics: [clashOf(name, rivals)] } : await rivals[0]?.build(target);
  if (!build) throw new Refusal(404, addOnMessages["unknown-name"]());
  const diagnostics = [...build.diagnostics.map(withoutSurroundings), ...(rivals[0]?.helpWarnings ?? [])];
  return jsonReply({ ...build, diagnostics, help: rivals[0]?.help });
}
