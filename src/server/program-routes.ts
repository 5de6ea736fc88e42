import { type Part, spellSlots } from "../basic/parts.ts";
import type { Program } from "../basic/program.ts";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { installComments } from "../diagnostics/catalogue/install.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { fromBytes } from "../firmware/charset.ts";
import { DEFAULT_TARGET, type Firmware, findFirmware, firmwareOf, MAIN_TARGETS } from "../firmware/firmware.ts";
import type { Format } from "../listing/listing.ts";
import { writeListing, writeParts } from "../listing/write.ts";
import { OLDEST_FOR_ADD_ONS } from "../web/add-ons.ts";
import { INSTALL_ENDING } from "../web/protocol.ts";
import { extensionOf } from "./folder.ts";
import { installKeys } from "./install.ts";
import { foldName, withoutExtension } from "./names.ts";
import { bytesReply, type Client, messageReply, Refusal, type Reply } from "./reply.ts";
import type { ServedFile } from "./served-file.ts";
import type { Site } from "./site.ts";

const DOWNLOADS: Readonly<Record<string, Format>> = { ".bas": "bas", ".img": "image" };

interface Wish {
  readonly served: ServedFile;
  readonly target: Firmware | undefined;
}

function targetNamed(name: string): Firmware {
  const target = findFirmware(name);
  if (target) return target;
  if (!/^\d[\d.]*$/.test(name)) throw new Refusal(404, addOnMessages["unknown-name"]());
  throw new Refusal(
    404,
    addOnMessages["no-such-firmware"](MAIN_TARGETS[0]?.name ?? "", MAIN_TARGETS.at(-1)?.name ?? ""),
  );
}

/** The name is only ever a key into the library, never a path on the disk. */
async function lookUp({ library, games }: Site, file: string, target: Firmware | undefined): Promise<Wish> {
  const stem = withoutExtension(file);
  // `ososugi2.bin`, and `ososugi2` too, name a bundled game and a firmware at once.
  const download = games.some(({ name }) => name === file) ? "" : `${stem}.bin`;
  const game = games.find(({ downloads }) => Object.hasOwn(downloads, download));
  const series = game?.downloads[download];
  const found = await library.find(game?.name ?? stem);
  // `game.bas` may be all of the name, if the file is game.bas.txt.
  const [served, rival] = found.length > 0 ? found : await library.find(file);
  if (rival) throw new Refusal(409, addOnMessages["name-is-shared"]());
  if (!served) throw new Refusal(404, addOnMessages["unknown-name"]());
  return { served, target: target ?? (series && firmwareOf(series)) };
}

function brokenProgram(diagnostics: readonly Diagnostic[]): Refusal {
  const error = diagnostics.find(({ severity }) => severity === "error");
  const line = error?.basicLine ?? error?.place?.line;
  const cause = `${line === undefined ? "" : `Line ${line}: `}${error?.message.text.en ?? ""}`;
  return new Refusal(422, addOnMessages["program-is-broken"](cause, error?.message.id ?? ""));
}

async function explain({ served, target }: Wish): Promise<Refusal> {
  const oldest = await served.oldestFit();
  if (target && oldest && MAIN_TARGETS.includes(oldest))
    return new Refusal(422, addOnMessages["not-for-this-firmware"](target.name, oldest.name));
  const build = await served.build(target ?? firmwareOf(DEFAULT_TARGET));
  return build ? brokenProgram(build.diagnostics) : new Refusal(404, addOnMessages["unknown-name"]());
}

function listingReply(program: Program, format: Format, firmware: Firmware): Reply {
  return bytesReply(fromBytes(writeListing(program, format, firmware)));
}

/** Only the install address writes slots. A download holds every part, and any other address explains. */
function partsReply(parts: readonly Part[], name: string, format: Format, target: Firmware, client: Client): Reply {
  if (format !== "bin") return bytesReply(fromBytes(writeParts(parts, format, target)));
  const slots = spellSlots(parts.map(({ slot }) => slot));
  return messageReply(installComments["needs-installing"](slots, name + INSTALL_ENDING), client, 409);
}

/** Answers `NAME` or `FIRMWARE/NAME`, with or without an extension. */
export async function programReply(segments: readonly string[], client: Client, site: Site): Promise<Reply> {
  const [file = "", version, ...deeper] = segments.map(foldName).reverse();
  if (deeper.length > 0) throw new Refusal(404, addOnMessages["unknown-name"]());
  const installs = file.endsWith(INSTALL_ENDING) && (await site.library.find(file)).length === 0;
  const name = installs ? file.slice(0, -INSTALL_ENDING.length) : file;
  const wish = await lookUp(site, name, version === undefined ? undefined : targetNamed(version));
  const oldest = wish.target ? undefined : await wish.served.oldestFit();
  // A request does not say what board it comes from, so a build with another memory map must be asked for by name.
  const target = wish.target ?? MAIN_TARGETS.find((each) => each === oldest);
  const { program, parts } = (target && (await wish.served.build(target))) ?? {};
  if (!target || !program) throw await explain(wish);
  if (installs && !parts) throw new Refusal(404, installComments["nothing-to-install"]());
  const format = (!client.isAddOn && DOWNLOADS[extensionOf(file)]) || "bin";
  if (parts && installs) return bytesReply(installKeys(parts, target, client.language));
  if (parts) return partsReply(parts, wish.served.name, format, target, client);
  if (!client.isAddOn) return listingReply(program, format, target);
  // An add-on gets keystrokes whatever the extension. Its board has the codes that clear a used screen, where old
  // text would join the lines, so those are sent unless the file for an older firmware was asked for by name.
  const typedFor = wish.target ?? (target.has("screenCodes") ? target : OLDEST_FOR_ADD_ONS);
  return listingReply(program, "bin", typedFor);
}
