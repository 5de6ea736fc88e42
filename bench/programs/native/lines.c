// C twin of the marked function in lines.ts.
typedef __INT16_TYPE__ int16_t;

static void line(int16_t *rows, int x, int y, int toX, int toY) {
  const int dx = __builtin_abs(toX - x), dy = -__builtin_abs(toY - y);
  const int stepX = x < toX ? 1 : -1, stepY = y < toY ? 1 : -1;
  int error = dx + dy;
  for (;;) {
    rows[y] ^= 1 << x;
    if (x == toX && y == toY) return;
    const int twice = 2 * error;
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

int fan(int16_t *rows, int x, int y) {
  for (int edge = 0; edge < 16; edge++) {
    line(rows, x, y, edge, 0);
    line(rows, x, y, 15, edge);
  }
  int dots = 0;
  for (int at = 0; at < 16; at++) for (int bit = 0; bit < 16; bit++) dots += (rows[at] >> bit) & 1;
  return dots;
}
