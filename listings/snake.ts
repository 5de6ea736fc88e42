// Steer the snake to the strawberries with the arrows. It grows with each, and must not hit a wall or itself.
import { cls, code, inkey, Key, peek, poke, print, random, SCREEN, SCREEN_WIDTH, wait } from "ichigo/board";

const WIDTH = 12;
const HEIGHT = 8;
const EMPTY = code(" ");
const BODY = code("O");
const FRUIT = code("🍓");
const FRAMES_PER_STEP = 15;
/** The address of the top left cell inside the walls. */
const GARDEN = SCREEN + SCREEN_WIDTH + 1;

/** The screen addresses of the snake, from its head to its tail. */
const snake = new Int16Array(WIDTH * HEIGHT);
let length = 1;
/** What one step adds to the head's address. The snake lies still until the first arrow. */
let heading = 0;

function drawGarden(): void {
  cls();
  print("#".repeat(WIDTH + 2));
  for (let row = 0; row < HEIGHT; row++) print(`#${" ".repeat(WIDTH)}#`);
  print("#".repeat(WIDTH + 2));
}

/** Tries one cell. If the snake is there, the next step tries again. */
function plantFruit(): boolean {
  const cell = GARDEN + random(HEIGHT) * SCREEN_WIDTH + random(WIDTH);
  if (peek(cell) !== EMPTY) return false;
  poke(cell, FRUIT);
  return true;
}

function steer(): void {
  switch (inkey()) {
    case Key.Left:
      heading = -1;
      break;
    case Key.Right:
      heading = 1;
      break;
    case Key.Up:
      heading = -SCREEN_WIDTH;
      break;
    case Key.Down:
      heading = SCREEN_WIDTH;
      break;
  }
}

function moveTo(head: number): void {
  for (let i = length - 1; i > 0; i--) snake[i] = snake[i - 1];
  snake[0] = head;
}

drawGarden();
snake[0] = GARDEN;
let hasFruit = false;
while (true) {
  poke(snake[0], BODY);
  if (!hasFruit) hasFruit = plantFruit();
  wait(FRAMES_PER_STEP);
  steer();
  if (heading === 0) continue;
  const head = snake[0] + heading;
  const found = peek(head);
  if (found === FRUIT) {
    length++;
    hasFruit = false;
  } else if (found === EMPTY) {
    poke(snake[length - 1], EMPTY);
  } else {
    break;
  }
  moveTo(head);
}
print(`LENGTH ${length}`);
