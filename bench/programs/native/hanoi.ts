// Moves the towers of Hanoi, keeping each one's height, and hashes the moves.
import { print } from "ichigo/board";

const heights = new Int16Array(3);
let hash = 0;

function move(discs: number, from: number, to: number): void {
  if (discs === 0) return;
  const spare = 3 - from - to;
  move(discs - 1, from, spare);
  heights[from]--;
  heights[to]++;
  hash = hash * 3 + heights[to] - from;
  move(discs - 1, spare, to);
}

/** @native */
function solve(discs: number): number {
  heights[0] = discs;
  heights[1] = heights[2] = hash = 0;
  move(discs, 0, 2);
  return hash;
}

for (let discs = 6; discs <= 10; discs += 2) print(solve(discs));
