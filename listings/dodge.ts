// Steer the rocket with the left and right arrows, and keep clear of the falling rocks.
import { charAt, cls, inkey, Key, locate, print, random, SCREEN_HEIGHT, scroll, wait, write } from "ichigo/board";

const LANES = 20;
const FRAMES_PER_ROW = 4;

const rocket = { lane: LANES / 2, row: SCREEN_HEIGHT - 1 };
let score = 0;

function addRock(): void {
  locate(random(LANES), 0);
  print("⚫");
}

function steer(): void {
  const key = inkey();
  if (key === Key.Left && rocket.lane > 0) rocket.lane--;
  if (key === Key.Right && rocket.lane < LANES - 1) rocket.lane++;
}

cls();
while (true) {
  steer();
  // This moves every rock, and pushes the old rocket off the screen. The new one follows at once, or it would flicker.
  scroll(Key.Down);
  locate(rocket.lane, rocket.row);
  if (charAt(rocket.lane, rocket.row) !== 0) break;
  write("🚀");
  addRock();
  score++;
  wait(FRAMES_PER_ROW);
}
print(`💥 SCORE ${score}`);
