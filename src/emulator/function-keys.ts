import { type BoardText, Control, fromBytes } from "../firmware/charset.ts";

const COMMANDS = ["CLS\n", "LOAD", "SAVE", "LIST\n", "RUN\n", "?FREE()\n", "OUT0\n", "VIDEO1\n", "FILES"];

/** What F1 to F9 type on the board's keyboard. Each first clears the row. */
export const FUNCTION_KEYS: ReadonlyMap<string, BoardText> = new Map(
  COMMANDS.map((command, index) => [`F${index + 1}`, fromBytes([Control.DeleteLine]) + command]),
);
