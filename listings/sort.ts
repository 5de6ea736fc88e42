// Insertion sort, shown a step at a time: each row has one more number in its place.
import { print, random, wait, write } from "ichigo/board";

const numbers = Array.from({ length: 10 }, () => 10 + random(90));

function show(): void {
  for (const value of numbers) write(value, " ");
  print();
  wait(30);
}

/** Moves the number at `index` left, past every greater one. */
function insert(index: number): void {
  const value = numbers[index];
  let hole = index;
  while (hole > 0 && numbers[hole - 1] > value) {
    numbers[hole] = numbers[hole - 1];
    hole--;
  }
  numbers[hole] = value;
}

for (let i = 0; i < numbers.length; i++) {
  insert(i);
  show();
}
print("SORTED");
