// C twin of the marked functions in particles.ts. Its state is behind a pointer, since the code has no RAM of its own.
typedef __INT16_TYPE__ int16_t;

typedef struct { int16_t x, y, dx, dy; } Ball;
typedef struct { int16_t bounces; Ball balls[12]; } World;

static int bounced(World *world, int place, int speed, int end) {
  if (place + speed >= 0 && place + speed < end) return speed;
  world->bounces++;
  return -speed;
}

void scatter(World *world, int speed) {
  for (int i = 0; i < 12; i++) {
    Ball *ball = &world->balls[i];
    ball->x = i * 19;
    ball->y = i * 13;
    ball->dx = speed + i;
    ball->dy = speed - i;
  }
  world->bounces = 0;
}

int advance(World *world, int steps) {
  int meetings = 0;
  for (int step = 0; step < steps; step++) {
    for (int i = 0; i < 12; i++) {
      Ball *ball = &world->balls[i];
      ball->dx = bounced(world, ball->x, ball->dx, 250);
      ball->dy = bounced(world, ball->y, ball->dy, 190);
      ball->x += ball->dx;
      ball->y += ball->dy;
      for (int j = 0; j < i; j++) {
        if (__builtin_abs(world->balls[j].x - ball->x) + __builtin_abs(world->balls[j].y - ball->y) < 24) meetings++;
      }
    }
  }
  return meetings + world->bounces;
}
