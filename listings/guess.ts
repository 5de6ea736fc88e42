// The board thinks of a number, and you have seven tries to find it.
import { input, print, random } from "ichigo/board";

const HIGHEST = 100;
const TRIES = 7;

function play(): void {
  const secret = random(HIGHEST) + 1;
  print(`GUESS MY NUMBER, 1 TO ${HIGHEST}`);
  for (let turn = 1; turn <= TRIES; turn++) {
    const guess = input();
    if (guess === secret) {
      print(`RIGHT! TRIES: ${turn}`);
      return;
    }
    if (guess < secret) print("TOO SMALL");
    else print("TOO BIG");
  }
  print(`IT WAS ${secret}`);
}

play();
