#include "driver.h"
int reachable(void *maze, int16_t seed);

void entry(int value, uint8_t *base) {
  for (int seed = 1; seed <= 4; seed++) show(reachable(CELLS, seed));
}
