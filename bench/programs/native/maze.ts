// Counts the cells of a 10x10 maze that can be reached from a corner, by a search in breadth.
import { print } from "ichigo/board";

const SIZE = 10;
const blocked = new Uint8Array(SIZE * SIZE);
const queue = new Uint8Array(SIZE * SIZE);
let tail = 0;

function visit(cell: number): void {
  if (blocked[cell]) return;
  blocked[cell] = 1;
  queue[tail++] = cell;
}

/** @native */
function reachable(seed: number): number {
  for (let cell = 0; cell < SIZE * SIZE; cell++) {
    seed = seed * 25173 + 13849;
    blocked[cell] = cell > 0 && (seed & 0x700) === 0 ? 1 : 0;
  }
  tail = 0;
  visit(0);
  for (let head = 0; head < tail; head++) {
    const cell = queue[head];
    if (cell % SIZE > 0) visit(cell - 1);
    if (cell % SIZE < SIZE - 1) visit(cell + 1);
    if (cell >= SIZE) visit(cell - SIZE);
    if (cell < SIZE * SIZE - SIZE) visit(cell + SIZE);
  }
  return tail;
}

for (let seed = 1; seed <= 4; seed++) print(reachable(seed));
