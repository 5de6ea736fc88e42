// Ososugi: minesweeper with people. Six identical brothers hide in a crowd, and everyone else is a witness.
// After the game in Denshi Kousaku Magazine, spring 2016 (tagiyasoft.blog.jp).
import {
  chr,
  cls,
  code,
  input,
  Key,
  locate,
  peek,
  poke,
  print,
  random,
  SCREEN,
  SCREEN_WIDTH,
  TARGET,
  write,
} from "ichigo/board";

const BROTHERS = 6;
/** False plays with blocks and mines. */
const PEOPLE = true;

const STRANGER = PEOPLE ? "🕴" : "█";
const CAUGHT = PEOPLE ? "🕺" : "💥";
const SIZE = 8;
const QUESTION_ROW = 12;
const CLEAR_BELOW = 0x0c;
const DELETE_LINE = 0x18;

// Cells are numbered row by row with an unused border, so every cell of the crowd has eight neighbours.
// One column of border serves both sides.
const STRIDE = SIZE + 1;
const FIRST_CELL = STRIDE + 1;
const LAST_CELL = FIRST_CELL * SIZE;

/** How many brothers stand around each cell. A brother's own cell holds more than any witness can count. */
const crowd = new Int16Array(LAST_CELL + FIRST_CELL + 1);
const BROTHER = 9;
const brothers = new Int16Array(BROTHERS);

let witnessesLeft = SIZE * SIZE - BROTHERS;

// Empty cells whose neighbours have yet to open form a chain, since recursion would run out of the GOSUB stack.
// A visited cell no longer needs its count, so it holds the next link, inverted to make it negative.
const NONE = 0;
let nextEmpty = NONE;

function cellAt(row: number, column: number): number {
  return FIRST_CELL + row * STRIDE + column;
}

/** The nine cells of the square around a cell, for `step` from 0 to 8. */
function around(cell: number, step: number): number {
  return cell - FIRST_CELL + Math.trunc(step / 3) * STRIDE + (step % 3);
}

function addressOf(cell: number): number {
  return SCREEN + (Math.trunc(cell / STRIDE) + 1) * SCREEN_WIDTH + (cell % STRIDE) + 1;
}

function isBrother(cell: number): boolean {
  return crowd[cell] >= BROTHER;
}

function isVisited(cell: number): boolean {
  return crowd[cell] < 0;
}

function isOutside(index: number): boolean {
  return index < 0 || index >= SIZE;
}

function drawCrowd(): void {
  cls();
  print("  01234567");
  print();
  for (let row = 0; row < SIZE; row++) print(row, " ", STRANGER.repeat(SIZE));
}

function hideBrother(): number {
  let cell: number;
  do cell = cellAt(random(SIZE), random(SIZE));
  while (isBrother(cell));
  for (let step = 0; step < 9; step++) crowd[around(cell, step)]++;
  crowd[cell] = BROTHER;
  return cell;
}

/** INPUT reads the screen, so the last answers must go first. Firmware 1.0 can only delete a line at a time. */
function eraseAnswers(): void {
  if (TARGET > 10) {
    locate(0, QUESTION_ROW);
    print(chr(CLEAR_BELOW));
  } else {
    locate(0, QUESTION_ROW + 1);
    write(chr(DELETE_LINE), chr(Key.Up), chr(DELETE_LINE));
  }
}

function askForCell(): number {
  while (true) {
    eraseAnswers();
    const row = input("ﾀﾃ(0~7)");
    const column = input("ﾖｺ(0~7)");
    if (!isOutside(row) && !isOutside(column)) return cellAt(row, column);
  }
}

function visit(cell: number): void {
  const count = crowd[cell];
  const address = addressOf(cell);
  crowd[cell] = ~nextEmpty;
  // Nobody stands on the border, or in a cell that is open already.
  if (peek(address) !== code(STRANGER)) return;
  witnessesLeft--;
  poke(address, code("0") + count);
  if (count === 0) {
    poke(address, 0);
    nextEmpty = cell;
  }
}

function visitAroundEmptyCells(): void {
  while (nextEmpty !== NONE) {
    const cell = nextEmpty;
    nextEmpty = ~crowd[cell];
    for (let step = 0; step < 9; step++) {
      const neighbour = around(cell, step);
      if (!isVisited(neighbour)) visit(neighbour);
    }
  }
}

function showBrothers(): void {
  for (const cell of brothers) poke(addressOf(cell), code(CAUGHT));
}

/** True for a win. */
function play(): boolean {
  while (witnessesLeft !== 0) {
    const cell = askForCell();
    if (isBrother(cell)) return false;
    visit(cell);
    visitAroundEmptyCells();
  }
  return true;
}

drawCrowd();
for (let hidden = 0; hidden < BROTHERS; hidden++) brothers[hidden] = hideBrother();
print(play() ? "ｱﾅﾀ ﾉ ｶﾁ!" : "ｹﾞｰﾑｵｰﾊﾞｰ");
showBrothers();
