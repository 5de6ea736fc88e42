/**
 * Assembly text to bytes that run at any multiple of 4. Beside the instructions of thumb.ts it reads `name:`, branches
 * to a name, `ldr r0, =1234`, `adr r0, name`, and data as `.byte`, `.hword` or `.word`.
 */
import { encode, longConstant, opposite } from "./thumb.ts";

export interface Row {
  readonly offset: number;
  readonly text: string;
  readonly bytes: readonly number[];
}

const WIDTHS: Readonly<Record<string, number>> = { ".byte": 1, ".hword": 2, ".word": 4 };
const BRANCH = /^b(\w\w|l|) (.*)$/;
const LITERAL = /^ldr (r\d), =(-?\d+)$/;

export const isLabel = (line: string): boolean => line.endsWith(":");

const littleEndian = (value: number, width: number): number[] =>
  Array.from({ length: width }, (_, at) => (value >> (8 * at)) & 255);

/** The real instructions for a line. What it names may be too far away for the short ones. */
function resolve(line: string, offset: number, labels: ReadonlyMap<string, number>, isFar: boolean): string[] {
  const distance = (label: string, from: number): number => (labels.get(label) ?? from) - from;
  const aligned = (offset + 4) & ~3;
  const [, condition, target] = BRANCH.exec(line) ?? [];
  if (target && isFar && condition?.length === 2)
    return [`b${opposite(condition)} 0`, `b ${distance(target, offset + 6)}`];
  if (target) return [`b${condition} ${distance(target, offset + 4)}`];
  const [, register, value] = LITERAL.exec(line) ?? [];
  if (register && isFar) return longConstant(register, Number(value));
  if (register) return [`ldr ${register}, [pc, #${distance(`=${value}`, aligned)}]`];
  const [, to, table] = /^adr (r\d), (.*)$/.exec(line) ?? [];
  if (!table) return [line];
  if (!isFar) return [`add ${to}, pc, #${distance(table, aligned)}`];
  const far = Math.max(0, distance(table, offset + 10));
  return [`movs ${to}, #${far >> 8}`, `lsls ${to}, ${to}, #8`, `adds ${to}, #${far & 255}`, `add ${to}, pc`];
}

/** `data` follows the code and its constants, with each label at a multiple of 4. Undefined if a jump cannot reach. */
export function assemble(code: readonly string[], data: readonly string[] = []): Row[] | undefined {
  const far = new Set<number>();
  let labels = new Map<string, number>();
  const encoded = new Map<string, number[] | undefined>();
  for (;;) {
    const literals = new Set(code.flatMap((line, at) => (far.has(at) ? [] : (LITERAL.exec(line)?.[2] ?? []))));
    const lines = [...code, ...[...literals].flatMap((value) => [`=${value}:`, `.word ${value}`]), ...data, "(end):"];
    const found = new Map<string, number>();
    const rows: Row[] = [];
    const unreached: number[] = [];
    let offset = 0;
    const add = (text: string, bytes: readonly number[]): void => {
      rows.push({ offset, text, bytes });
      offset += bytes.length;
    };
    for (const [at, line] of lines.entries()) {
      const width = WIDTHS[line.split(" ")[0] as string];
      if (width) add(line, line.match(/-?\d+/g)?.flatMap((value) => littleEndian(Number(value), width)) ?? []);
      else if (isLabel(line)) {
        if (at >= code.length && offset % 4 !== 0) add(".balign 4", littleEndian(0, 4 - (offset % 4)));
        found.set(line.slice(0, -1), offset);
        add(line, []);
      } else {
        const texts = resolve(line, offset, labels, far.has(at));
        const halves = texts.map((text) => encoded.get(text) ?? encoded.set(text, encode(text)).get(text));
        if (!halves[0] && texts[0] === line) throw new Error(`there is no instruction "${line}"`);
        if (halves.includes(undefined)) unreached.push(at);
        add(
          line,
          halves.flatMap((each = [0]) => each.flatMap((half) => littleEndian(half, 2))),
        );
      }
    }
    const isSettled = [...found].every(([label, at]) => labels.get(label) === at);
    labels = found;
    if (!isSettled) continue;
    if (unreached.length === 0) return rows;
    if (unreached.every((at) => far.has(at))) return undefined;
    for (const at of unreached) far.add(at);
  }
}
