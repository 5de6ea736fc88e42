/** Text that is read from memory, with writes and calls around the read. */
import type { Feature } from "../kit.ts";

/** The text stays within eight bytes, clear of the core's buffer, and holds no control code. */
const text = {
  isLight: true,
  helpers: `
    function @change(at: number, byte: number): number { poke(at, byte); return byte; }
    function @say(text: string): void { write(text, "/"); }
    function @sayLater(text: string, byte: number): void { poke(0x740, byte); write(text, "/"); }
    function @read(at: number): string { return str(at); }`,
  declare: "poke(0x740, $byte, $byte, $byte, $byte, 0, 0, 0, 0);",
  show: "print(str(0x740));",
};

const rules = {
  at: ["0x740", "0x740", "0x740 + $upTo3"],
  byte: ["65 + $digit", "97 + $upTo3", "48 + $upTo3", "$upTo1 * 34"],
  read: ["str($at)", "str($at)", "str($at, $upTo3)"],
  write: ["poke($at, $byte)", "poke($at, $byte, $byte)", "copy($at, 0x740, 2)", "@change($at, $byte)"],
  values: ["textLength($at)", "@change($at, $byte)", "textLength($at) + @change($at, $byte) + textLength($at)"],
};

export const memory: Feature = {
  /** Nothing comes between the read and the print. */
  read: {
    ...text,
    rules: {
      ...rules,
      statements: `
        $write;
        write($read);
        print($value, $read);
        write(«[{$read}]»);
        { const before = textLength($at); $write; write(before, textLength($at)); }`,
    },
  },

  held: {
    ...text,
    rules: {
      ...rules,
      texts: ["$read", '$read + "-"', "«<{$read}>»", "@read($at)", '$condition ? $read : "no"'],
      statements: `
        $write;
        print($texts, @change($at, $byte), $texts);
        print(«{$read}{@change($at, $byte)}»);
        @say($texts);
        @sayLater($texts, $byte);
        { const held = $texts; $write; print(held, "->", $read); }
        { const held = $texts; $statement write(held); $statement write(held); }
        { const held = $texts; for (let i = 0; i < 2; i++) { write(held); $write; } }`,
    },
  },
};
