import { createHash } from "node:crypto";
import { extensionOf, mayHoldProgram } from "./folder.ts";

/** Letter case, and the ways in which systems compose kana, make no difference to a name. */
export function foldName(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}

/** The part of a name that any file system can hold, in whatever script. */
export function storablePart(name: string): string {
  return (foldName(name).match(/[\p{L}\p{M}\p{N}_]+(?:[.-][\p{L}\p{M}\p{N}_]+)*/gu) ?? []).join("-");
}

/** The part that a child can type and an add-on can send. An ending such as `.bas` would be taken for a format. */
function typablePart(name: string): string {
  const part = storablePart(name.replace(/[^ -~]/g, " "));
  return mayHoldProgram(part) ? `${withoutExtension(part)}-${extensionOf(part).slice(1)}` : part;
}

export function withoutExtension(file: string): string {
  return mayHoldProgram(file) ? file.slice(0, -extensionOf(file).length) : file;
}

/** `My Game` gives `my-game`. Digits stand for letters that cannot be sent, so `迷路` has a name of its own too. */
export function shortName(title: string): string {
  const folded = foldName(title);
  const typable = typablePart(folded);
  if (typable && /^[ -~]*$/.test(folded)) return typable;
  const digits = String(createHash("sha256").update(folded).digest().readUInt32BE() % 10_000).padStart(4, "0");
  return typable ? `${typable}-${digits}` : `p${digits}`;
}
