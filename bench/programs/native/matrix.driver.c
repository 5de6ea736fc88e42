#include "driver.h"
int16_t trace(void *matrices, int exponent);

void entry(int value, uint8_t *base) {
  for (int exponent = 10; exponent <= 30; exponent += 10) show(trace(CELLS, exponent));
}
