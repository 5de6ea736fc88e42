import { readdirSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { findFirmware, TARGETS } from "../firmware/firmware.ts";
import { packagePath } from "../host/files.ts";
import { isTypeScript } from "../source/source.ts";
import {
  type Build,
  INDEX_PATH,
  type Index,
  PAGE_PREFIX,
  type Receipt,
  type Sources,
  sourcesPath,
} from "../web/protocol.ts";
import { clashOf } from "./library.ts";
import { Refusal, type Reply, textReply } from "./reply.ts";
import type { Site } from "./site.ts";

const ASSET_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".txt": "text/plain",
};

/** The browser itself then refuses anything from elsewhere, and any script that is not ours. index.html repeats it. */
const POLICY = {
  "Content-Security-Policy":
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
};
/** For a name with a hyphen, which carries a hash or a version. */
const LASTING = { ...POLICY, "Cache-Control": "max-age=31536000, immutable" };

const assets = new Map<string, Reply>();

export function assetNames(): string[] {
  return readdirSync(packagePath("dist", "web")).sort();
}

export function assetReply(name: string): Reply {
  const type = ASSET_TYPES[extname(name)];
  if (!type || !(assets.has(name) || assetNames().includes(name)))
    throw new Refusal(404, addOnMessages["unknown-name"]());
  const headers = name.includes("-") ? LASTING : POLICY;
  const reply = assets.get(name) ?? textReply(readFileSync(packagePath("dist", "web", name), "utf8"), type, headers);
  assets.set(name, reply);
  return reply;
}

export function jsonReply(value: Index | Build | Sources | Receipt): Reply {
  return textReply(JSON.stringify(value), "application/json");
}

export async function describe({ library, games, inbox, port, hosts }: Site): Promise<Index> {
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
  if (path === sourcesPath(name)) {
    const [served, rival] = site.showsSources ? await site.library.find(name) : [];
    return jsonReply({ files: served && !rival ? await served.sources() : [] });
  }
  const target = findFirmware(first);
  if (!target) return assetReply(first);
  const rivals = await site.library.find(name);
  const build = rivals.length > 1 ? { diagnostics: [clashOf(name, rivals)] } : await rivals[0]?.build(target);
  if (!build) throw new Refusal(404, addOnMessages["unknown-name"]());
  const diagnostics = [...build.diagnostics.map(withoutSurroundings), ...(rivals[0]?.helpWarnings ?? [])];
  return jsonReply({ ...build, diagnostics, help: rivals[0]?.help });
}
