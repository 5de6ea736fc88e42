// Bytes to lines of Unicode. The board's own bytes pass for Shift_JIS, and now and then for UTF-8, so a guess
// that rests on little evidence comes with the reading that it turned down.
import { listingMessages } from "../diagnostics/catalogue/listing.ts";
import { programFailure } from "../diagnostics/diagnostic.ts";
import { type BoardText, fromBytes, toBytes, toUnicode } from "../firmware/charset.ts";
import type { Encoding, TextEncoding } from "./listing.ts";

export interface Guess {
  readonly encoding: TextEncoding;
  readonly rival?: TextEncoding;
}

/** A last line that the board ignores and that no other encoding can hold. */
export const RAW_MARK: BoardText = "'\xff\n";

export const LINE_END = /\r\n|[\r\n\u2028\u2029]/;
const NUMBERED = /^[ \t]*(\d|\x82[\x4f-\x58])/;
const SHIFT_JIS_LEAD = /[\x81-\x9f\xe0-\xfc]/;
/** Single bytes, kana, and the rows of punctuation, kana and everyday kanji. */
const EVERYDAY_SHIFT_JIS = /[^\x80-\xa0\xe0-\xff]|[\x81-\x84\x87-\x97][\x40-\x7e\x80-\xfc]|\x98[\x40-\x72]/g;
/** Two different full-width kana or letters in a row. */
const SHIFT_JIS_WORD = /([ぁ-ヶー０-ｚ])(?!\1)[ぁ-ヶー０-ｚ]/;
/** A full-width space, sign or letter before any string, comment or label, where a graphic would be an error. */
const WIDE_IN_CODE = /^(?:(?!REM)[^"'@\n\x80-\xff])*[\x81\x82][^\x80-\x9f]/im;
const UTF8_KANA = /(\xef[\xbd\xbe][\x80-\xbf]|\xe3[\x81-\x83][\x80-\xbf]){2}/;
const EUC_KANA = /(\x8e[\xa1-\xdf]){2}|([\xa4\xa5][\xa1-\xf6]|\xa1\xbc){3}/;

function tryDecode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** By its byte order mark, or by the NUL beside each ASCII character. */
export function guessUtf16(bytes: Uint8Array): TextEncoding | undefined {
  for (const [encoding, low, high] of [["utf-16le", 0, 1] as const, ["utf-16be", 1, 0] as const]) {
    if (bytes[low] === 0xff && bytes[high] === 0xfe) return encoding;
    if (bytes.includes(0) && /^[ \t]*\d+ ?[A-Z?']/im.test(tryDecode(bytes, encoding) ?? "")) return encoding;
  }
  return undefined;
}

export function guessEncoding(bytes: Uint8Array): Guess {
  const raw = fromBytes(bytes);
  if (raw.endsWith(`\n${RAW_MARK}`)) return { encoding: "raw" };
  if (raw.startsWith("\xef\xbb\xbf") || !/[\x80-\xff]/.test(raw)) return { encoding: "utf-8" };
  const unicode = tryDecode(bytes, "utf-8");
  if (unicode !== undefined) return utf8OrKana(raw, unicode);
  // UTF-8 with a damaged byte: decoding it will say where.
  if (UTF8_KANA.test(raw)) return { encoding: "utf-8" };
  if (EUC_KANA.test(raw) && tryDecode(bytes, "euc-jp")) return { encoding: "raw", rival: "euc-jp" };
  return rawOrShiftJis(raw);
}

/** ﾃｷ in the board's bytes is ÷ in UTF-8, and ÷ is how some listings write byte F7. */
function utf8OrKana(raw: BoardText, unicode: string): Guess {
  if (/[\x80-\xa0\xe0-\xff]/.test(raw) || !/[^\0-\x7f¥]/.test(unicode)) return { encoding: "utf-8" };
  const standIns = !/[^\0-\xff\u017f-\u01ff]/.test(unicode) && !raw.startsWith("\x13\x0c");
  return standIns ? { encoding: "utf-8", rival: "raw" } : { encoding: "raw", rival: "utf-8" };
}

function rawOrShiftJis(raw: BoardText): Guess {
  const wide = raw.split(LINE_END).filter((line) => SHIFT_JIS_LEAD.test(line));
  const code = wide.filter((line) => NUMBERED.test(line)).join("\n");
  const notes = wide.filter((line) => !NUMBERED.test(line) && !line.includes('"')).join("\n");
  const hasJapaneseNotes = /[ぁ-ヶ一-龠]/.test(tryDecode(toBytes(notes), "shift_jis") ?? "");
  const decoded = tryDecode(toBytes(wide.join("\n")), "shift_jis");
  if (decoded === undefined || code.replace(EVERYDAY_SHIFT_JIS, "") !== "") return { encoding: "raw" };
  if (code === "") return { encoding: hasJapaneseNotes ? "shift_jis" : "raw" };
  if (WIDE_IN_CODE.test(code)) return { encoding: "shift_jis", rival: "raw" };
  // Blocks and box lines pair up with each other, where Japanese soon has a second byte outside their range.
  const onlyGraphics = !SHIFT_JIS_LEAD.test(code.replace(/[\x81-\x9f][\x80-\x9f]/g, ""));
  if (onlyGraphics && !hasJapaneseNotes) return { encoding: "raw" };
  const isJapanese = !onlyGraphics && (hasJapaneseNotes || SHIFT_JIS_WORD.test(decoded));
  return isJapanese ? { encoding: "shift_jis", rival: "raw" } : { encoding: "raw", rival: "shift_jis" };
}

function decodeLine(line: BoardText, encoding: TextEncoding): string | undefined {
  if (encoding !== "raw" && /[\x80-\xff]/.test(line)) return tryDecode(toBytes(line), encoding);
  return line.replace(/[\x80-\xff]+/g, toUnicode);
}

export function decodeLines(bytes: Uint8Array, encoding: TextEncoding, file: string): string[] {
  const fail = (index: number): never => {
    throw programFailure(listingMessages["bad-encoding"](file, encoding, index + 1));
  };
  const whole = encoding.startsWith("utf") ? tryDecode(bytes, encoding) : undefined;
  if (whole !== undefined) return splitLines(whole);
  if (encoding.startsWith("utf-16")) {
    return fail(splitLines(new TextDecoder(encoding).decode(bytes)).findIndex((line) => line.includes("\ufffd")));
  }
  return splitLines(fromBytes(bytes)).map((line, index) => decodeLine(line, encoding) ?? fail(index));
}

/** Old editors end a file with 1A, and XMODEM and EEPROM tools pad it. */
export function splitLines(text: string): string[] {
  let end = text.length;
  while (text[end - 1] === "\0" || text[end - 1] === "\x1a") end--;
  return text.slice(0, end).split(LINE_END);
}

/** Text that is not a listing. An editor on Japanese Windows may save it as Shift_JIS or UTF-16. */
export function decodeText(bytes: Uint8Array, file: string, asked?: Encoding): string {
  const isShiftJis = tryDecode(bytes, "utf-8") === undefined && !UTF8_KANA.test(fromBytes(bytes));
  const guessed = guessUtf16(bytes) ?? (isShiftJis ? "shift_jis" : "utf-8");
  return decodeLines(bytes, asked === undefined || asked === "image" ? guessed : asked, file).join("\n");
}
