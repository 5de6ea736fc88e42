/** Objects with identity: what is changed through one name must show through the others, and through no copy. */
import type { Feature } from "../kit.ts";

const POINT = `
      interface @P { x: number; y: number }
      function @make(x: number, y = 3): @P { return { x, y }; }
      function @moved(p: @P, by: number): @P { return { ...p, x: p.x + by }; }
      function @nudge(p: @P, by: number): @P { p.y += by; return p; }
      function @larger(p: @P, q: @P): @P { return p.x > q.x ? p : q; }
      function @mix(p: @P, q: @P): number { p.x++; q.x *= 2; return p.x - q.y; }
      function @sum({ x, y }: @P): number { return x + y; }
      function @flip(p: @P): void { [p.x, p.y] = [p.y, p.x]; }
      function @walk(p: @P, q: @P, n: number): void { if (n > 0) { @walk(q, p, n - 1); p.x += n; } }`;

const point = {
  field: ["x", "y"],
  fresh: [
    "{ x: $value, y: $value }",
    "{ y: $value, x: $plain }",
    "@make($value)",
    "{ ...$held, y: $value }",
    "@moved($any, $value)",
  ],
  any: ["$held", "$held", "$fresh", "@nudge($any, $plain)", "@larger($any, $any)", "$condition ? $any : $any"],
  places: "$held.$field",
  values: ["$held.$field", "$any.$field", "@sum($any)", "@mix($held, $held)"],
  conditions: ["$held === $held", "$held !== @larger($held, $any)"],
};

export const records: Feature = {
  /** Never aliased, so it should be plain variables. */
  lone: {
    declare: 'const @a = { x: $value as number, y: $value as number, on: Boolean($condition), name: "A" };',
    rules: {
      places: ["@a.x", "@a.y", '@a["x"]'],
      values: "$places",
      conditions: "@a.on",
      texts: "@a.name",
      statements: `
        @a.on = $condition;
        @a.name = $condition ? "B" : "CC";
        [@a.x, @a.y] = [@a.y, $value];
        { const { x, y: other } = @a; @a.x = $value; print(x, " ", other); }`,
    },
    show: 'print(@a.x, " ", @a.y, @a.on, @a.name);',
  },

  aliases: {
    helpers: POINT,
    declare: `
      const @a: @P = { x: $value, y: $plain };
      let @b: @P = { x: $digit, y: $plain };
      let @c: @P = $condition ? @a : @b;`,
    rules: {
      ...point,
      held: ["@a", "@b", "@c"],
      variable: ["@b", "@c"],
      statements: `
        $variable = $any;
        $variable = $fresh;
        $places = $value;
        [@b, @c] = [@c, @b];
        @b = { x: @b.y, y: @b.x };
        @flip($held);
        @walk($held, $held, $upTo3);
        { const old = $variable; $variable = $fresh; old.x += 1; print(old.x, " ", old.y); }
        { const copy = { ...$held }; $places = $value; copy.y++; print(copy.x, " ", copy.y); }
        { const { x, y } = $any; $statement print(x, " ", y); }
        for (let i = 0; i < 3; i++) { const p = @make(i, $plain); if ($condition) $variable = p; p.x += 10; }
        for (let i = 0; i < 3; i++) { @c = @b; @b = @moved(@b, i); write(@c.x, ","); }`,
    },
    show: 'for (const p of [@a, @b, @c]) write(p.x, " ", p.y++, ";");',
  },

  nested: {
    helpers: `${POINT}
      interface @Box { at: @P; size: @P; marks: number[] }
      function @grown({ at, size: { x, y }, marks }: @Box): @Box { return { at, size: { x: x + 1, y }, marks }; }`,
    declare: `
      const @a: @P = { x: $value, y: $digit };
      const @box: @Box = { at: @a, size: { x: $plain, y: $digit }, marks: [$plain, 0] };
      let @other: @Box = { at: { x: 1, y: 2 }, size: @box.size, marks: [3, 4] };`,
    rules: {
      ...point,
      outer: ["@box", "@other"],
      held: ["$outer.at", "$outer.size", "@a"],
      places: ["$held.$field", "$outer.marks[$upTo1]"],
      statements: `
        $places = $value;
        $outer.at = $any;
        $outer.size = $fresh;
        @other = { ...@box };
        @other = { ...@other, at: { ...@other.at, x: $value } };
        @other = @grown($outer);
        { const { at, size: { x } } = $outer; at.y = x; $outer.at = $fresh; print(at.x); }`,
    },
    show: `
      @a.x++;
      for (const { at, size, marks } of [@box, @other]) print(at.x, " ", at.y, " ", size.x++, " ", size.y, " ", marks[0]++, marks[1]);`,
  },

  rows: {
    helpers: POINT,
    declare: `
      const @row: @P[] = $start;
      let @chosen: @P = @row[$upTo2];`,
    rules: {
      ...point,
      start: [
        "[{ x: $digit, y: $plain }, { x: $plain, y: 0 }, @make($value)]",
        "Array.from({ length: 3 }, (_, i) => ({ x: i, y: $plain }))",
        "new Array<@P>(3).fill({ x: $plain, y: 1 })",
      ],
      held: ["@row[$upTo2]", "@row[$upTo2]", "@chosen"],
      statements: `
        $places = $value;
        @chosen = $any;
        @row[$upTo2] = $any;
        [@row[0], @row[2]] = [@row[2], @row[0]];
        for (const p of @row) p.$field += $plain;
        for (const { x, y } of @row) write(x - y, ",");
        for (const p of @row) if (p.x > @chosen.x) @chosen = p;
        for (let i = 2; i > 0; i--) @row[i] = @row[i - 1];
        for (let i = 0; i < 3; i++) @row[i] = @moved(@row[2 - i], i);`,
    },
    show: `
      @chosen.y += 100;
      for (const p of @row) write(p.x++, " ", p.y, ";");`,
  },

  /** Made in loops, and kept or dropped: a record that is reused too soon shows here. */
  pool: {
    helpers: POINT,
    declare: `
      let @list: @P[] = $start;
      let @last: @P = { x: $plain, y: 0 };`,
    rules: {
      ...point,
      start: ["[]", "[{ x: $digit, y: $plain }]", "[@make($plain), @make($digit, 1)]"],
      held: ["@last", "@list.length > 0 ? @list[@list.length - 1] : @last"],
      test: ["(p) => p.x > $plain", "({ y }) => (y & 1) === 0", "(p) => p !== @last", "(p) => ++p.y < 4"],
      values: [
        "@last.$field",
        "@list.length",
        "@list.indexOf(@last)",
        "@list.findIndex($test)",
        "@list.reduce((sum, p) => sum + p.x, 0)",
      ],
      statements: `
        if (@list.length < 4) @list.push($any);
        if (@list.length < 4) @list.unshift($fresh);
        if (@list.length > 0) @last = @list.pop()!;
        if (@list.length > 0) @last = @list.shift()!;
        @last = $any;
        @list = @list.filter($test);
        @list = @list.map((p) => @moved(p, 1));
        @list.splice($upTo1, 1);
        @list.sort((p, q) => (p.x & 3) - (q.x & 3));
        @list.forEach((p, i) => { p.x += i; });
        @last = @list.reduce(@larger, @last);
        for (let i = 0; i < 3; i++) { const p = { x: i, y: $plain }; if (@list.length < 4 && $condition) @list.push(p); p.y++; }
        for (let i = 0; i < 12; i++) { @list.push({ x: i, y: @last.x }); if (@list.length > 2) @last = @list.shift()!; }`,
    },
    show: `
      print(@last.x++, " ", @last.y);
      for (const p of @list) write(p.x++, " ", p.y, ";");`,
  },
};
