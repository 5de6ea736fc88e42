// C twin of the marked function in mandelbrot.ts.
int escapes(int limit) {
  int total = 0;
  for (int cy = -4096; cy <= 4096; cy += 2048) {
    for (int cx = -8192; cx <= 2048; cx += 1024) {
      int x = 0;
      int y = 0;
      int steps = 0;
      while (steps < limit && x * x + y * y <= 4 << 24) {
        const int next = ((x * x - y * y) >> 12) + cx;
        y = ((x * y) >> 11) + cy;
        x = next;
        steps++;
      }
      total += steps;
    }
  }
  return total;
}
