// Conway's Game of Life on the whole screen, whose edges join. One tag turns its slow part into machine code.
// Space scatters more cells, and ESC stops it.
import { charAt, cls, code, inkey, Key, poke, random, SCREEN, SCREEN_HEIGHT, SCREEN_WIDTH, wait } from "ichigo/board";

const ALIVE = code("O");
const SCATTERED_CELLS = 250;

/** The generation being worked out. The screen holds the one before it. */
const world = Array.from({ length: SCREEN_HEIGHT }, () => new Array<boolean>(SCREEN_WIDTH).fill(false));

function aliveAt(x: number, y: number): number {
  return Number(charAt(x, y) === ALIVE);
}

/** Counts a cell and those above and below it. */
function aliveInColumn(x: number, y: number): number {
  const above = y === 0 ? SCREEN_HEIGHT - 1 : y - 1;
  const below = y === SCREEN_HEIGHT - 1 ? 0 : y + 1;
  return aliveAt(x, above) + aliveAt(x, y) + aliveAt(x, below);
}

/** A cell is born with three neighbours, and lives on with two or three. */
function stepRow(y: number): void {
  let left = aliveInColumn(SCREEN_WIDTH - 1, y);
  let middle = aliveInColumn(0, y);
  for (let x = 0; x < SCREEN_WIDTH; x++) {
    const right = aliveInColumn((x + 1) % SCREEN_WIDTH, y);
    const self = aliveAt(x, y);
    const neighbours = left + middle + right - self;
    world[y][x] = neighbours === 3 || (neighbours === 2 && self === 1);
    left = middle;
    middle = right;
  }
}

function draw(): void {
  let address = SCREEN;
  for (const row of world) {
    for (const isAlive of row) poke(address++, isAlive ? ALIVE : 0);
  }
}

/** @native */
function nextGeneration(): void {
  for (let y = 0; y < SCREEN_HEIGHT; y++) stepRow(y);
  draw();
}

function scatter(): void {
  for (let i = 0; i < SCATTERED_CELLS; i++) poke(SCREEN + random(SCREEN_WIDTH * SCREEN_HEIGHT), ALIVE);
}

cls();
scatter();
while (true) {
  if (inkey() === Key.Space) scatter();
  nextGeneration();
  wait(1);
}
