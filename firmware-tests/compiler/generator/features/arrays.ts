/** Array methods, growth, and arrays as values. */
import type { Feature } from "../kit.ts";

const callbacks = {
  test: [
    "(n) => n > $plain",
    "(n) => (n & 1) === 0",
    "(n, i) => n !== i",
    "(n) => n",
    "Boolean",
    '(n) => { write("."); return n < $plain; }',
  ],
  change: ["(n) => n + $plain", "(n, i) => n * i", "(_, i) => i", "(n, i, all) => n - all[all.length - 1 - i]"],
  /** Never a plain difference, which may wrap and then is no order. The masks make ties, to show that sort is stable. */
  order: ["(m, n) => (m & 3) - (n & 3)", "(m, n) => (n >> 1) - (m >> 1)", "(m, n) => (m < n ? -1 : m > n ? 1 : 0)"],
  /** Past either end at times. */
  bound: ["$upTo3", "$upTo3 - 2", "$upTo3 * 2", "-1"],
};

const reading = {
  ...callbacks,
  values: `
    $array.length
    $array.findIndex($test)
    $array.find($test) ?? -1
    $array.indexOf($value)
    $array.reduce((sum, n) => sum + n, $value)
    $array.reduce((sum, n, i) => sum * 2 + n - i, 0)
    Math.max($plain, ...$array)`,
  conditions: ["$array.some($test)", "$array.every($test)", "$array.includes($value)"],
  texts: ["$array.join()", '$array.join("")', '$array.join(", ")', '$array.map((n) => (n > 0 ? "#" : ".")).join("")'],
};

export const arrays: Feature = {
  /** The length never changes. */
  fixed: {
    helpers: "const @TABLE = [$constant, $digit, 10, $digit];",
    declare: "const @a: number[] = [$value, $plain, $digit, $constant];",
    rules: {
      ...reading,
      array: ["@a", "@a", "@TABLE"],
      places: "@a[$upTo3]",
      statements: `
        $array.forEach((n) => write(n, ","));
        $array.forEach((n, i) => { if (n > $plain) return; @a[3 - i] += n; });
        @a.forEach(() => { $statement });
        @a.sort($order);
        @a.sort();
        @a.reverse();
        print($array.reduce((m, n) => Math.min(m, n)));
        for (const [i, n] of $array.entries()) { write(i, "=", n, ","); $statement }`,
    },
    show: 'for (const n of @a) write(n, " ");',
  },

  copies: {
    declare: "const @a: number[] = [$value, $plain, $digit, $constant];",
    rules: {
      ...reading,
      array: [
        "@a.slice($bound)",
        "@a.slice($bound, $bound)",
        "@a.filter($test)",
        "@a.map($change)",
        "[...@a, $value]",
        "$array.filter($test)",
        "$array.map($change)",
        "$array.sort($order)",
        "$array.reverse()",
      ],
      places: "@a[$upTo3]",
      statements: `
        for (const n of $array) { write(n, ","); @a[$upTo3] = n; }
        { const copy = $array; @a.fill($plain); for (const n of copy) write(n, ","); }
        { const copy = @a.slice(); copy[$upTo3]++; print(copy[0], " ", copy[3]); }
        { const [first, ...rest] = @a; print(first, " ", rest.length, " ", rest[2]); }`,
    },
    show: 'for (const n of @a) write(n, " ");',
  },

  growing: {
    declare: "const @a: number[] = $start;",
    rules: {
      ...reading,
      start: ["[]", "[$value]", "[$plain, $digit, $plain]"],
      array: "@a",
      values: `${reading.values}
        @a.push($value)
        @a.unshift($value)
        @a.pop() ?? -1
        @a.shift() ?? $plain
        @a[$upTo3] ?? -1
        @a.splice($bound, $upTo2).length`,
      statements: `
        @a.push($value);
        if (@a.length < 5) @a.push($value, $value);
        @a.unshift($value);
        @a.pop();
        @a.shift();
        @a.splice($bound, $upTo2);
        @a.splice($bound, $upTo1, $value);
        @a.splice($bound);
        @a.length = 0;
        @a.sort($order);
        @a.reverse();
        if (@a.length > 0) @a[@a.length - 1] += $plain;
        for (let i = 0; i < 3; i++) @a.push(i * $plain);
        for (let i = 0; i < 9; i++) { @a.push(i); if (@a.length > 3) write(@a.shift()!); }
        while (@a.length > 1) write(@a.pop()!, ",");
        for (const n of @a) if (@a.length < 5) @a.push(n + 1);
        @a.forEach((n) => { if (@a.length < 5) @a.push(n); });
        @a.forEach((n, i) => { write(n); if (n & 1) @a.splice(i, 1); });`,
    },
    show: 'for (const n of @a) write(n, " ");',
  },

  values: {
    helpers: `
      function @range(count: number): number[] { const made: number[] = []; for (let i = 0; i < count; i++) made.push(i); return made; }
      function @pair(n: number): number[] { return [n, n + 1]; }
      function @longer(one: number[], other: number[]): number[] { return one.length > other.length ? one : other; }
      function @bump(all: number[]): number[] { for (let i = 0; i < all.length; i++) all[i]++; return all; }
      function @sum(...all: number[]): number { let sum = 0; for (const n of all) sum += n; return sum; }`,
    declare: `
      const @a: number[] = [$value, $digit];
      let @b: number[] = [$plain, $digit, 0];
      let @c: number[] = $condition ? @a : @b;`,
    rules: {
      test: callbacks.test,
      held: ["@a", "@b", "@c"],
      variable: ["@b", "@c"],
      array: [
        "$held",
        "$held",
        "[$value]",
        "[...$held]",
        "@range($upTo3)",
        "@pair($value)",
        "@longer($array, $array)",
        "@bump($array)",
        "$condition ? $array : $array",
        "$held.filter($test)",
      ],
      places: "@a[$upTo1]",
      values: ["$array.length", "$array[$upTo2] ?? -1", "@sum(...$array)", "@sum($value, $plain)"],
      conditions: "$held === $held",
      statements: `
        $variable = $array;
        $variable = [];
        [@b, @c] = [@c, @b];
        @bump($held);
        if (@b.length < 4) @b = [$value, ...@b];
        if (@c.length < 4) @c.push($value);
        { const old = $variable; $variable = $array; for (const n of old) write(n, ","); }
        for (let i = 0; i < 3; i++) { @c = @b; @b = @pair(i); }`,
    },
    show: 'for (const all of [@a, @b, @c]) { for (const n of @bump(all)) write(n, " "); print(); }',
  },

  words: {
    declare: 'const @a: string[] = ["pear", "", "Fig"];',
    rules: {
      word: ['"fig"', '"pear"', '$condition ? "10" : "9"'],
      values: ["@a.indexOf($word)", "@a.findIndex((word) => word.length > ($plain & 3))"],
      conditions: "@a.includes($word)",
      texts: ['@a.join("-")', '@a.pop() ?? "?"', '@a.filter((word) => word !== "").join()'],
      statements: [
        "if (@a.length < 5) @a.push($word);",
        "@a.shift();",
        "@a.sort();",
        "@a.reverse();",
        "@a.forEach((word, i) => write(i, word));",
      ],
    },
    show: 'for (const word of @a) write(word, "/");',
  },

  rarer: {
    declare: "const @a: number[] = [$value, $plain, $digit];",
    rules: {
      ...callbacks,
      array: [
        "@a",
        "@a.concat([$value])",
        "Array.from(@a, (n) => n * 2)",
        "Array.from({ length: 3 }, (_, i) => i * $plain)",
        "@a.toSorted($order)",
        "@a.toReversed()",
      ],
      places: "@a[$upTo2]",
      values: [
        "$array.at($bound) ?? 0",
        "$array.lastIndexOf($value)",
        "$array.findLast($test) ?? -1",
        "$array.findLastIndex($test)",
        "$array.indexOf($plain, $bound)",
      ],
      statements: [
        'for (const n of $array) write(n, ",");',
        "for (const i of @a.keys()) write(i);",
        "@a.fill($value, $bound, $bound);",
      ],
    },
    show: 'for (const n of @a) write(n, " ");',
  },
};
