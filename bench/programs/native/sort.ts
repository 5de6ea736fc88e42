// Fills an array from a generator, sorts it by insertion, and looks for many values in it.
import { print } from "ichigo/board";

const values = new Int16Array(100);

/** @native */
function sortAndSearch(count: number, seed: number): number {
  for (let i = 0; i < count; i++) {
    seed = seed * 25173 + 13849;
    values[i] = seed >> 6;
  }
  for (let i = 1; i < count; i++) {
    const value = values[i];
    let at = i;
    while (at > 0 && values[at - 1] > value) {
      values[at] = values[at - 1];
      at--;
    }
    values[at] = value;
  }
  let found = 0;
  for (let wanted = -100; wanted < 100; wanted++) {
    let low = 0;
    let high = count;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[middle] < wanted) low = middle + 1;
      else high = middle;
    }
    found += low;
  }
  return found;
}

for (let count = 60; count <= 100; count += 20) print(sortAndSearch(count, count * 7));
