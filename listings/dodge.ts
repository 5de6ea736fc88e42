// Steer the rocket with the left and right arrows, and keep clear of the falling rocks.
import { charAt, cls, inkey, Key, locate, print, random, SCREEN_HEIGHT, scroll, wait, write } from "ichigo/board";

const LANES = 20;
const ROCKET_ROW = SCREEN_HEIGHT - 1;
const FRAMES_PER_ROW = 4;

let lane = LANES / 2;
let score = 0;

/** Scrolling moves every rock at once, and pushes the old rocket off the screen. */
function dropRocks(): void {
  scroll(Key.Down);
  locate(random(LANES), 0);
  print("⚫");
}

function steer(): void {
  const key = inkey();
  if (key === Key.Left && lane > 0) lane--;
  if (key === Key.Right && lane < LANES - 1) lane++;
}

cls();
while (true) {
  dropRocks();
  steer();
  locate(lane, ROCKET_ROW);
  if (charAt(lane, ROCKET_ROW) !== 0) break;
  write("🚀");
  score++;
  wait(FRAMES_PER_ROW);
}
print("💥 SCORE ", score);
