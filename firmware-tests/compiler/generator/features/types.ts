/** Syntax that only the type checker should see. */
import type { Feature } from "../kit.ts";

export const types: Feature = {
  erased: {
    isLight: true,
    helpers: `
      type @Count = number;
      interface @Step { (n: number): number }
      function @add(a: number): number;
      function @add(b: number, a: number): number;
      function @add(a: number, b = 7,): number { return a * 10 + b; }
      function @isOdd(n: number): n is @Count { return (n & 1) === 1; }
      function @check(flag: boolean): asserts flag is boolean { if (flag) write("!"); }
      function @first<Row extends readonly number[]>(row: Row): number { type Own = Row[0]; return row[0] as Own; }
      const @twice: @Step = (n) => n * 2;
      const @apply = <T extends number,>(step: @Step, n: T): number => step(n);
      const enum @Side { Left = 2, Right = Left + 3 }`,
    declare: `
      let @n!: @Count;
      @n = $value;
      const @row: number[] = [$plain, $plain];`,
    rules: {
      values: `
        $value satisfies number
        <number>$value
        $value as unknown as @Count
        @n!
        @add($value)
        @add($value, $value,)
        @first(@row as readonly number[])
        @apply<number>(@twice, $value)
        (@twice as @Step)($value)
        @twice!($value)
        (@row satisfies number[])[$upTo1]!
        @Side.Right as number`,
      conditions: ["Boolean(@isOdd($value))", "$condition satisfies boolean"],
      places: ["@n!", "@n as number", "@row[$upTo1]!", "(@row as number[])[$upTo1]"],
      statements: ["@check($condition);", "{ type Own = number; const own: Own = $value; write(own); }"],
    },
    show: 'print(@n, " ", @row[0], " ", @row[1]);',
  },

  generic: {
    isLight: true,
    helpers: `
      function @same<T>(given: T): T { return given; }
      function @either<T>(isFirst: boolean, first: T, second: T): T { return isFirst ? first : second; }`,
    rules: {
      values: ["@same<number>($value)", "@either<number>($condition, $value, $value)"],
      conditions: "@same<boolean>($condition)",
      texts: '@either<string>($condition, "a", "bc")',
    },
  },

  this: {
    isLight: true,
    helpers: `
      function @none(this: void): number { return 4; }
      function @both(this: void, n: number, m: number): number { return n * 10 + m; }
      function @either(this: void, n = 5, m = 7): number { return n * 10 + m; }
      function @say(this: unknown, text: string, n = 1): void { write(text, n); }
      function @each(this: void, action: (this: void, n: number) => void): void { action(1); action(2); }
      function @down(this: void, n: number, sum = 0): number { return n > 0 ? @down(n - 1, sum + n) : sum; }`,
    rules: {
      values: [
        "@none()",
        "@both($value, $value)",
        "@either()",
        "@either($value)",
        "@either($value, $value)",
        "@down($upTo3)",
      ],
      statements: `
        @say("A");
        @say("B", $value);
        @each(function (this: void, n: number) { write(n); });
        @each(function (this: void, n = 9) { write(n * 2); });`,
    },
  },
};
