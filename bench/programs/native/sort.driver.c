#include "driver.h"
int sortAndSearch(int16_t *values, int count, int16_t seed);

void entry(int value, uint8_t *base) {
  for (int count = 60; count <= 100; count += 20) show(sortAndSearch(CELLS, count, count * 7));
}
