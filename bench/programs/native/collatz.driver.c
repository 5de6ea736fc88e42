#include "driver.h"
int16_t collatzSum(int16_t from, int16_t to);
int16_t gcdSum(int16_t from, int16_t to, int16_t other);

void entry(int value, uint8_t *base) {
  for (int from = -120; from < 120; from += 60) show(collatzSum(from, from + 59));
  for (int other = -360; other <= 400; other += 285) show(gcdSum(-150, 100, other));
}
