/** From the numbers that a program keeps to the values that its source speaks of. */
import { toUnicode } from "../firmware/charset.ts";
import type { Case, DebugBuild, Shape, Store, Term, View } from "./debug-build.ts";
import type { Cell, Held, Mirror } from "./mirror.ts";
import { CLASS_NAMES, Opaque, UNSET } from "./show.ts";

const digits = (radix: number) => (_: never, value: number, count?: number) => {
  const all = (value & 0xffff).toString(radix).toUpperCase();
  return count && count > 0 ? all.padStart(count, "0").slice(-count) : all;
};

/** What the prelude's writers give. Those that read an array or memory are missing, since that may have changed since. */
const WRITERS: Readonly<Record<string, (...parts: never[]) => string>> = {
  between: (_, text: string, from: number, to: number) => [...text].slice(from, to).join(""),
  allInOtherCase: (_, text: string, first: number) =>
    text.replace(/[a-z]+/gi, (run) => (first === 0x61 ? run.toUpperCase() : run.toLowerCase())),
  repeat: (text: string, times: number) => text.repeat(Math.max(0, times)),
  padding: (_, filler: string, size: number) => "".padEnd(size, filler),
  replacing: (_, text: string, part: string, other: string, isAll: boolean) =>
    text[isAll ? "replaceAll" : "replace"](part, () => other),
  toFixed: (_, a: number, b: number, places: number) => (a / b).toFixed(places),
  decimal: (_, value: number) => String(value),
  inRadix: (_, value: number, radix: number) => value.toString(radix),
  dec: (_, value: number, width: number) =>
    width > 0 && String(value).length > width
      ? String(Math.abs(value)).padStart(width, "0").slice(-width)
      : String(value).padStart(width),
  hex: digits(16),
  bin: digits(2),
};

const characterOf = (code: number): string =>
  (code & 0xff) < 0x80 ? String.fromCharCode(code & 0xff) : toUnicode(String.fromCharCode(code & 0xff));

/** A position in a store's columns, and the copy to read if the object is no longer in its place. */
interface Spot {
  readonly index: number;
  readonly remains?: Held;
}

/** Reads values at one moment, for the call at one depth. */
export class ValueReader {
  readonly #made = new Map<Held | undefined, Map<string, object>>();

  constructor(
    private readonly build: DebugBuild,
    private readonly mirror: Mirror,
    private readonly depth: number,
    private readonly peek: (address: number) => number,
  ) {}

  read({ tag, cases }: View, spot: Spot = { index: 0 }): unknown {
    const one = cases[this.#cell(tag, spot)?.value ?? -1];
    return one ? this.#case(one, spot) : UNSET;
  }

  #cell(term: Term, { index, remains }: Spot): Cell | undefined {
    if (typeof term === "number") return { value: term };
    if ("table" in term) return { value: term.table[index] ?? 0 };
    return (remains?.get(term.cell) ?? this.mirror.heldBy(term.cell, this.depth)?.get(term.cell))?.[index];
  }

  #case(one: Case, spot: Spot): unknown {
    switch (one.kind) {
      case "constant":
        return one.value;
      case "function":
        return new Opaque(`function ${one.name}`);
      case "record":
        return this.#fill(one.holds === "object" ? {} : [], one, spot);
      case "text": {
        const parts = one.parts.map((part) => this.read(part, spot));
        const write = one.writer === undefined ? () => parts.map(String).join("") : WRITERS[one.writer];
        const unknown = write ? parts.find((part) => part instanceof Opaque) : new Opaque(`${one.writer}(...)`);
        return unknown ?? write?.(...(parts as never[]));
      }
      case "wide": {
        const [low, high] = [this.#cell(one.low, spot), this.#cell(one.high, spot)];
        return low && high ? (high.value << 16) | (low.value & 0xffff) : UNSET;
      }
      case "reference": {
        const pointer = this.#cell(one.index, spot);
        return pointer ? this.#object(one.store, { index: pointer.value, remains: pointer.life?.remains }) : UNSET;
      }
      default: {
        const value = this.#cell(one.value, spot)?.value;
        if (value === undefined) return UNSET;
        return one.kind === "number" ? value : one.kind === "boolean" ? value !== 0 : characterOf(value);
      }
    }
  }

  /** A field that an object lacks is one that is not set, or is undefined. */
  #fill<Made extends object>(made: Made, { fields, makers }: Shape, spot: Spot): Made {
    const values = new Map(fields.map(([name, view]) => [name, this.read(view, spot)]));
    const fitting = makers.filter(({ constants }) =>
      constants.every(([name, value]) => [value, UNSET].includes(values.get(name))),
    );
    const [className, another] = new Set(fitting.map(({ name }) => name));
    if (className && another === undefined) CLASS_NAMES.set(made, className);
    for (const [name, value] of values) {
      const isLacked = fitting.length > 0 && !fitting.some(({ has }) => has.includes(name));
      if (value === UNSET || value === undefined || isLacked) continue;
      if (Array.isArray(made) && name === "length") continue;
      Object.defineProperty(made, name, { value, enumerable: true, writable: true, configurable: true });
    }
    // Tuples that can meet have as many fields as the longest.
    const length = values.get("length");
    if (Array.isArray(made) && typeof length === "number") made.length = Math.max(0, length);
    return made;
  }

  #object(number: number, spot: Spot): unknown {
    const store = this.build.stores[number] as Store;
    const known = this.#made.get(spot.remains) ?? new Map<string, object>();
    const key = `${number} ${spot.index}`;
    if (known.has(key)) return known.get(key);
    const made: object = store.holds === "object" ? {} : [];
    this.#made.set(spot.remains, known.set(key, made));
    this.#fill(
      made,
      store.isFixed ? { ...store, makers: store.makers.slice(spot.index, spot.index + 1) } : store,
      spot,
    );
    if (Array.isArray(made) && store.items)
      for (let index = 0; index < made.length; index++) made[index] = this.#item(store, spot, index);
    const { list = [] } = made as { list?: { key: unknown; value: unknown }[] };
    if (CLASS_NAMES.get(made) === "BoardMap") known.set(key, new Map(list.map((entry) => [entry.key, entry.value])));
    if (CLASS_NAMES.get(made) === "BoardSet") known.set(key, new Set(list.map((entry) => entry.key)));
    if (store.holds !== "buffer") return known.get(key);
    known.delete(key);
    return (made as number[]).map(characterOf).join("");
  }

  #item({ items, starts }: Store, array: Spot, index: number): unknown {
    const number = (term: Term): number => this.#cell(term, { index: 0 })?.value ?? 0;
    const start = Array.isArray(starts) ? starts[array.index] : array.index * number(starts as Term);
    const spot = { ...array, index: start + index };
    if (!items || items.as === "parts") return items && this.#object(items.store, spot);
    if ("address" in items) {
      const width = items.as === "Int16Array" ? 2 : 1;
      const address = number(items.address) + width * spot.index;
      const bytes = Uint8Array.of(this.peek(address), this.peek(address + 1));
      return new globalThis[items.as](bytes.buffer)[0];
    }
    const value = this.read(items.view, items.as === "bits" ? array : spot);
    if (typeof value !== "number" || items.as === "column") return value;
    return items.as === "bits" ? ((value >> index) & 1) === 1 : (value << 24) >> 24;
  }
}
