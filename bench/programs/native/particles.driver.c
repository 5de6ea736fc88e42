#include "driver.h"
void scatter(void *world, int speed);
int advance(void *world, int steps);

void entry(int value, uint8_t *base) {
  for (int speed = 2; speed <= 4; speed++) {
    scatter(CELLS, speed);
    show(advance(CELLS, speed * 20));
  }
}
