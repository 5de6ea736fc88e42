/** Strings that are built while the program runs. They are values: a change to one must show in no other. */
import type { Feature } from "../kit.ts";

const variables = {
  helpers: `
    function @tagged(text: string, n: number): string { return n > 0 ? text + n : "-" + text; }
    function @reversed(text: string): string { let made = ""; for (const letter of text) made = letter + made; return made; }
    function @stars(count: number): string { let made = ""; while (made.length < count) made += "*"; return made; }`,
  declare: `
    let @a: string = $literal;
    let @b: string = «{$upTo3}b»;`,
  show: 'print(@a, "|", @b, "|", @a.length);',
};

const basics = {
  /** With the neighbours of the letters, and the quote that ends a text in the board's memory. */
  literal: ['""', '"a"', '"b"', '"ab"', '"Abz"', '"aab"', '" x "', '"10"', "'a\"b'", '"Z[@{"', '"\\x60A"'],
  held: ["@a", "@b"],
  bound: ["$upTo3", "$upTo3 - 2", "$upTo3 * 2", "-1"],
  texts: "$string",
};

const CHANGES = `
  $held = $string;
  $held += $literal;
  if (@a.length < 8) @a += $string;
  [@a, @b] = [@b, @a];
  { const old = $string; $held = $string; print(old); }`;

export const strings: Feature = {
  building: {
    ...variables,
    rules: {
      ...basics,
      string: [
        "$held",
        "$held",
        "$literal",
        "$string + $string",
        "$held + $value",
        "«{$value}:{$held}»",
        "String($value)",
        "($value).toString()",
        "«{$condition}»",
        "String.fromCharCode(32 + ($value & 63))",
        "chr(97 + $upTo3)",
        "hex($value, 2)",
        "$condition ? $string : $string",
        "@tagged($string, $value)",
        "@reversed($string)",
        "@stars($upTo3)",
        "$literal.repeat($upTo2)",
      ],
      compared: ["<", "<=", ">", ">=", "===", "!=="],
      values: ["$string.length", "@a.length > 1 ? @a.charCodeAt(1) : -1"],
      conditions: ["($string as string) $compared ($string as string)", '($held as string) === "ab"', "Boolean($held)"],
      statements: `${CHANGES}
        $held += $value;
        @a = @b + @a;
        if (@b.length < 5) @b += @b;
        for (let i = 0; i < 3; i++) @a += i;
        for (const letter of $held) if (@b.length < 8) @b += letter;
        for (let i = 0; i < @a.length; i++) write(@a[i], @a.charCodeAt(i), @a.charAt(i) === "a");
        switch ($string as string) { case "a": write(1); break; case "": write(2); break; default: write(3); }`,
    },
  },

  methods: {
    ...variables,
    rules: {
      ...basics,
      string: [
        "$held",
        "$held",
        "$literal",
        "$held + $literal",
        "$string.slice($bound)",
        "$string.slice($bound, $bound)",
        "$string.toUpperCase()",
        "$string.toLowerCase()",
        "$string.padStart($upTo3 + 2)",
        '$string.padStart($upTo3 * 2, "0")',
        '$string.padEnd($upTo3 + 2, "-=")',
        "String($value).padStart(4)",
        '$held[$upTo3] ?? "?"',
      ],
      values: ["$string.length", "$string.indexOf($string)", "$string.indexOf($literal)"],
      conditions: [
        "$string.includes($string)",
        "$string.startsWith($string)",
        '$held.includes("b")',
        '($held.toUpperCase() === "AB")',
      ],
      statements: `${CHANGES}
        @a = @a.slice(1) + @a.slice(0, 1);
        while (@b.length > 1) @b = @b.slice(0, -1);`,
    },
  },

  stored: {
    declare: `
      const @names: string[] = ["a", «n{$upTo3}»];
      const @card = { text: "" };`,
    rules: {
      ...basics,
      held: ["@names[$upTo1]", "@card.text"],
      string: ["$held", "$literal", "$held + $upTo3", "$held.slice(1)"],
      values: "$held.length",
      conditions: ["($held as string) === ($string as string)", "@names.includes($string)"],
      statements: [
        "$held = $string;",
        "$held += $literal;",
        "@names.reverse();",
        "for (let i = 0; i < 2; i++) @names[i] = @card.text + i;",
      ],
    },
    show: 'print(@names[0], "|", @names[1], "|", @card.text);',
  },

  lines: {
    ...variables,
    rules: {
      ...basics,
      string: ["inputLine()", 'inputLine("NAME?")', "$held", "$literal", "$string + $string"],
      values: "$string.length",
      conditions: '($string as string) === "ab"',
      statements: CHANGES,
    },
  },

  rarer: {
    ...variables,
    rules: {
      ...basics,
      string: [
        "$held",
        "$literal",
        "$held + $literal",
        "$string.trim()",
        "$string.substring($bound, $bound)",
        '$string.at($bound) ?? "?"',
        "$held.repeat($upTo2)",
        '$held.split("").reverse().join("")',
        "[...$held].join()",
      ],
      values: ["$string.lastIndexOf($literal)", "$string.indexOf($literal, $upTo3)"],
      conditions: "$string.endsWith($string)",
      statements: CHANGES,
    },
  },
};
