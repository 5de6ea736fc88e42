/** @slots 0-3 */
// The operator puzzle with all its rules: frame three digits A B C, and pick the operator that makes A op B = C.
// After TFG-14S by Torafugu, 2005.
import {
  beep,
  chr,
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
  savedValue,
  saveValue,
  WRITABLE_GLYPHS,
  write,
} from "ichigo/board";

// ---- The rules ----

/** Three panels side by side. A panel is its digit, with GRAY added while it is gray. */
interface Group {
  a: number;
  b: number;
  c: number;
}

interface Operator {
  sign: number;
  factor: number;
  holds: (group: Group) => boolean;
}

const OPERATORS: Operator[] = [
  { sign: code("+"), factor: 3, holds: ({ a, b, c }) => a + b === c },
  { sign: code("-"), factor: 3, holds: ({ a, b, c }) => a - b === c },
  { sign: code("*"), factor: 3, holds: ({ a, b, c }) => a * b === c },
  { sign: code("/"), factor: 3, holds: ({ a, b, c }) => b !== 0 && a === b * c },
  { sign: code("%"), factor: 4, holds: ({ a, b, c }) => b !== 0 && a % b === c },
  { sign: code("&"), factor: 5, holds: ({ a, b, c }) => (a & b) === c },
  { sign: code("|"), factor: 5, holds: ({ a, b, c }) => (a | b) === c },
  { sign: code("^"), factor: 6, holds: ({ a, b, c }) => (a ^ b) === c },
];
const DIGIT_VALUES = [0, 3, 4, 4, 4, 4, 4, 4, 6, 6];
const TRIPLE_FACTOR = 20;
const THREE_ZEROS_POINTS = 1000;
const TOP_SCORE = 32767;

const ROWS = 12;
/** More new panels are gray as the score rises, and at `allGrayScore` they all are. */
const NARROW = { columns: 6, allGrayScore: 6500 };
const WIDE = { columns: 9, allGrayScore: 9800 };

/** Undefined for a wrong answer. */
function pointsFor(group: Group, operator: Operator): number | undefined {
  const { a, b, c } = group;
  if (a === b && b === c) return a === 0 ? THREE_ZEROS_POINTS : TRIPLE_FACTOR * DIGIT_VALUES[a];
  if (operator.holds(group)) return (DIGIT_VALUES[a] + DIGIT_VALUES[b] + DIGIT_VALUES[c]) * operator.factor;
  return a === 0 || b === 0 || c === 0 ? 0 : undefined;
}

// ---- Finding the groups that can be cleared ----
// One move changes some fifty groups, and trying eight operators on each would take seconds. So the game learns
// the answers once, like a times table.

/** For A and B, a bit for each C that lets A B C be cleared. */
const answers = Array.from({ length: 10 }, () => new Array<number>(10).fill(0));

function answersTo(a: number, b: number): number {
  if (a === 0 || b === 0) return 0b11_1111_1111;
  // A 0 always clears. So do three alike, since A & A = A.
  let bits = (1 << 0) | (1 << (a % b)) | (1 << (a & b)) | (1 << (a | b)) | (1 << (a ^ b));
  if (a + b <= 9) bits |= 1 << (a + b);
  if (a > b) bits |= 1 << (a - b);
  if (a * b <= 9) bits |= 1 << (a * b);
  if (a % b === 0) bits |= 1 << (a / b);
  return bits;
}

function learnAnswers(): void {
  for (let a = 0; a <= 9; a++) {
    for (let b = 0; b <= 9; b++) answers[a][b] = answersTo(a, b);
  }
}

/** A digit fits in four bits. A gray panel does not, and nor does the empty screen beside the field. */
function isAllDigits({ a, b, c }: Group): boolean {
  return ((a | b | c) & ~0b1111) === 0;
}

function canClear(group: Group): boolean {
  return isAllDigits(group) && ((answers[group.a][group.b] >> group.c) & 1) === 1;
}

// ---- The field ----
// It is kept on the screen. A place is the address of a panel, or of the first panel of a group.

/** From one panel to the next. The gaps hold the frame and the marks. */
const ACROSS = 2;
const DOWN = 2 * SCREEN_WIDTH;
const FIELD = SCREEN + ACROSS;
const GROUP_BYTES = 2 * ACROSS + 1;
const SIDE_COLUMN = 22;
const NEXT = SCREEN + 7 * SCREEN_WIDTH + SIDE_COLUMN;

const ZERO = code("0");
/** The first of the ten characters that we redraw as gray digits. */
const GRAY_ZERO = 0xf0;
const GRAY = GRAY_ZERO - ZERO;
/** It points up at the middle panel of a group that can be cleared. */
const MARK = code("↑");
const TO_MARK = ACROSS + SCREEN_WIDTH;

let size = NARROW;
let score = 0;
let best = savedValue();
/** How many groups are marked. The game is over at none. */
let marks = 0;
let frame = { column: 0, row: 0, operator: 0 };

function placeOf(column: number, row: number): number {
  return FIELD + column * ACROSS + row * DOWN;
}

function groupAt(place: number): Group {
  return { a: peek(place) - ZERO, b: peek(place + ACROSS) - ZERO, c: peek(place + 2 * ACROSS) - ZERO };
}

function updateMark(place: number): void {
  const deservesMark = canClear(groupAt(place));
  marks += Number(deservesMark) - Number(peek(place + TO_MARK) === MARK);
  poke(place + TO_MARK, deservesMark ? MARK : 0);
}

/** The four groups that share a panel with this one. */
function updateMarksBeside(place: number): void {
  updateMark(place - 2 * ACROSS);
  updateMark(place - ACROSS);
  updateMark(place + ACROSS);
  updateMark(place + 2 * ACROSS);
}

function markField(): void {
  marks = 0;
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column <= size.columns - 3; column++) updateMark(placeOf(column, row));
  }
}

/** Digits from 1 to 9, and one 0 in every three columns. */
function dealField(): void {
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < size.columns; column++) poke(placeOf(column, row), ZERO + 1 + random(9));
  }
  for (let column = 0; column < size.columns; column += 3) poke(placeOf(column + random(3), random(ROWS)), ZERO);
}

function dealNext(): void {
  for (let panel = 0; panel < 3; panel++) {
    const isGray = random(size.allGrayScore) < score;
    poke(NEXT + panel * ACROSS, (isGray ? GRAY_ZERO : ZERO) + random(10));
  }
}

/** Turns a gray panel back to normal, and tells whether it was gray. */
function restorePanel(place: number): boolean {
  const wasGray = peek(place) >= GRAY_ZERO;
  if (wasGray) poke(place, peek(place) - GRAY);
  return wasGray;
}

/** Likewise for three. There are none above the top row, or below the last. */
function restoreGroup(place: number): boolean {
  if (place < FIELD || place >= FIELD + ROWS * DOWN || isAllDigits(groupAt(place))) return false;
  for (let panel = 0; panel < 3; panel++) restorePanel(place + panel * ACROSS);
  updateMark(place);
  return true;
}

/** A group takes its mark along, but meets new neighbours. */
function moveGroup(from: number, to: number): void {
  copy(to, from, GROUP_BYTES);
  poke(to + TO_MARK, peek(from + TO_MARK));
  updateMarksBeside(to);
}

/** Restores the panels around a group, closes the gap from the longer side, and brings in NEXT at the edge. */
function clearGroup(place: number): void {
  const isUpperHalf = frame.row < ROWS / 2;
  const edge = placeOf(frame.column, isUpperHalf ? ROWS - 1 : 0);
  const toEdge = isUpperHalf ? DOWN : -DOWN;

  if (restorePanel(place - ACROSS)) updateMark(place - 3 * ACROSS);
  if (restorePanel(place + 3 * ACROSS)) updateMark(place + 3 * ACROSS);
  if (restoreGroup(place - toEdge)) updateMarksBeside(place - toEdge);
  restoreGroup(place + toEdge);

  // The group's own mark goes with it.
  marks--;
  for (let gap = place; gap !== edge; gap += toEdge) moveGroup(gap + toEdge, gap);
  moveGroup(NEXT, edge);
  updateMark(edge);
}

// ---- Drawing ----

const SCORE_ROW = 1;
const BEST_ROW = 4;
/** Between the upper and the lower half of the field. */
const MIDDLE_ROW = ROWS - 1;
const LABELS = [
  { row: SCORE_ROW - 1, text: "SCORE" },
  { row: BEST_ROW - 1, text: "BEST" },
  { row: 6, text: "NEXT" },
  { row: 11, text: "+-*/%&|^" },
  { row: 14, text: "←→↑↓ MOVE" },
  { row: 16, text: "Z X  SIGN" },
  { row: 18, text: "SPC  OK" },
  { row: 20, text: "R    AGAIN" },
  { row: 22, text: "T    TITLE" },
];

/** A gray digit is the usual one with black and white swapped. */
function drawGrayGlyphs(): void {
  const digits = GLYPHS + ZERO * 8;
  const grayDigits = WRITABLE_GLYPHS + (GRAY_ZERO - 0xe0) * 8;
  for (let line = 0; line < 10 * 8; line++) poke(grayDigits + line, ~peek(digits + line));
}

function drawTitle(): void {
  const graySum = chr(GRAY_ZERO + 7, code(" "), GRAY_ZERO + 3, code(" "), GRAY_ZERO + 2);
  cls();
  print("      THE OPERATOR PUZZLE");
  print("   AFTER TFG-14S BY TORAFUGU\n");
  print("FRAME THREE PANELS, AND PICK A");
  print("SIGN THAT MAKES A TRUE SUM.\n");
  print("1 2 3  →  [1+2=3]");
  print("  ↑ SHOWS WHAT CAN BE CLEARED\n");
  print("SIGN   + - * / % & | ^");
  print("SCORES 3 3 3 3 4 5 5 6 TIMES\n");
  print("%      WHAT IS LEFT: 7%3=1");
  print("& | ^  BITS: AND, OR, XOR");
  print("7 7 7  ALIKE: ANY SIGN WILL DO");
  print("4 0 9  A 0 CLEARS, BUT SCORES 0");
  print(`${graySum}  A WRONG SUM TURNS GRAY`);
  print("       TILL YOU CLEAR BESIDE IT\n");
  print("WITH NO ↑ LEFT, THE GAME ENDS.\n");
  print(`BEST ${best}\n`);
}

function drawSurroundings(): void {
  cls();
  for (const { row, text } of LABELS) {
    locate(SIDE_COLUMN, row);
    write(text);
  }
  locate(1, MIDDLE_ROW);
  write(">");
  locate(1 + size.columns * ACROSS, MIDDLE_ROW);
  write("<");
}

function drawScores(): void {
  locate(SIDE_COLUMN, SCORE_ROW);
  write(score);
  locate(SIDE_COLUMN, BEST_ROW);
  write(best);
}

/** With no frame. `zero` is ZERO or GRAY_ZERO. */
function drawGroup(place: number, { a, b, c }: Group, zero: number): void {
  poke(place - 1, 0, zero + a, 0, zero + b, 0, zero + c, 0);
}

/** As in `[1+2=3]`. */
function drawFrame(place: number, { a, b, c }: Group): void {
  poke(place - 1, code("["), ZERO + a, OPERATORS[frame.operator].sign, ZERO + b, code("="), ZERO + c, code("]"));
}

// ---- Playing ----

const RESTART_KEY = code("R");
const TITLE_KEY = code("T");

function waitForKey(): number {
  let key: number;
  do key = inkey();
  while (key === 0);
  return key;
}

function waitForEither(one: number, other: number): number {
  let key: number;
  do key = waitForKey();
  while (key !== one && key !== other);
  return key;
}

/** Past an edge, the frame comes in at the other side. */
function steer(key: number): void {
  const step = (forward: number, back: number) => Number(key === forward) - Number(key === back);
  const stops = size.columns - 2;
  frame.column = (frame.column + step(Key.Right, Key.Left) + stops) % stops;
  frame.row = (frame.row + step(Key.Down, Key.Up) + ROWS) % ROWS;
  frame.operator = (frame.operator + step(code("Z"), code("X")) + OPERATORS.length) % OPERATORS.length;
}

function addPoints(points: number): void {
  score = Math.min(score, TOP_SCORE - points) + points;
  best = Math.max(best, score);
  drawScores();
}

function confirm(place: number, group: Group): void {
  if (!isAllDigits(group)) return;
  const points = pointsFor(group, OPERATORS[frame.operator]);
  if (points === undefined) {
    beep(40, 10);
    drawGroup(place, group, GRAY_ZERO);
    updateMark(place);
    updateMarksBeside(place);
  } else {
    beep();
    addPoints(points);
    clearGroup(place);
    dealNext();
  }
}

function startGame(): void {
  score = 0;
  frame = { column: 0, row: 0, operator: 0 };
  drawSurroundings();
  drawScores();
  dealField();
  dealNext();
  markField();
}

function locateBanner(): void {
  locate(size.columns - NARROW.columns, MIDDLE_ROW);
}

/** Only a new record is written to the flash memory. Old firmware then prints a line, which the banner covers. */
function saveBest(): void {
  locateBanner();
  saveValue(best);
}

/** One game. Gives the key that the player left it with. */
function play(): number {
  startGame();
  while (marks > 0) {
    const place = placeOf(frame.column, frame.row);
    const group = groupAt(place);
    drawFrame(place, group);
    const key = waitForKey();
    drawGroup(place, group, ZERO);
    if (key === RESTART_KEY || key === TITLE_KEY) {
      saveBest();
      return key;
    }
    if (key === Key.Space || key === code("C")) confirm(place, group);
    else steer(key);
  }
  saveBest();
  beep(60, 40);
  locateBanner();
  write("== GAME OVER ==");
  return waitForEither(RESTART_KEY, TITLE_KEY);
}

drawGrayGlyphs();
drawTitle();
learnAnswers();
while (true) {
  write("PRESS 6 FOR 6x12, 9 FOR 9x12");
  size = waitForEither(code("6"), code("9")) === code("6") ? NARROW : WIDE;
  let key: number;
  do key = play();
  while (key === RESTART_KEY);
  drawTitle();
}
