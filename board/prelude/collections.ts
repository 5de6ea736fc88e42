// Set and Map, as lists in the order of insertion, and the cursors by which `for...of` goes through what is no array.
import { remove } from "./arrays";
import { hasOneFor, isConstant, shorten } from "./builtins";

abstract class Cursor<T> {
  abstract count(): number;
  abstract item(index: number): T;

  /** @inline */
  cursor(): this {
    return this;
  }

  /** @inline */
  after(index: number): number {
    return index + 1;
  }
}

export class ArrayEntries<T> extends Cursor<[number, T]> {
  constructor(readonly array: T[]) {
    super();
  }

  /** @inline */
  count(): number {
    return this.array.length;
  }

  /** @inline */
  item(index: number): [number, T] {
    return [index, this.array[index]];
  }
}

interface Entry<Key, Value> {
  readonly key: Key;
  readonly value: Value;
  /** When it came, for a loop to find its place by after keys have gone. If that cannot happen, it is not kept. */
  readonly arrival: number;
}

abstract class Keyed<Key, Value> {
  readonly list: Entry<Key, Value>[] = [];
  clock = 0;
  losesKeys = false;
  isVisited = false;

  /** @inline */
  get size(): number {
    return this.list.length;
  }

  /** @inline */
  keepsArrivals(): boolean {
    return !isConstant(this.losesKeys) && !isConstant(this.isVisited);
  }

  /** The size, if the key is not there. */
  positionOf(key: Key): number {
    let index = 0;
    while (index < this.list.length && this.list[index].key !== key) index++;
    return index;
  }

  /** @inline */
  has(key: Key): boolean {
    return this.positionOf(key) < this.list.length;
  }

  /** @inline */
  store(key: Key, value: Value): void {
    const index = this.positionOf(key);
    const isNew = index === this.list.length;
    const arrival = !this.keepsArrivals() ? 0 : isNew ? ++this.clock : this.list[index].arrival;
    hasOneFor(this.list, key);
    if (isNew) this.list.length++;
    this.list[index] = { key, value, arrival };
  }

  delete(key: Key): boolean {
    const index = this.positionOf(key);
    this.losesKeys = true;
    if (index === this.list.length) return false;
    remove(this.list, index, 1);
    return true;
  }

  /** @inline */
  clear(): void {
    this.losesKeys = true;
    shorten(this.list, 0);
  }

  /** @inline */
  keys(): Visit<Key, Value, Key> {
    return new Visit(this, ({ key }) => key);
  }
}

class Visit<Key, Value, Item> extends Cursor<Item> {
  arrival = 0;

  constructor(
    readonly source: Keyed<Key, Value>,
    readonly read: (entry: Entry<Key, Value>) => Item,
  ) {
    super();
    source.isVisited = true;
  }

  /** @inline */
  count(): number {
    return this.source.list.length;
  }

  /** @inline */
  item(index: number): Item {
    this.arrival = this.source.list[index].arrival;
    return this.read(this.source.list[index]);
  }

  /** @inline */
  after(index: number): number {
    if (!this.source.keepsArrivals()) return index + 1;
    let next = Math.min(index + 1, this.count());
    while (next > 0 && this.source.list[next - 1].arrival - this.arrival > 0) next--;
    return next;
  }
}

export class BoardSet<T> extends Keyed<T, undefined> {
  constructor(items?: Iterable<T>) {
    super();
    if (items) for (const item of items) this.add(item);
  }

  add(item: T): this {
    this.store(item, undefined);
    return this;
  }

  /** @inline */
  cursor(): Cursor<T> {
    return this.keys();
  }

  /** @inline */
  values(): Cursor<T> {
    return this.keys();
  }

  /** @inline */
  entries(): Cursor<[T, T]> {
    return new Visit(this, ({ key }): [T, T] => [key, key]);
  }

  /** @inline */
  forEach(visit: (item: T, again: T, set: this) => void): void {
    for (const item of this as unknown as Iterable<T>) visit(item, item, this);
  }
}

export class BoardMap<Key, Value> extends Keyed<Key, Value> {
  constructor(entries?: Iterable<readonly [Key, Value]>) {
    super();
    if (entries) for (const [key, value] of entries) this.set(key, value);
  }

  /** @inline */
  get(key: Key): Value | undefined {
    const index = this.positionOf(key);
    return index < this.list.length ? this.list[index].value : undefined;
  }

  set(key: Key, value: Value): this {
    this.store(key, value);
    return this;
  }

  /** @inline */
  cursor(): Cursor<[Key, Value]> {
    return this.entries();
  }

  /** @inline */
  entries(): Cursor<[Key, Value]> {
    return new Visit(this, ({ key, value }): [Key, Value] => [key, value]);
  }

  /** @inline */
  values(): Cursor<Value> {
    return new Visit(this, ({ value }) => value);
  }

  /** @inline */
  forEach(visit: (value: Value, key: Key, map: this) => void): void {
    for (const [key, value] of this as unknown as Iterable<[Key, Value]>) visit(value, key, this);
  }
}
