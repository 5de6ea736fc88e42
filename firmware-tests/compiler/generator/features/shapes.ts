/** Records that are mostly read: tables, tuples, unions and lookups. */
import type { Feature } from "../kit.ts";

export const shapes: Feature = {
  tables: {
    helpers: `
      interface @Room { name: string; cost: number; exits: number[]; dark: boolean }
      const @ROOMS: @Room[] = [
        { name: "HALL", cost: $constant, exits: [1, 2], dark: false },
        { name: "", cost: $digit, exits: [2, 0], dark: true },
        { name: "A:B", cost: $constant, exits: [$digit % 3, 1], dark: true },
      ];
      function @price(room: @Room, count = 1): number { return room.cost * count; }`,
    declare: "let @here: @Room = @ROOMS[$upTo2];",
    rules: {
      room: ["@here", "@ROOMS[$upTo2]", "@ROOMS[$room.exits[$upTo1]]"],
      values: [
        "$room.cost",
        "$room.exits[$upTo1]",
        "$room.name.length",
        "@price($room, $value)",
        "@ROOMS.indexOf($room)",
      ],
      conditions: ["$room.dark", "$room === $room"],
      texts: "$room.name",
      statements: `
        @here = $room;
        { const { name, cost, exits: [north] } = $room; @here = $room; print(name, cost, north); }
        for (const { name, dark } of @ROOMS) if (dark) write(name);`,
    },
    show: "print(@here.name, @here.cost);",
  },

  tuples: {
    helpers: `
      type @Pair = [number, number];
      function @turn([x, y]: @Pair, turns: number): @Pair { for (let i = 0; i < turns; i++) [x, y] = [-y, x]; return [x, y]; }
      function @split(n: number): @Pair { return n < 0 ? [-1, -n] : [n >> 2, n & 3]; }
      function @bump(pair: @Pair): @Pair { pair[0]++; return pair; }
      function @label(n: number): [string, number, boolean] { return n & 1 ? ["odd", n, true] : ["even", n / 2, false]; }
      const @STEPS: @Pair[] = [[0, 1], [$constant, 0], [-1, $digit]];`,
    declare: `
      const @a: @Pair = [$value, $plain];
      let @b: @Pair = [$digit, $plain];`,
    rules: {
      held: ["@a", "@b"],
      pair: ["$held", "$held", "@split($value)", "@turn($pair, $upTo3)", "@bump($held)", "@turn(@STEPS[$upTo2], 1)"],
      places: ["$held[0]", "$held[1]"],
      values: ["$pair[0]", "$pair[1]", "$pair[$upTo1]"],
      statements: `
        @b = $pair;
        @b = [@b[1], @b[0] + $plain];
        @b = [...@a];
        [@a[0], @a[1]] = $pair;
        { const [x, y] = $pair; $statement print(x, " ", y); }
        { const [, y] = $pair, [x] = $pair; print(x - y); }
        { const one = $pair, two = $pair; one[0] += 5; print(one[0], " ", two[0]); }
        { const [word, n, flag] = @label($value); print(word, n, flag); }
        for (const [dx, dy] of @STEPS) @b = [@b[0] + dx, @b[1] + dy];`,
    },
    show: 'print(@a[0]++, " ", @a[1], " ", @b[0], " ", @b[1]);',
  },

  unions: {
    helpers: `
      type @Act = { kind: "move"; by: number } | { kind: "turn"; left: boolean; by: number } | { kind: "rest" };
      function @cost(act: @Act): number {
        switch (act.kind) {
          case "move": return act.by * 2;
          case "turn": return act.left ? -act.by : 1;
          case "rest": return 0;
        }
      }
      function @next(act: @Act): @Act { return act.kind === "move" ? { kind: "turn", left: act.by > 1, by: 4 } : act; }
      function @hurry(act: @Act): void { if (act.kind !== "rest") act.by++; }
      function @choose(n: number): @Act { if (n > 2) return { kind: "move", by: n }; return { kind: "rest" }; }`,
    declare: `
      const @plan: @Act[] = [{ kind: "move", by: $plain }, { kind: "rest" }, { kind: "turn", left: true, by: $digit }];
      let @now = @choose($value);`,
    rules: {
      held: ["@now", "@plan[$upTo2]"],
      act: [
        "$held",
        '{ kind: "move", by: $value }',
        '{ kind: "rest" }',
        '{ by: $plain, left: $condition, kind: "turn" }',
        "@next($act)",
        "@choose($value)",
      ],
      values: "@cost($act)",
      conditions: '($held.kind as string) === "move"',
      texts: "$held.kind",
      statements: `
        @now = $act as @Act;
        @plan[$upTo2] = $act as @Act;
        @hurry($held);
        { const act: @Act = $held; if (act.kind === "turn") { const { left, by } = act; print(left, by); } else print(act.kind); }
        for (const act of @plan) write(@cost(act), ",");`,
    },
    show: `
      @hurry(@now);
      for (const act of [@now, ...@plan]) write(act.kind, @cost(act));`,
  },

  lookups: {
    helpers: `
      type @Fruit = "fig" | "pear" | "lime";
      const @CODE = { Fig: $constant, Pear: 224, Sizes: [2, $digit] } as const;
      const @FRUIT = ["fig", "pear", "lime"] as const;
      const @PRICE: Record<@Fruit, number> = { pear: $constant, fig: $digit, lime: $constant };
      const @WAY: Record<number, { dx: number; name: string }> = { 0: { dx: -1, name: "L" }, [1 + 1]: { dx: $digit, name: "R" } };`,
    declare: "const @stock: Record<@Fruit, number> = { fig: $plain, pear: 0, lime: $digit };",
    rules: {
      fruit: ["@FRUIT[$upTo2]", '"pear"', '$condition ? "fig" : "lime"'],
      places: ["@stock[$fruit]", "@stock.fig"],
      values: [
        "@PRICE[$fruit]",
        "@PRICE.lime",
        "@stock[$fruit]",
        "@CODE.Fig as number",
        "@CODE.Sizes[$upTo1] as number",
        "@WAY[$upTo1 * 2].dx",
      ],
      texts: ["$fruit", "@WAY[$upTo1 * 2].name"],
      statements: `
        for (const fruit of @FRUIT) @stock[fruit] += @PRICE[fruit];
        { const way = @WAY[$value]; if (way) print(way.name, way.dx); }
        { const { fig, lime } = @stock; @stock[$fruit] = $value; print(fig, lime); }`,
    },
    show: 'print(@stock.fig, " ", @stock.pear, " ", @stock.lime);',
  },

  defaults: {
    helpers: `
      interface @Options { size?: number; step?: number; loud?: boolean }
      function @span({ size = 4, step = size + 1 }: @Options = {}): number { return size * 10 + step; }
      function @noisy(n: number): number { write("?"); return n; }`,
    declare: "let @options: @Options = $fresh;",
    rules: {
      fresh: [
        "{}",
        "{ size: $value }",
        "{ step: 0, loud: $condition }",
        "{ size: 0, step: $plain }",
        "{ size: undefined }",
      ],
      any: ["@options", "$fresh", "{ ...@options, step: $value }", "{ size: 9, ...@options }"],
      values: ["@span()", "@span($any)"],
      statements: `
        @options = $any;
        @options.size = $value;
        { const { size = @noisy($plain), loud = true }: @Options = $any; print(size, loud); }
        { const { step: by = -1 } = @options; write(by); }
        { const [x = 5, y = 6] = [@options.size, $plain as number]; print(x, y); }`,
    },
    show: "print(@span(@options));",
  },

  wholes: {
    helpers: `
      interface @Spot { x: number; y: number; z?: number }
      class @Tag { constructor(public n: number) {} toString() { return «<{this.n++}>»; } }
      function @size(it: number | string | number[]): number { return Array.isArray(it) ? it.length : typeof it === "string" ? -it.length : it + 1; }`,
    declare: `
      const @stock: Record<string, number> = { b: $plain, a: $digit, 1: $value };
      const @spot: @Spot = { x: $value, y: $digit };
      const @tag = new @Tag($plain);`,
    rules: {
      part: ["{ x: $value }", "{ z: $plain, y: $value }", "($condition ? { y: $plain } : {}) as Partial<@Spot>"],
      places: ["@spot.x", "@stock.a", "@tag.n"],
      values: [
        "Object.assign({}, @spot, $part).y",
        "@size($condition ? $value : [$plain, 1])",
        '@size($condition ? "ab" : $value)',
      ],
      texts: ["«{@tag}»", '@tag + "!"', '"a".concat(String(@tag), "c")'],
      statements: `
        for (const key in @stock) write(key, @stock[key]++);
        Object.assign(@spot, $part);
        Object.assign(@spot, $part, $part);
        { const { x, ...others } = @spot; others.y++; print(x, " ", others.y, " ", others.z ?? "-"); }
        { const n = $upTo3; const row = new Array<number>(n); for (let i = 0; i < n; i++) row[i] = i + $value; print(row.join()); }`,
    },
    show: 'print(@stock.a, " ", @spot.x, " ", @spot.y, " ", @spot.z ?? "-", " ", @tag.n);',
  },
};
