// C twin of the marked functions in hanoi.ts. Its state is behind a pointer, since the code has no RAM of its own.
typedef __INT16_TYPE__ int16_t;

typedef struct { int16_t heights[3], hash; } Towers;

static void move(Towers *t, int discs, int from, int to) {
  if (discs == 0) return;
  const int spare = 3 - from - to;
  move(t, discs - 1, from, spare);
  t->heights[from]--;
  t->heights[to]++;
  t->hash = t->hash * 3 + t->heights[to] - from;
  move(t, discs - 1, spare, to);
}

int solve(Towers *t, int discs) {
  t->heights[0] = discs;
  t->heights[1] = t->heights[2] = t->hash = 0;
  move(t, discs, 0, 2);
  return t->hash;
}
