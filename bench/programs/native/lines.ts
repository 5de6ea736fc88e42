// Draws a fan of lines into a 16x16 bitmap by Bresenham's method, and counts the dots.
import { print } from "ichigo/board";

const rows = new Int16Array(16);

function line(x: number, y: number, toX: number, toY: number): void {
  const dx = Math.abs(toX - x);
  const dy = -Math.abs(toY - y);
  const stepX = x < toX ? 1 : -1;
  const stepY = y < toY ? 1 : -1;
  let error = dx + dy;
  while (true) {
    rows[y] ^= 1 << x;
    if (x === toX && y === toY) return;
    const twice = 2 * error;
    if (twice >= dy) {
      error += dy;
      x += stepX;
    }
    if (twice <= dx) {
      error += dx;
      y += stepY;
    }
  }
}

/** @native */
function fan(x: number, y: number): number {
  for (let edge = 0; edge < 16; edge++) {
    line(x, y, edge, 0);
    line(x, y, 15, edge);
  }
  let dots = 0;
  for (const row of rows) for (let bit = 0; bit < 16; bit++) dots += (row >> bit) & 1;
  return dots;
}

for (let start = 2; start < 14; start += 3) print(fan(start, 15 - start));
