// What Windows leaves to each program. These work on any system, so that they can be tested there.
import { readdirSync } from "node:fs";

/** The device that a part of this path names, if one does. Node would make a real file, which Explorer cannot delete. */
export function windowsDevice(path: string): string | undefined {
  return /(?:^|[\\/:])(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9]) *(?:$|[.\\/])/i.exec(path)?.[1]?.toUpperCase();
}

/** The files that `*` and `?` in a path's last part stand for, which neither cmd nor PowerShell looks up. If none, the path. */
export function expandWildcards(path: string): string[] {
  const [, folder = "", pattern = ""] = /^(.*[\\/:])?(.*)$/s.exec(path) ?? [];
  if (!/[*?]/.test(pattern)) return [path];
  const escaped = pattern.replace(/[$()+.[\]^{|}]/g, "\\$&");
  const matcher = new RegExp(`^${escaped.replaceAll("?", ".").replace(/\*+/g, ".*")}$`, "isu");
  try {
    const entries = readdirSync(folder || ".", { withFileTypes: true });
    const found = entries.filter((entry) => !entry.isDirectory() && matcher.test(entry.name));
    return found.length > 0 ? found.map(({ name }) => folder + name).sort() : [path];
  } catch {
    return [path];
  }
}
