/** Arrays of rows, and of elements narrower than a cell. */
import type { Feature } from "../kit.ts";

export const grids: Feature = {
  ragged: {
    helpers: `
      const @ROWS: number[][] = [[$constant], [], [$digit, $constant, 2], [7, $digit]];
      const @MAPS: string[][] = [["#.", "#"], ["", "..#", "#.#"]];
      function @sum(row: number[]): number { let sum = 0; for (const n of row) sum += n; return sum; }`,
    rules: {
      row: "@ROWS[$upTo3]",
      values: [
        "$row.length",
        "@ROWS[2][$upTo2]",
        "$row[$upTo2] ?? -1",
        "@sum($row)",
        "$row.indexOf($value)",
        "@MAPS[$upTo1][$upTo1].length",
      ],
      texts: "@MAPS[$upTo1][$upTo1]",
      statements: `
        for (const n of $row) write(n, ",");
        for (const row of @ROWS) write(row.length);
        @ROWS.forEach((row, y) => write(y * @sum(row)));
        for (const [y, row] of @MAPS[$upTo1].entries()) print(y, row, row.indexOf("#"));`,
    },
  },

  rows: {
    declare: "const @grid: number[][] = $start;",
    rules: {
      start: [
        "[[$plain, 1], [2, $value], [4, 5]]",
        "Array.from({ length: 3 }, (_, y) => new Array<number>(2).fill(y))",
      ],
      row: "@grid[$upTo2]",
      places: "$row[$upTo1]",
      values: ["$row[$upTo1]", "@grid.findIndex((row) => row[0] > $plain)"],
      conditions: "$row === $row",
      statements: `
        $places = $value;
        $row = [...$row];
        $row = $row.slice();
        $row = [$value, $plain];
        $row = $row;
        $row.fill($value);
        [@grid[0], @grid[1]] = [@grid[1], @grid[0]];
        @grid.reverse();
        { const old = $row; $row = [8, 9]; old[0]++; print(old[0], " ", old[1]); }
        { @grid.splice($upTo2, 1); @grid.unshift([0, 0]); }
        { for (let y = 2; y > 0; y--) @grid[y] = @grid[y - 1]; @grid[0] = new Array<number>(2).fill(0); }`,
    },
    show: 'for (const row of @grid) write(row[0]++, " ", row[1], ";");',
  },

  /** Some have more elements than there are cells. */
  booleans: {
    choices: { width: ["4", "10", "16", "17"], height: ["4", "4", "12", "20"] },
    declare:
      "const @well: boolean[][] = Array.from({ length: $height }, () => new Array<boolean>($width).fill(false));",
    rules: {
      x: ["$upTo3", "$width - 1 - $upTo1"],
      row: ["@well[$upTo1]", "@well[$height - 1 - $upTo1]"],
      values: ["$row.indexOf(true)", "$row.filter(Boolean).length", "Number($row[$x])"],
      conditions: [
        "Boolean($row[$x])",
        "$row.every((cell) => cell)",
        "$row.slice(1, 3).some(Boolean)",
        "$row.includes(true)",
      ],
      texts: '$row.map((cell) => (cell ? "#" : ".")).join("")',
      statements: `
        $row[$x] = $condition;
        $row[$x] = true;
        $row.fill($condition);
        $row = [...$row];
        { const row = $row; row[$x] = !row[$x]; }
        for (let y = 3; y > 0; y--) @well[y] = [...@well[y - 1]];`,
    },
    show: 'for (const y of [0, 1, $height - 2, $height - 1]) print(@well[y].indexOf(true), " ", @well[y].indexOf(false), @well[y][$width - 1], @well[y][2]);',
  },

  typed: {
    choices: { Kind: ["Uint8Array", "Uint8Array", "Int8Array", "Int16Array"] },
    helpers: `
      const @TABLE = new $Kind([$constant, 200, 0, 34]);
      function @sum(all: $Kind): number { let sum = 0; for (let i = 0; i < all.length; i++) sum += all[i]; return sum; }`,
    declare: "const @a = $start;",
    rules: {
      start: ["new $Kind(4)", "new $Kind(5).fill($value)", "new $Kind([$value, $plain, -1, 300])"],
      array: ["@a", "@a", "@TABLE"],
      places: "@a[$upTo3]",
      values: [
        "$array[$upTo3]",
        "@a[$upTo3] = $value",
        "++@a[$upTo3]",
        "@a[$upTo3]--",
        "@a[$upTo3] += 200",
        "@sum($array)",
        "$array.indexOf($value)",
        "$array.map((n) => n * 3)[$upTo3]",
      ],
      conditions: "$array.some((n) => n > $plain)",
      statements: [
        "$places = $value;",
        "$places -= $value;",
        "@a.fill($value, $upTo3);",
        "@a.sort();",
        "@a.reverse();",
        "$array.forEach((n) => write(n));",
      ],
    },
    show: 'for (const n of @a) write(n, " ");',
  },

  i2c: {
    choices: { Kind: ["Uint8Array", "Uint8Array", "Int16Array"] },
    declare: `
      const @command = new Uint8Array([$upTo1, $plain]);
      const @data = new $Kind(3);`,
    rules: {
      command: ["@command", "new Uint8Array([$upTo1, 255])"],
      places: ["@command[$upTo1]", "@data[$upTo2]"],
      values: "@data[$upTo2]",
      conditions: [
        "i2cRead(0x50 + $upTo1, $command, 1, @data, 1 + $upTo2)",
        "i2cWrite(0x50, $command, 2, @data, 1 + $upTo2)",
      ],
      statements: ["$conditions;", "$places = $value;", "i2cWrite(0x50, $command, 1, new Int16Array([$value]), 2);"],
    },
    show: 'for (const n of @data) write(n, " ");',
  },
};
