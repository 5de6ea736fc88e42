import { listedLine } from "../basic/program.ts";
import { fromBytes, toUnicode } from "../firmware/charset.ts";
import { DEFAULT_TARGET, findFirmware, firmwareOf } from "../firmware/firmware.ts";
import { backupFile } from "../listing/backup-file.ts";
import type { Copy } from "./copy-store.ts";
import { element } from "./dom.ts";

/** Downloads a copy as the terminal would have written it. */
export function copyLink({ program, release, takenAt, slot }: Copy): HTMLAnchorElement {
  const { stem, extension, content } = backupFile(
    program,
    findFirmware(release) ?? firmwareOf(DEFAULT_TARGET),
    takenAt,
    slot,
  );
  const href = `data:application/octet-stream;base64,${btoa(fromBytes(content))}`;
  return element("a", { href, download: stem + extension }, stem + extension);
}

/** The link, and the first lines, by which a pupil knows the program. */
export function copyView(copy: Copy): HTMLElement {
  const start = copy.program.lines.slice(0, 3).map((line) => toUnicode(listedLine(line)));
  return element("div", { class: "copy" }, copyLink(copy), element("code", { translate: "no" }, start.join("  ")));
}
