// Raises a matrix to a power, and adds up its diagonal.
import { print } from "ichigo/board";

const N = 5;
const base = new Int16Array(N * N);
const power = new Int16Array(N * N);
const next = new Int16Array(N * N);

/** @native */
function trace(exponent: number): number {
  for (let i = 0; i < N * N; i++) base[i] = power[i] = i - 9;
  for (let round = 1; round < exponent; round++) {
    for (let i = 0; i < N; i++) {
      for (let j = 0; j < N; j++) {
        let sum = 0;
        for (let k = 0; k < N; k++) sum += power[i * N + k] * base[k * N + j];
        next[i * N + j] = sum + 1;
      }
    }
    for (let i = 0; i < N * N; i++) power[i] = next[i];
  }
  let total = 0;
  for (let i = 0; i < N; i++) total += power[i * N + i];
  return total;
}

for (let exponent = 10; exponent <= 30; exponent += 10) print(trace(exponent));
