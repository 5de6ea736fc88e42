/** Values as TypeScript would spell them. */

/** What has no value to show, with a word on what it is. */
export class Opaque {
  constructor(readonly what: string) {}
}

export const UNSET = new Opaque("not set");
export const UNUSED = new Opaque("never used");

/** Kept apart, so that an object equals the literal that a test compares it with. */
export const CLASS_NAMES = new WeakMap<object, string>();

/** What is longer than `width` gets a row for each member that is itself an object or an array. */
export function show(value: unknown, width = Infinity, within: readonly object[] = []): string {
  if (value instanceof Opaque) return `<${value.what}>`;
  if (typeof value !== "object" || value === null)
    return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  if (within.includes(value)) return "<circular>";
  const inner = (member: unknown): string => show(member, width - 2, [...within, value]);
  const isList = Array.isArray(value) || value instanceof Set;
  const entries = value instanceof Map ? [...value] : isList ? [] : Object.entries(value);
  const members = isList
    ? Array.from(value, inner)
    : entries.map(([key, member]) => `${value instanceof Map ? `${inner(key)} =>` : `${key}:`} ${inner(member)}`);
  const name = value instanceof Map ? "Map" : value instanceof Set ? "Set" : CLASS_NAMES.get(value);
  const [open, close] = Array.isArray(value) ? ["[", "]"] : [name ? `${name} {` : "{", "}"];
  const gap = Array.isArray(value) || members.length === 0 ? "" : " ";
  const flat = open + gap + members.join(", ") + gap + close;
  if (flat.length <= width || !members.some((member) => /[\]}]$/.test(member))) return flat;
  return [open, ...members.map((member) => `  ${member.replaceAll("\n", "\n  ")},`), close].join("\n");
}
