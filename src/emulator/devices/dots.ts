/** DRAW and POINT. Codes 80 to 8F show a cell as two dots by two, one bit each. */
import type { Machine } from "../machine.ts";
import { Cost } from "./clock.ts";

const BLOCKS = 0x80;
const Pen = { Erase: 0, Draw: 1, Flip: 2, Probe: 3 } as const;

const isBlock = (cell: number): boolean => cell >> 4 === BLOCKS >> 4;
const bitOf = (x: number, y: number): number => 1 << ((x & 1) + (y & 1) * 2);

/** Any other character counts as lit all over. */
export function isDotLit({ screen }: Machine, x: number, y: number): boolean {
  const cell = screen.cell(x >> 1, y >> 1);
  return isBlock(cell) ? (cell & bitOf(x, y)) !== 0 : cell !== 0;
}

export function drawDot({ screen, memory }: Machine, x: number, y: number, pen: number): void {
  if (pen === Pen.Probe || !screen.contains(x >> 1, y >> 1)) return;
  const cell = screen.cell(x >> 1, y >> 1);
  let block = isBlock(cell) ? cell : BLOCKS;
  if (pen === Pen.Erase) block &= ~bitOf(x, y);
  else if (pen === Pen.Draw) block |= bitOf(x, y);
  else if (pen === Pen.Flip) block ^= bitOf(x, y);
  memory.bytes[screen.rowStart(y >> 1) + (x >> 1)] = block;
}

type Point = readonly [x: number, y: number];

/** Steps along the longer axis from its lower end, rounding the other towards the start. */
export function drawLine(machine: Machine, first: Point, second: Point, pen: number): void {
  const steep = Math.abs(second[0] - first[0]) < Math.abs(second[1] - first[1]);
  const [along, across] = steep ? ([1, 0] as const) : ([0, 1] as const);
  const [from, to] = first[along] < second[along] ? [first, second] : [second, first];
  const length = to[along] - from[along];
  const lastVisible = Math.min(to[along], machine.screen.width * 2);
  for (let major = Math.max(from[along], 0); major <= lastVisible; major++) {
    const minor = from[across] + Math.trunc(((to[across] - from[across]) * (major - from[along])) / (length || 1));
    drawDot(machine, steep ? minor : major, steep ? major : minor, pen);
  }
  machine.clock.work += (length + 1) * (Cost.poke + Cost.division);
}
