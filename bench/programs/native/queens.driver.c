#include "driver.h"
int16_t solve(int16_t *columns, int16_t size, int16_t row);

void entry(int value, uint8_t *base) {
  for (int size = 4; size <= 7; size++) show(solve(CELLS, size, 0));
}
