#include "driver.h"
int primeDigits(int limit);

void entry(int value, uint8_t *base) {
  for (int limit = 1000; limit <= 2000; limit += 1000) show(primeDigits(limit));
}
