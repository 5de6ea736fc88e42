/** Writes values as text, to the screen or into a buffer. */
import { languageMessages as say } from "../../../diagnostics/catalogue/typescript-language.ts";
import { Control } from "../../../firmware/charset.ts";
import type { TreeExpression, TreeFunction, TreePrintPart, TreeVariable } from "../../tree.ts";
import { everyRelease } from "../board-functions.ts";
import { ascii } from "../core.ts";
import type { Site } from "../infer/heap.ts";
import type { Instance } from "../infer/instance.ts";
import { constant as constantAtom, isLarge, spelling } from "../infer/types.ts";
import { constant, ONE, read, ZERO } from "./build.ts";
import {
  addressOf,
  allocate,
  countOf,
  inOwnVariable,
  itemColumn,
  loadItem,
  save,
  setCount,
  startOf,
  storeOf,
} from "./columns.ts";
import { dispatch, numberOf } from "./convert.ts";
import { Frame } from "./frame.ts";
import { byteAt, lengthOf } from "./strings.ts";
import { requireSupport } from "./support.ts";
import {
  type Case,
  isAbsentCase,
  isBuffer,
  known,
  literalOf,
  NOTHING,
  number,
  onlyCase,
  type Reference,
  single,
  type Value,
} from "./values.ts";

export const textOf = (source: string): Value => known(constantAtom(ascii(source)));
export const NEW_LINE = textOf("\n");

const SCREEN_CODES: readonly number[] = [Control.ClearBelow, Control.Home, Control.Locate];

/** Refuses the codes that do one thing on the target and another on a later firmware. */
export function checkCodes(frame: Frame, bytes: string): void {
  for (const code of new Set(Array.from(bytes, (byte) => byte.charCodeAt(0)))) {
    const what = `"\\x${code.toString(16).toUpperCase().padStart(2, "0")}"`;
    if (code === Control.VerticalTab) requireSupport(frame, what, (it) => !it.has("verticalTab"));
    else if (SCREEN_CODES.includes(code)) requireSupport(frame, what, (it) => it.has("screenCodes"));
  }
}

/** A constant as JavaScript's `String` spells it. Undefined for what is not constant. */
function spell(frame: Frame, one: Case): string | undefined {
  if (one.kind === "record" || (one.kind === "reference" && !isBuffer(one))) frame.refuse(say["print-array"]());
  if (one.kind !== "constant") return undefined;
  if (one.atom.kind !== "constant") frame.refuse(say["print-array"]());
  if (one.atom.isBits && isLarge(one.atom) && !frame.isWide) frame.refuse(say["negative-pattern"]());
  return spelling(one.atom).bytes;
}

/** The values with each that is only others joined replaced by those. */
function piecesOf(values: readonly Value[]): Value[] {
  return values.flatMap((value) => {
    const one = onlyCase(value);
    return one?.kind === "text" && !one.text.writer ? piecesOf(one.parts) : literalOf(one)?.bytes === "" ? [] : value;
  });
}

/** A piece as a part of PRINT, if it can be one. */
function partOf(frame: Frame, value: Value): TreePrintPart | undefined {
  const spelled = value.cases.map((one) => spell(frame, one));
  checkCodes(frame, spelled.join(""));
  if (spelled.every((text) => text !== undefined)) {
    return spelled.length === 1
      ? { kind: "text", text: spelled[0] as string }
      : { kind: "pick", among: spelled, index: value.tag };
  }
  const one = onlyCase(value);
  const has = (word: string): boolean => everyRelease(frame.translation.target, (it) => it.surelyHasWord(word));
  if (one?.kind === "number") return { kind: "number", value: one.value };
  if (one?.kind === "character") return { kind: "format", word: "CHR$(", args: [one.value] };
  if (one?.kind === "text" && one.text.word && has(one.text.word)) {
    const given = one.parts.filter((part) => !part.cases.every(isAbsentCase));
    return { kind: "format", word: one.text.word, args: given.map((part) => numberOf(frame, part)) };
  }
  if (one?.kind !== "reference" || !one.isQuotable || !has("STR$(")) return undefined;
  return {
    kind: "format",
    word: "STR$(",
    args: [frame.binary("+", addressOf(frame, one), startOf(frame, one)), countOf(frame, one)],
  };
}

/** One function for each pool of buffers adds a byte, and makes sure of the room for it. */
function append(frame: Frame, buffer: Reference, byte: TreeExpression): void {
  const store = storeOf(frame, buffer);
  if (!store.appender) {
    const parameters: TreeVariable[] = [];
    const tree: TreeFunction = { name: "(append)", place: frame.place, charge: "caller", parameters, body: [] };
    const inner = new Frame(frame.translation, frame.instance, tree, frame.place);
    parameters.push(inner.temporary(undefined, buffer.pointsTo), inner.temporary());
    const [index, given] = parameters.map(read) as [TreeExpression, TreeExpression];
    const own = { ...buffer, index };
    inner.emit({ kind: "reserve", room: store.room as never, count: inner.binary("+", countOf(inner, own), ONE) });
    save(inner, itemColumn(inner, store), inner.binary("+", startOf(inner, own), countOf(inner, own)), number(given));
    setCount(inner, own, inner.binary("+", countOf(inner, own), ONE), false);
    tree.body = inner.out;
    store.appender = tree;
  }
  frame.emit({
    kind: "evaluate",
    value: { kind: "call", callee: store.appender, args: [buffer.index, byte], place: frame.place },
  });
}

/** Up to this long, a constant is added byte by byte and not in a loop. */
const SHORT_TEXT = 3;

function writeBytes(frame: Frame, value: Value, buffer: Reference | undefined): void {
  const put = (byte: TreeExpression): void =>
    buffer
      ? append(frame, buffer, byte)
      : frame.emit({ kind: "print", parts: [{ kind: "format", word: "CHR$(", args: [byte] }] });
  const length = frame.keep(lengthOf(frame, value));
  if (length.kind !== "constant" || length.value > SHORT_TEXT)
    frame.repeat(length, (index) => put(byteAt(frame, value, index)));
  else for (let index = 0; index < length.value; index++) put(byteAt(frame, value, constant(index)));
}

/** Writes a piece that takes statements of its own, and then `ending`. */
function writeApart(frame: Frame, value: Value, ending: readonly Value[], buffer: Reference | undefined): void {
  const { analysis, rules } = frame.translation;
  const spelled = value.cases.map((one) => spell(frame, one));
  const one = onlyCase(value);
  const rest = (first: Value): Value => {
    write(frame, [first, ...ending], buffer);
    return NOTHING;
  };
  const isConstant = spelled.every((text) => text !== undefined);
  if (!one && !isConstant) dispatch(frame, value, NOTHING, (each) => rest(single(each)));
  else if (one?.kind === "boolean")
    frame.branch(
      one.value,
      () => rest(textOf("true")),
      () => rest(textOf("false")),
    );
  else {
    if (isConstant) writeBytes(frame, { ...value, cases: spelled.flatMap((text) => textOf(text).cases) }, buffer);
    else if (one?.kind === "text") rules.call(frame, one.text.writer as Instance, one.parts, buffer);
    else if (one?.kind !== "number" && one?.kind !== "wide") writeBytes(frame, value, buffer);
    else rules.call(frame, analysis.spellers.get(one.kind) as Instance, [NOTHING, value], buffer);
    write(frame, ending, buffer);
  }
}

/** The values must be plain. Without a buffer, they go to the screen. */
export function write(frame: Frame, values: readonly Value[], buffer: Reference | undefined): void {
  const pieces = piecesOf(values);
  let parts: TreePrintPart[] = [];
  for (const [at, piece] of pieces.entries()) {
    const part = buffer ? undefined : partOf(frame, piece);
    frame.spend();
    if (part) {
      if (parts.length === 0) frame.emit({ kind: "print", parts });
      parts.push(part);
      continue;
    }
    parts = [];
    // A new line costs nothing at the end of each arm, and a statement after them.
    const endsLine = at === pieces.length - 2 && pieces.at(-1) === NEW_LINE;
    writeApart(frame, piece, endsLine ? [NEW_LINE] : [], buffer);
    if (endsLine) return;
  }
}

/** A string that starts with one from the same pool takes its place if nothing else needs it, so `+=` copies nothing. */
export function toBuffer(frame: Frame, strings: readonly Value[], shape: Reference): Reference {
  const pieces = piecesOf(strings).map((piece) => frame.hold(piece));
  const first = pieces[0] && onlyCase(pieces[0]);
  const spare = first?.kind === "reference" && first.pool === shape.pool ? inOwnVariable(frame, first) : undefined;
  const buffer = { ...shape, index: allocate(frame, shape.pool.sites[0] as Site, spare).index };
  if (!spare) setCount(frame, buffer, ZERO, false);
  else {
    frame.branch(frame.binary("!=", buffer.index, spare.index), () => {
      const column = itemColumn(frame, storeOf(frame, buffer));
      const count = frame.keep(countOf(frame, spare));
      setCount(frame, buffer, count, false);
      frame.repeat(count, (index) =>
        save(frame, column, frame.binary("+", startOf(frame, buffer), index), loadItem(frame, spare, index)),
      );
    });
  }
  write(frame, pieces.slice(spare ? 1 : 0), buffer);
  return buffer;
}
