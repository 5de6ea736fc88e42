// Counts the steps of Mandelbrot's iteration over a grid, in 32 bits with twelve of them after the point.
import { print } from "ichigo/board";

/** @native @int32 */
function escapes(limit: number): number {
  let total = 0;
  for (let cy = -4096; cy <= 4096; cy += 2048) {
    for (let cx = -8192; cx <= 2048; cx += 1024) {
      let x = 0;
      let y = 0;
      let steps = 0;
      while (steps < limit && x * x + y * y <= 4 << 24) {
        const next = ((x * x - y * y) >> 12) + cx;
        y = ((x * y) >> 11) + cy;
        x = next;
        steps++;
      }
      total += steps;
    }
  }
  return total;
}

for (let limit = 10; limit <= 30; limit += 10) print(escapes(limit));
