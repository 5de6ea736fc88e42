/** Values that may be missing. Any of the 65,536 numbers, "" and false must still be told from none. */
import type { Feature } from "../kit.ts";

const choices = { none: ["undefined", "null"] };

export const optionals: Feature = {
  numbers: {
    choices,
    helpers: `
      function @even(n: number): number | $none { if (n & 1) return $none; return n; }
      function @or(n: number | $none, other: number): number { return n === $none ? other : n; }
      function @word(n: number): string | $none { return n > 2 ? "big" : n < 0 ? $none : ""; }
      function @flag(n: number): boolean | $none { return n === 0 ? $none : n > 1; }`,
    declare: `
      let @a: number | $none = @even($value);
      let @b: number | $none = $none;`,
    rules: {
      held: ["@a", "@b"],
      maybe: ["$held", "$held", "@even($value)", "$condition ? $value : $none", "$held ?? $maybe"],
      values: [
        "$maybe ?? $value",
        "$held || $plain",
        "@or($maybe, $value)",
        "$held ??= $value",
        "@a !== $none ? @a + 1 : $plain",
      ],
      conditions: [
        "$maybe === $none",
        "$maybe != null",
        "!$held",
        "$maybe === ($plain as number)",
        "@a === @b",
        "@flag($value) ?? $condition",
      ],
      texts: ['@word($value) ?? "none"', '@word($value) || "empty"', "«{$maybe}»"],
      statements: `
        $held = $maybe;
        $held = $none;
        $held = $value;
        $held ??= $value;
        [@a, @b] = [@b, @a];
        if (@a !== $none) @a = @a + $plain;
        if (@b) write(@b); else write("no");`,
    },
    show: 'print(@a ?? "none", " ", @b ?? "none");',
  },

  both: {
    helpers: "function @three(n: number): number | null | undefined { return n < 0 ? null : n > 3 ? undefined : n; }",
    declare: "let @a = @three($value);",
    rules: {
      maybe: ["@a", "@three($value)"],
      values: "$maybe ?? $value",
      conditions: ["$maybe === null", "$maybe === undefined", "$maybe == null"],
      statements: ["@a = $maybe;", "@a = null;", "@a = undefined;", "@a ??= $value;"],
    },
    show: "print(«{@a}»);",
  },

  infinities: {
    declare: `
      let @least: number = Infinity;
      let @most: number = $condition ? -Infinity : $value;`,
    rules: {
      held: ["@least", "@most"],
      conditions: ["$held < $value", "$plain <= $held", "$held >= $held", "$held === Infinity", "$held !== $plain"],
      texts: "«{$held}»",
      statements: `
        @least = Math.min(@least, $value);
        @most = Math.max($value, $held);
        @least = Math.min(...[$held, $held]);
        $held = -Infinity;
        { const n: number = $value; if (n < @least) @least = n; }`,
    },
    show: 'print(@least, " ", @most);',
  },

  chains: {
    choices,
    helpers: `
      interface @Node { n: number; extra?: number; next: @Node | $none }
      function @after(node: @Node | $none): @Node | $none { return node ? node.next : $none; }`,
    declare: `
      const @tail: @Node = { n: $value, next: $none as @Node | $none };
      const @head: @Node = { n: $digit, extra: $plain, next: @after({ n: 0, next: @tail }) };
      let @at: @Node | $none = $condition ? @head : $none;`,
    rules: {
      held: ["@head", "@tail"],
      maybe: ["@at", "@at", "$held.next", "@after($maybe)", "$condition ? $held : $none"],
      places: "$held.n",
      values: [
        "$maybe?.n ?? $value",
        "$maybe?.extra ?? -1",
        "@at?.next?.n ?? $plain",
        "$held.extra ?? $value",
        "($maybe ?? $held).n",
        "@at ? @at.n : $plain",
      ],
      conditions: [
        "($maybe as @Node | $none) === $none",
        "($held.extra as number | undefined) === undefined",
        "Boolean(@at && @at.n > $plain)",
      ],
      statements: `
        @at = $maybe;
        @at ??= $held;
        @at = $none as @Node | $none;
        @at = { n: $value, next: $held };
        $held.extra = $condition ? $value : undefined;
        $held.extra ??= $value;
        @head.next = $condition ? @tail : $none;
        if (@at) @at.n += $plain;
        if (@head.extra) @head.extra--;
        for (let node: @Node | $none = @at; node; node = node.next) write(node.n++, ">");`,
    },
    show: 'print(@at?.n ?? "none", " ", @head.n, " ", @tail.n, " ", @head.extra ?? "-", @tail.extra ?? "-");',
  },

  parameters: {
    helpers: `
      function @scale(n: number, by?: number): number { return by === undefined ? -n : n * by; }
      function @pass(n?: number, by?: number): number { return @scale(n ?? 2, by); }
      function @usual(n = 7, m = n + 1): number { return n * 10 + m; }
      function @say(n: number, unit?: string, isLoud?: boolean): void { print(n, unit ?? "?", isLoud ? "!" : ""); }
      function @tell(n: number, hear?: (n: number) => void): void { hear?.(n); }`,
    rules: {
      maybe: ["$value", "undefined", "$condition ? $value : undefined"],
      values: [
        "@scale($value)",
        "@scale($value, $maybe)",
        "@pass()",
        "@pass($maybe, $maybe)",
        "@usual($maybe)",
        "@usual($maybe, $maybe)",
      ],
      statements: [
        "@say($value);",
        '@say($value, "cm");',
        "@say($plain, undefined, $condition);",
        "@tell($value);",
        "@tell($value, (n) => write(n));",
      ],
    },
  },

  misses: {
    helpers: `
      const @TABLE = [$constant, 0, $digit];
      const @NAMES = ["a", "", "cc"];
      const @BY_KEY: Record<number, number | undefined> = { 1: $constant, 2: 0, [-1]: $digit };`,
    declare: `
      const @row: number[] = [$plain, $value, 0];
      const @items = [{ id: $plain as number, n: 1 }, { id: $digit, n: 2 }];`,
    rules: {
      at: ["$value", "$upTo3", "$upTo3 - 1"],
      item: ["@items[$at]", "@items.find((item) => item.id > $plain)", "@items.find(({ n }) => n === ($plain & 3))"],
      places: "@row[$upTo2]",
      values: [
        "@row[$at] ?? -1",
        "@TABLE[$at] ?? $value",
        "@BY_KEY[$at] ?? $plain",
        "@row.find((n) => n < $plain) ?? 99",
        "$item?.n ?? 0",
      ],
      conditions: [
        "(@row[$at] as number | undefined) === undefined",
        "(@TABLE[$at] as number | undefined) !== undefined",
      ],
      texts: ['@NAMES[$at] ?? "?"', '"xyz"[$at] ?? "?"'],
      statements: `
        { const found = @items.find((item) => item.id !== $plain); if (found) found.n += 5; else write("none"); }
        { const found = @row.find((n) => n >= $plain); if (found !== undefined) print(found); }`,
    },
    show: 'print(@row[0], " ", @row[1], " ", @items[0].n, " ", @items[1].n);',
  },
};
