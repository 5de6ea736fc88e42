// Press the board's button, and the LED blinks: once, then twice, and so on up to five times.
import { button, led, print, wait } from "ichigo/board";

const MOST_BLINKS = 5;
/** 60 frames are a second. */
const BLINK_FRAMES = 12;

function waitForButton(): void {
  while (!button()) wait(1);
}

function blink(times: number): void {
  for (let i = 0; i < times; i++) {
    led(true);
    wait(BLINK_FRAMES);
    led(false);
    wait(BLINK_FRAMES);
  }
}

print("PRESS THE BUTTON");
while (true) {
  for (let times = 1; times <= MOST_BLINKS; times++) {
    waitForButton();
    print("BLINKS: ", times);
    blink(times);
  }
}
