// Conway's Game of Life in a world whose edges join. ESC stops it.
import { charAt, chr, cls, code, locate, print, random, wait, write } from "ichigo/board";

const SIZE = 10;
const ALIVE = code("O");
const DEAD = code(".");

const randomCell = () => (random(3) === 0 ? ALIVE : DEAD);

/** The generation being worked out. The screen holds the one before it. */
const world = Array.from({ length: SIZE }, () => Array.from({ length: SIZE }, randomCell));

function draw(): void {
  locate(0, 0);
  for (const row of world) {
    for (const cell of row) write(chr(cell));
    print();
  }
}

function isAlive(x: number, y: number): boolean {
  return charAt((x + SIZE) % SIZE, (y + SIZE) % SIZE) === ALIVE;
}

/** Counts the cell itself and the eight around it. */
function aliveInBlock(x: number, y: number): number {
  let count = 0;
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if (isAlive(x + dx, y + dy)) count++;
    }
  }
  return count;
}

/** A cell is born with three neighbours, and lives on with two or three. */
function step(): void {
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) {
      const count = aliveInBlock(x, y);
      if (count === 3) world[y][x] = ALIVE;
      else if (count !== 4) world[y][x] = DEAD;
    }
  }
}

cls();
for (let generation = 1; ; generation++) {
  draw();
  print(`GENERATION ${generation}`);
  wait(10);
  step();
}
