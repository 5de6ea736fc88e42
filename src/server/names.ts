import { createHash } from "node:crypto";

/** Letter case, and the ways in which systems compose kana, make no difference to a name. */
export function foldName(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}

/** The part of a name that a child can type, that an add-on can send and that any file system can hold. */
export function typablePart(name: string): string {
  return (foldName(name).match(/[a-z0-9_]+(?:[.-][a-z0-9_]+)*/g) ?? []).join("-");
}

/** `My Game` gives `my-game`. Digits stand for letters that cannot be sent, so `迷路` has a name of its own too. */
export function shortName(title: string): string {
  const folded = foldName(title);
  const typable = typablePart(folded);
  if (typable && /^[ -~]*$/.test(folded)) return typable;
  const digits = String(createHash("sha256").update(folded).digest().readUInt32BE() % 10_000).padStart(4, "0");
  return typable ? `${typable}-${digits}` : `p${digits}`;
}
