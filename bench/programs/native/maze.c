// C twin of the marked function in maze.ts.
typedef __INT16_TYPE__ int16_t;
enum { SIZE = 10 };
struct Maze { int tail; unsigned char blocked[SIZE * SIZE], queue[SIZE * SIZE]; };

static void visit(struct Maze *maze, int cell) {
  if (maze->blocked[cell]) return;
  maze->blocked[cell] = 1;
  maze->queue[maze->tail++] = cell;
}

int reachable(struct Maze *maze, int16_t seed) {
  for (int cell = 0; cell < SIZE * SIZE; cell++) {
    seed = seed * 25173 + 13849;
    maze->blocked[cell] = cell > 0 && (seed & 0x700) == 0;
  }
  maze->tail = 0;
  visit(maze, 0);
  for (int head = 0; head < maze->tail; head++) {
    const int cell = maze->queue[head];
    if (cell % SIZE > 0) visit(maze, cell - 1);
    if (cell % SIZE < SIZE - 1) visit(maze, cell + 1);
    if (cell >= SIZE) visit(maze, cell - SIZE);
    if (cell < SIZE * SIZE - SIZE) visit(maze, cell + SIZE);
  }
  return maze->tail;
}
