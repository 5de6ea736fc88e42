// All that the server's routes would answer for a folder, as files for a host that runs nothing of ours.
import { createHash } from "node:crypto";
import { TARGETS } from "../firmware/firmware.ts";
import { EXTENSIONS } from "../listing/listing.ts";
import type { Offline } from "../web/offline.ts";
import {
  buildPath,
  INDEX_PATH,
  INSTALL_ENDING,
  type Index,
  OFFLINE_SCRIPT,
  PAGE_PREFIX,
  type Summary,
  sourcesPath,
} from "../web/protocol.ts";
import { assetNames, assetReply, describe, pageReply } from "./page-routes.ts";
import { programReply } from "./program-routes.ts";
import { Refusal } from "./reply.ts";
import type { Site } from "./site.ts";

/** By path within the site. The content has a byte a character. */
export type Files = Map<string, string>;

const HOME = "index.html";

function pathsOf(name: string, { games }: Site): string[] {
  const downloads = Object.keys(games.find((game) => game.name === name)?.downloads ?? {});
  return [
    ...TARGETS.flatMap((target) => [
      buildPath(name, target.name),
      ...[...Object.values(EXTENSIONS), INSTALL_ENDING].map((extension) => `/${target.name}/${name}${extension}`),
    ]),
    sourcesPath(name),
    ...[name + EXTENSIONS.bin, name + INSTALL_ENDING, ...downloads].map((file) => `/${file}`),
  ];
}

/** Undefined where the server would refuse. */
async function bodyAt(path: string, site: Site): Promise<string | undefined> {
  const client = { isAddOn: path.endsWith(EXTENSIONS.bin), language: "en" } as const;
  const names = path.split("/").slice(1);
  try {
    return (await (path.startsWith(PAGE_PREFIX) ? pageReply(path, site) : programReply(names, client, site))).body;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Builds every program for every firmware. The page and its offline copy come last, after all that they name. */
export async function snapshot(site: Site): Promise<{ files: Files; programs: readonly Summary[] }> {
  await site.library.settle(2 ** 30);
  const small: Files = new Map();
  for (const { name } of await site.library.summaries()) {
    for (const path of pathsOf(name, site)) {
      const body = await bodyAt(path, site);
      if (body !== undefined) small.set(path.slice(1), body);
    }
  }
  const live = await describe(site);
  // Without the revisions, which are random, the same folder always gives the same files.
  const index: Index = { ...live, isStatic: true, programs: live.programs.map((each) => ({ ...each, revision: "" })) };
  small.set(INDEX_PATH.slice(1), Buffer.from(JSON.stringify(index)).toString("latin1"));

  const names = assetNames().filter((name) => name !== HOME && name !== OFFLINE_SCRIPT);
  const assets: Files = new Map(names.map((name) => [PAGE_PREFIX.slice(1) + name, assetReply(name).body]));
  const home = assetReply(HOME).body.replaceAll(`"${PAGE_PREFIX}`, `".${PAGE_PREFIX}`);
  const offline: Offline = {
    version: [...assets.values()].reduce((hash, body) => hash.update(body), createHash("sha256")).digest("hex"),
    assets: ["", ...assets.keys()],
    small: Object.fromEntries(small),
  };
  const script = Buffer.from(`const OFFLINE = ${JSON.stringify(offline)};\n`).toString("latin1");
  const files = new Map([
    ...assets,
    ...small,
    [HOME, home],
    [OFFLINE_SCRIPT, script + assetReply(OFFLINE_SCRIPT).body],
  ]);
  return { files, programs: index.programs };
}
