// The edit distance between two rows of made-up letters, with one row of the table at a time.
import { print } from "ichigo/board";

const first = new Int16Array(30);
const second = new Int16Array(30);
const row = new Int16Array(31);

/** @native */
function editDistance(length: number, seed: number): number {
  for (let i = 0; i < length; i++) {
    seed = seed * 25173 + 13849;
    first[i] = (seed >> 8) & 3;
    second[i] = (seed >> 12) & 3;
  }
  for (let j = 0; j <= length; j++) row[j] = j;
  for (let i = 1; i <= length; i++) {
    let diagonal = row[0];
    row[0] = i;
    for (let j = 1; j <= length; j++) {
      const changed = diagonal + (first[i - 1] === second[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = Math.min(changed, diagonal + 1, row[j - 1] + 1);
    }
  }
  return row[length];
}

for (let length = 20; length <= 30; length += 5) print(editDistance(length, length * 3));
