// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the snippets hold template literals of their own.
import type { Snippets } from "./snippet.ts";

export const text: Snippets = {
  "print ends the line and write does not": `write(); print(); write("a"); write(1, 2); print("b", -3); print(""); write("end");`,
  "neighbouring numbers stay apart": `const a = input(), b = input(); print(a, b, -a, 1, -1, (a + b) * 2, "", a); write(a); write(-b); print(2);`,
  "a quote inside a string": `print('say "hi"'); print('"'); print('""', input(), '"'); const n = input('"n"? '); write(n, '"');`,
  "text that looks like BASIC": `if (input() > 0) print("A:ELSE?1'REM"); else print("IF 1 ELSE @X"); if (input() > 0) write("ELSE"); print(";,");`,
  "spaces at the ends of a string": `print("  a  "); if (input() > 0) print(" "); print("b ");`,
  "a new line inside a string": String.raw`print("a\nb\n"); write("\n\n"); write("c\n"); print("\\");`,
  "kana and pictures": `print("ｻｲｺﾛ ｶﾞ ♥█🐱🍓¥←"); print(code("ｱ"), " ", code("a🍓", 1));`,
  "a string longer than a line": `print("${"0123456789".repeat(26)}");`,
  "template literals":
    'const a = input(); const unit = "cm"; print(`${a}+1=${a + 1}${unit}`, `${`<${a > 0}>`}`); write(`${chr(65)}${hex(a)}`);',
  "text chosen by a condition": `const a = input(); print("it is ", a > 0 ? "plus" : a < 0 ? "minus" : "", "!");`,
  "a string as a table": `const s = 'A"z ~'; for (let i = 0; i < s.length; i++) write(s.charCodeAt(i), " "); print("xyzw".charCodeAt(input() & 3), s[1], s.charAt(input() & 3));`,
  "repeat, toString and String": `const n = input(); print("ab".repeat(3), n.toString(), String(n > 0));`,
  prompts: `const a = input("A="), b = input(""), c = input(); write("d"); print(a, b, c, input("ｶｽﾞ?"));`,
  "an answer that is thrown away": `input(); let a = input(); a = input(); print(a);`,
  chr: `const n = input() & 15; print(chr(65 + n), chr(72, 105, 34), chr(0xe0 + n, 48 + n));`,
  dec: {
    source: `const n = input(); print(dec(n), "|", dec(n, 1), "|", dec(n, 3), "|", dec(n, 7), "|", dec(42, 4));`,
    inputs: [[0], [7], [-5], [123], [-123], [32767], [-32768]],
  },
  "dec with a width in a variable": {
    source: `print(dec(input(), input()), "|");`,
    inputs: [
      [5, 3],
      [-45, 6],
      [1234, 2],
    ],
  },
  "hex and bin": `const n = input(); print(hex(n), " ", hex(n, 2), " ", hex(255, 4), " ", bin(n), " ", bin(n, 4), " ", hex(n, 1 + (n & 3)));`,
};

export const memoryAndKeys: Snippets = {
  "peek and poke": `const n = input(); poke(0x700, n); poke(WRITABLE_GLYPHS + 1, 1, 2, n + 1); poke(0x708 + (n & 3), 300); print(peek(0x700), " ", peek(0x703), " ", peek(0x710));`,
  "poke evaluates its bytes before it writes": `poke(0x700, peek(0x701), peek(0x700)); poke(peek(0x702) % 2 + 0x702, 1, peek(0x702), peek(0x703));`,
  "neighbouring pokes that read each other": `poke(0x700, input()); poke(0x701, peek(0x700) + 1); poke(0x702, peek(0x701) + 1); poke(0x710, 0);
    poke(0x710 + peek(0x710), 5); poke(0x710 + peek(0x710) + 1, 6);`,
  "a peek is not moved past a poke": `const old = peek(0x700); poke(0x700 + (input() & 1), 9); print(old, " ", peek(0x700), " ", old + peek(0x700));`,
  "copy, overlapping and of no length": `const n = input() & 3; copy(0x710, 0x700, 8); copy(0x701, 0x700, n); copy(0x720, 0x721, 4); copy(0x730, 0x700, 0);`,
  copyBackward: `const n = input() & 3; copyBackward(0x708, 0x707, 8); copyBackward(0x720, 0x721, n);`,
  "a copy whose length turns out negative": `const n = -1 - (input() & 3); copy(0x710, 0x720, n); copyBackward(0x730, 0x740, n);`,
  "str and textLength": `poke(0x700, 72, 105, 33, 0, 65, 34); print(str(0x700), "|", str(0x700, 2), "|", str(0x704), "|", str(0x703), textLength(0x700 + (input() & 3)), textLength(0x704));`,
  "random numbers are drawn in order, used or not": `random(5); const a = random(100), b = random(100); print(b, " ", a, " ", random(10) - random(10), " ", random(1), random(0), random(9) * 0, random(input()), " ", random(1000));`,
  "a random number is drawn once": `const r = random(100); for (let i = 0; i < 2; i++) write(r, " "); print(r - r, Math.max(random(9), 4), Math.sign(random(3) - 1), random(50) >> 1);`,
  seedRandom: {
    since: "1.1",
    source: `const before = random(100); seedRandom(input()); const a = random(100); seedRandom(7); print(before, " ", a, " ", random(100));`,
  },
  inkey: {
    keys: "AB\x1cDE",
    source: `const a = inkey(), b = inkey(); print(b, " ", a); if (inkey() === Key.Left) print("left"); inkey(); let k = 0; while ((k = inkey())) write(chr(k)); print(inkey());`,
  },
  constants: `print(SCREEN, " ", SCREEN_WIDTH, " ", SCREEN_HEIGHT, " ", Key.Up, Key.Down, Key.Right, Key.Space);`,
};
