#include "driver.h"
int editDistance(int16_t *cells, int length, int16_t seed);

void entry(int value, uint8_t *base) {
  for (int length = 20; length <= 30; length += 5) show(editDistance(CELLS, length, length * 3));
}
