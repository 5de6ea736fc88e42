/** Set and Map, which keep the order of insertion, also when they change while they are walked. */
import type { Feature } from "../kit.ts";

const keys = {
  number: ["$upTo3", "$upTo3", "$upTo3 - 2", "$value"],
  string: ['"a"', '"bb"', '""', '$condition ? "a" : "c"', '["bb", "c", "a", "d"][$upTo3]'],
};

function set(type: keyof typeof keys) {
  return {
    helpers: `function @toggle(set: Set<${type}>, key: ${type}): void { if (!set.delete(key)) set.add(key); }`,
    declare: "const @set = $start;",
    rules: {
      key: keys[type],
      start: [`new Set<${type}>()`, `new Set<${type}>([$key, $key, $key])`],
      values: ["@set.size", "@set.add($key).size"],
      conditions: ["@set.has($key)", "@set.has($key)", "@set.delete($key)"],
      texts: "[...@set].join()",
      statements: `
        @set.add($key);
        @set.add($key).add($key);
        @set.delete($key);
        @set.clear();
        @toggle(@set, $key);
        @set.forEach((key) => write(key, ","));
        for (const key of @set) { write(key); if ($condition) @set.delete(key); }
        for (const key of @set) { write(key); if (@set.size < 4) @set.add($key); }
        for (const key of @set) { write(key); @set.delete($key); }
        for (let i = 0; i < 3; i++) { const own = new Set<${type}>(); own.add($key).add($key); write(own.size); }`,
    },
    show: 'for (const key of @set) write(key, ";");',
  };
}

function map(type: keyof typeof keys) {
  return {
    declare: "const @map = $start;",
    rules: {
      key: keys[type],
      start: [`new Map<${type}, number>()`, `new Map<${type}, number>([[$key, $plain], [$key, $digit]])`],
      values: ["@map.size", "@map.get($key) ?? $value", "@map.set($key, $value).size"],
      conditions: ["@map.has($key)", "@map.delete($key)", "@map.get($key) === undefined"],
      statements: `
        @map.set($key, $value);
        @map.set($key, 0).set($key, $plain);
        @map.delete($key);
        @map.clear();
        { const key = $key; @map.set(key, (@map.get(key) ?? 0) + 1); }
        { const key = $key; if (@map.has(key)) write(@map.get(key)!); }
        @map.forEach((n, key) => write(key, "=", n));
        for (const [key, n] of @map) @map.set(key, n + $plain);
        for (const [key, n] of @map.entries()) if (n & 1) @map.delete(key);
        for (const key of @map.keys()) write(key, ",");
        for (const n of @map.values()) write(n, ",");`,
    },
    show: 'for (const [key, n] of @map) write(key, "=", n, ";");',
  };
}

export const collections: Feature = {
  numberSet: set("number"),
  stringSet: set("string"),
  numberMap: map("number"),
  stringMap: map("string"),

  recordMap: {
    declare: `
      const @first = { n: $plain as number };
      const @map = new Map<number, { n: number }>([[1, @first]]);`,
    rules: {
      places: "@first.n",
      values: ["@map.get($upTo2)?.n ?? -1", "@map.size"],
      conditions: "@map.get($upTo2) === @first",
      statements: `
        @map.set($upTo2, { n: $value });
        @map.set($upTo2, @first);
        @map.delete($upTo2);
        { const found = @map.get($upTo2); if (found) found.n += $plain; }`,
    },
    show: 'for (const [key, item] of @map) write(key, "=", item.n++, ";");',
  },
};
