/** Turns a string in the source into the board's bytes. */
import type TS from "typescript";
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { byteOfCharacter, STAND_IN_OFFSET } from "../../../firmware/charset.ts";
import type { Expression } from "../core.ts";

/** Asks for a picture in colour or in black, which the board cannot tell apart. */
const VARIATION_SELECTOR = /[\ufe0e\ufe0f]/;
/** Every way to write a character from 80 to FF, and an escaped backslash so that it is passed over. */
const HIGH_CHARACTER = /\\\\|\\(?:x|u00)[89a-f][\da-f]|\\u\{0*[89a-f][\da-f]\}|[\x80-\xff]/gi;

const HALF_WIDTH: ReadonlyMap<string, string> = new Map(
  Array.from({ length: 63 }, (_, index) => String.fromCharCode(0xff61 + index)).map((it) => [it.normalize("NFKC"), it]),
);

function boardByte(character: string): number | undefined {
  const point = character.codePointAt(0) as number;
  if (point < 0x80) return point;
  // In a listing these stand for control codes. In TypeScript they are letters.
  return point >= STAND_IN_OFFSET && point < STAND_IN_OFFSET + 0x80 ? undefined : byteOfCharacter(character);
}

/** The same words in characters that the board has, if there are such. */
function respell(source: string): string | undefined {
  const narrow = [...source].map((character) => {
    if (boardByte(character) !== undefined) return character;
    const katakana = character.replace(/[ぁ-ゖ]/, (it) => String.fromCharCode(it.charCodeAt(0) + 0x60));
    const parts = [...katakana.replace("〜", "~").normalize("NFKD")];
    return parts.map((part) => HALF_WIDTH.get(part) ?? part.replace(/[\u0300-\u036f]/, "")).join("");
  });
  const respelled = narrow.join("");
  return [...respelled].every((character) => boardByte(character) !== undefined) ? respelled : undefined;
}

export function readLiteral(node: TS.StringLiteralLike | TS.TemplateLiteralLikeNode): Expression {
  // "\xA5" is the byte A5, and "¥", the same string to JavaScript, is the board's yen sign.
  const spellings = (node.getText().match(HIGH_CHARACTER) ?? []).filter((it) => it !== "\\\\").reverse();
  let bytes = "";
  for (const character of node.text) {
    if (VARIATION_SELECTOR.test(character)) continue;
    const escaped = /[\x80-\xff]/.test(character) && spellings.pop() !== character;
    const byte = escaped ? character.charCodeAt(0) : boardByte(character);
    if (byte === undefined) {
      const respelled = respell(node.text);
      return {
        kind: "refused",
        message: say["character-not-on-board"](character, respelled && JSON.stringify(respelled)),
      };
    }
    bytes += String.fromCharCode(byte);
  }
  return { kind: "constant", value: { source: node.text, bytes } };
}
