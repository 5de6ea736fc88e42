// What `ichigo/board` holds when JavaScript imports it, as a test does. scripts/build.js fills board/index.d.ts in with these.
import { boardConstant } from "../compiler/front/board-functions.ts";
import { libraryMessages } from "../diagnostics/catalogue/cli.ts";
import { byteOfCharacter } from "../firmware/charset.ts";
import { DEFAULT_TARGET, firmwareOf } from "../firmware/firmware.ts";

export function constantNamed(name: string): number | undefined {
  return boardConstant(name, firmwareOf(DEFAULT_TARGET));
}

/** The compiler works `code("A")` out, so it is a constant like the others. */
function code(text: unknown, index: unknown = 0): number | undefined {
  const character = typeof text === "string" ? [...text.replace(/[\ufe0e\ufe0f]/g, "")][Number(index)] : undefined;
  if (character === undefined) return undefined;
  return byteOfCharacter(character) ?? (character <= "\xff" ? character.charCodeAt(0) : undefined);
}

export function functionNamed(name: string): (text: unknown, index?: unknown) => number {
  return (text, index) => {
    const constant = name === "code" ? code(text, index) : undefined;
    if (constant !== undefined) return constant;
    const { text: words, advice } = libraryMessages["needs-a-board"](name);
    throw new Error([words.en, advice?.en, words.ja, advice?.ja].join("\n"));
  };
}
