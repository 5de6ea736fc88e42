// The operator puzzle: frame three digits A B C, and pick the operator that makes A op B = C.
// After TFG-14S by Torafugu, 2005.
import {
  cls,
  code,
  copy,
  GLYPHS,
  inkey,
  Key,
  locate,
  peek,
  poke,
  print,
  random,
  SCREEN,
  SCREEN_WIDTH,
  TARGET,
  WRITABLE_GLYPHS,
} from "ichigo/board";

// Firmware before 1.2 has no COPY and no strings as values, and so no room for these two.
const SHOWS_NEXT = TARGET >= 12;
const HAS_OPENING_ZEROS = TARGET >= 12;

const COLUMNS = 6;
const ROWS = 12;
/** The places in a row where the frame can stand. */
const FRAME_COLUMNS = COLUMNS - 2;

// The screen is the field: a panel is the character in every second column, with empty rows above and below.
const SPACING = 2;
const FIELD = SCREEN + SCREEN_WIDTH + 1;
const NEXT_ROW = ROWS + 3;
const NEXT = SCREEN + NEXT_ROW * SCREEN_WIDTH + 1;
const FRAME_BYTES = 2 * SPACING + 1;
/** From the frame's first panel to those above, beside and below the three. */
const NEIGHBOURS = [-32, -30, -28, -2, 6, 32, 34, 36];

const ZERO = code("0");
/** The first of the ten glyphs that we redraw as gray digits. */
const GRAY_ZERO = 0xe0;
/** At this score every new panel is gray. */
const ALL_GRAY_SCORE = 6500;
const TOP_SCORE = 32767;

const OPERATORS = "+-*/%&|^";
const FACTORS = [3, 3, 3, 3, 4, 5, 5, 6];
const DIGIT_VALUES = [0, 3, 4, 4, 4, 4, 4, 4, 6, 6];

let score = 0;
let column = 0;
let row = 0;
let operator = 0;

// What `examine` found: the address of three panels, and their digits, which are over 9 when gray.
let at = 0;
let a = 0;
let b = 0;
let c = 0;
let hasGray = false;
/** A bit for each operator that makes A op B = C. */
let holding = 0;

function bit(place: number, isSet: boolean): number {
  return Number(isSet) << place;
}

function addressOf(x: number, y: number): number {
  return FIELD + x * SPACING + y * SCREEN_WIDTH;
}

function examine(address: number): void {
  at = address;
  a = peek(at) - ZERO;
  b = peek(at + SPACING) - ZERO;
  c = peek(at + 2 * SPACING) - ZERO;
  hasGray = a > 9 || b > 9 || c > 9;
  holding = bit(0, a + b === c) + bit(1, a - b === c) + bit(2, a * b === c);
  holding += bit(5, (a & b) === c) + bit(6, (a | b) === c) + bit(7, (a ^ b) === c);
  if (b !== 0) holding += bit(3, b * c === a) + bit(4, a % b === c);
}

function hasZero(): boolean {
  return a === 0 || b === 0 || c === 0;
}

function canClearAnything(): boolean {
  let place = 0;
  do {
    examine(addressOf(place % FRAME_COLUMNS, Math.trunc(place / FRAME_COLUMNS)));
    // A triple needs no test of its own, since A & A = A.
    if (!hasGray && (holding !== 0 || hasZero())) return true;
    place++;
  } while (place < FRAME_COLUMNS * ROWS);
  return false;
}

function drawGrayGlyphs(): void {
  for (let line = 0; line < 10 * 8; line++) poke(WRITABLE_GLYPHS + line, ~peek(GLYPHS + ZERO * 8 + line));
}

function dealField(): void {
  for (let panel = 0; panel < COLUMNS * ROWS; panel++) {
    poke(addressOf(panel % COLUMNS, Math.trunc(panel / COLUMNS)), ZERO + 1 + random(9));
  }
}

function dealOpeningZeros(): void {
  for (let group = 0; group < COLUMNS / 3; group++) {
    poke(addressOf(group * 3 + random(3), random(ROWS)), ZERO);
  }
}

function dealThree(address: number): void {
  for (let panel = 0; panel < 3; panel++) {
    poke(address + panel * SPACING, (random(ALL_GRAY_SCORE) < score ? GRAY_ZERO : ZERO) + random(10));
  }
}

/** Redraws the three panels with no frame. `zero` is ZERO or GRAY_ZERO. */
function drawPanels(zero: number): void {
  poke(at - 1, 0, zero + a, 0, zero + b, 0, zero + c, 0);
}

/** As in `[1+2=3]`. */
function drawFrame(): void {
  poke(at - 1, code("["), ZERO + a, code(OPERATORS, operator), ZERO + b, code("="), ZERO + c, code("]"));
}

function drawScore(): void {
  if (SHOWS_NEXT) {
    locate(FRAME_BYTES + 2, NEXT_ROW);
    print("NEXT  Z:OP SPACE:OK\n");
  } else {
    locate(0, NEXT_ROW + 2);
  }
  print("SCORE ", score);
}

function waitForKey(): number {
  let key: number;
  do key = inkey();
  while (key === 0);
  return key;
}

/** 1 for the one key, -1 for the other, and otherwise 0. */
function direction(key: number, forward: number, backward: number): number {
  return Number(key === forward) - Number(key === backward);
}

/** Lets the player move the frame and choose an operator, until they confirm three panels that are not gray. */
function choose(): void {
  let key: number;
  do {
    examine(addressOf(column, row));
    drawFrame();
    key = waitForKey();
    drawPanels(ZERO);
    column = (column + direction(key, Key.Right, Key.Left)) & (FRAME_COLUMNS - 1);
    row = (row + ROWS + direction(key, Key.Down, Key.Up)) % ROWS;
    operator = (operator + direction(key, code("Z"), code("X"))) & (OPERATORS.length - 1);
  } while (hasGray || (key !== Key.Space && key !== code("C")));
}

/** False for a wrong answer. */
function scoreAnswer(): boolean {
  if (a === b && b === c) score += 20 * DIGIT_VALUES[a] + (a === 0 ? 1000 : 0);
  else if ((holding >> operator) & 1)
    score += (DIGIT_VALUES[a] + DIGIT_VALUES[b] + DIGIT_VALUES[c]) * FACTORS[operator];
  else if (!hasZero()) return false;
  // A number wraps past the top score.
  if (score < 0) score = TOP_SCORE;
  return true;
}

function restoreGrayNeighbours(): void {
  for (const offset of NEIGHBOURS) {
    const address = at + offset;
    if (peek(address) > ZERO + 9) poke(address, peek(address) - GRAY_ZERO + ZERO);
  }
}

/** The panels on the longer side move up or down to close the gap, and three new ones come in at the edge. */
function closeGap(): void {
  const towardEdge = row < ROWS / 2 ? SCREEN_WIDTH : -SCREEN_WIDTH;
  while (peek(at + towardEdge) !== 0) {
    copy(at, at + towardEdge, FRAME_BYTES);
    at += towardEdge;
  }
  if (SHOWS_NEXT) copy(at, NEXT, FRAME_BYTES);
  dealThree(SHOWS_NEXT ? NEXT : at);
}

cls();
drawGrayGlyphs();
dealField();
if (HAS_OPENING_ZEROS) dealOpeningZeros();
if (SHOWS_NEXT) dealThree(NEXT);
while (true) {
  drawScore();
  if (!canClearAnything()) break;
  choose();
  if (scoreAnswer()) {
    restoreGrayNeighbours();
    closeGap();
  } else {
    drawPanels(GRAY_ZERO);
  }
}
print("GAME OVER");
